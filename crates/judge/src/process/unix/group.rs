//! A child in a process group of its own, which is killed with everything that it started.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError, RwLock};

use rustix::process::Pid;

use super::usage::Usage;
use super::{sys, usage};

/// The groups that are running. Any other child of ours is a leftover.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Read-locked from a spawn until its entry above, so that a sweep never sees it half made.
static SPAWNING: RwLock<()> = RwLock::new(());

/// A variable that every program of ours, and all that it starts, can be found by.
pub(super) static MARK: LazyLock<(&str, String)> =
    LazyLock::new(|| ("TWINBOARD_RUN", format!("{:016x}", fastrand::u64(..))));

pub(super) struct Group {
    pub child: Child,
    pub pid: Pid,
    reaped: bool,
}

impl Group {
    pub fn spawn(command: &mut Command, stdin: Stdio, stderr: Stdio) -> io::Result<Self> {
        Self::spawn_unmarked(command.env(MARK.0, &MARK.1), stdin, stderr)
    }

    pub(super) fn spawn_unmarked(
        command: &mut Command,
        stdin: Stdio,
        stderr: Stdio,
    ) -> io::Result<Self> {
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        let child =
            command.stdin(stdin).stdout(Stdio::piped()).stderr(stderr).process_group(0).spawn()?;
        let pid = Pid::from_child(&child);
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).push(pid);
        Ok(Self { child, pid, reaped: false })
    }

    /// Kills whatever is left of the group, and returns how its leader ended.
    pub fn finish(&mut self) -> io::Result<(ExitStatus, Usage)> {
        self.reaped = true;
        sys::kill_with_group(self.pid);
        let ended = usage::reap(self.pid);
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner).retain(|&pid| pid != self.pid);
        ended
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.finish();
        }
    }
}

/// Kills and reaps the orphans that we adopted from groups that are gone.
#[cfg(target_os = "linux")]
pub fn clean_up() {
    use super::procfs;
    let _no_spawns = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
    // Killing an orphan orphans its own children, so look again. The bound is for one that
    // cannot be killed.
    for _ in 0..1000 {
        let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut orphans = procfs::children(rustix::process::getpid());
        orphans.retain(|&pid| {
            !running.contains(&pid)
                && procfs::group_of(pid).is_some_and(|group| !running.contains(&group))
        });
        if orphans.is_empty() {
            break;
        }
        for pid in orphans {
            sys::kill_with_group(pid);
            let _ = usage::reap(pid);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn clean_up() {}
