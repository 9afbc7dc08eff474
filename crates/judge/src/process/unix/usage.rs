//! What neither the standard library nor rustix offers: a process's time and peak memory, and
//! whether a signal is ignored.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// What one process used, with the children that it waited for.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub peak_bytes: u64,
}

impl From<libc::rusage> for Usage {
    fn from(usage: libc::rusage) -> Self {
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Self {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as u64 * unit,
        }
    }
}

fn no_usage() -> libc::rusage {
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    unsafe { std::mem::zeroed() }
}

pub(super) fn own() -> Usage {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live `rusage`.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    usage.into()
}

/// Waits for the child `pid`, and returns what that child alone used.
pub(super) fn reap(pid: Pid) -> io::Result<(ExitStatus, Usage)> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: both pointers are to live values of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), usage.into()))
}

/// Runs `listen`, and then ignores SIGHUP again if it was ignored before, as under `nohup`.
pub(super) fn keeping_hangups_ignored(listen: impl FnOnce()) {
    // SAFETY: ignoring a signal installs no code.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    listen();
    if was_ignored {
        ignore();
    }
}
