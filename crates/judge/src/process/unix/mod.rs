//! Processes on Unix: one thread watches the pipes and the limits.

#[cfg(target_os = "linux")]
pub(super) mod confine;
mod group;
mod guardian;
mod meter;
#[cfg(target_os = "linux")]
mod procfs;
mod sys;
mod usage;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use group::Group;
pub use group::clean_up;
pub use guardian::Guardian;
use meter::Gauge;

use super::interrupt::ensure_not_stopped;
use super::limits::{Exit, Limits, Run, TICK, keep_tail, most_bytes, standard_input};
use super::rights::Rights;

/// As on the judge, the stack of every program from now on may grow to the memory limit.
pub fn allow_stack(memory_bytes: u64) {
    // Each thread of a program reserves this much too, and a compiler needs some.
    sys::set_inherited_limits(memory_bytes.clamp(64 << 20, 2 << 30));
}

/// A program inherits its stack, so its file needs no change.
pub fn give_stack(_executable: &Path) -> io::Result<()> {
    Ok(())
}

/// `listen` sets the handler of the signals that stop us.
pub(super) fn prepare(listen: impl FnOnce()) {
    usage::keeping_hangups_ignored(listen);
    #[cfg(target_os = "linux")]
    sys::adopt_orphans();
}

pub fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]);
    command
}

/// One of a child's output pipes, until it closes.
struct Pipe {
    file: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new(end: Option<impl Into<OwnedFd>>) -> Self {
        Self { file: end.map(|end| File::from(end.into())), bytes: Vec::new() }
    }

    fn descriptor(&self) -> Option<std::os::fd::BorrowedFd<'_>> {
        self.file.as_ref().map(File::as_fd)
    }

    /// Reads once; the pipe must be readable.
    fn take_in(&mut self) {
        let mut chunk = [0; 16 << 10];
        match self.file.as_mut().map(|file| file.read(&mut chunk)) {
            Some(Ok(length @ 1..)) => self.bytes.extend_from_slice(&chunk[..length]),
            Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => self.file = None,
        }
    }
}

pub fn run(
    command: &mut Command,
    input: Option<&Path>,
    limits: Limits,
    rights: Rights,
) -> io::Result<Run> {
    ensure_not_stopped()?;
    let mut group =
        rights.apply(|| Group::spawn(command, standard_input(input)?, Stdio::piped()))?;
    let (mut stdout, mut stderr) =
        (Pipe::new(group.child.stdout.take()), Pipe::new(group.child.stderr.take()));
    let (watcher, mut meter) = (sys::exit_watcher(group.pid), Gauge::start(group.pid, limits));
    // The pipes may outlive the program in a child of its own, so its exit is what ends the run.
    // What it wrote is then at most a pipe's worth.
    let (mut exited, mut last_reads) = (false, 128);
    let stopped = loop {
        ensure_not_stopped()?;
        let timeout = match &watcher {
            _ if exited => Duration::ZERO,
            Some(_) => TICK,
            None => TICK / 10,
        };
        let exit_file = watcher.as_ref().filter(|_| !exited).map(OwnedFd::as_fd);
        let [out, err, exit] =
            sys::wait_readable([stdout.descriptor(), stderr.descriptor(), exit_file], timeout);
        if out {
            stdout.take_in();
        }
        if err {
            stderr.take_in();
            keep_tail(&mut stderr.bytes);
        }
        if stdout.bytes.len() > most_bytes() {
            break Some(Exit::OverOutput);
        }
        if exited {
            last_reads -= 1;
            if !(out || err) || last_reads == 0 {
                break None;
            }
        } else if exit || (watcher.is_none() && sys::has_exited(group.pid)) {
            exited = true;
        } else if let Some(exceeded) = meter.check() {
            break Some(exceeded);
        }
    };
    let (status, usage) = group.finish()?;
    let exit = stopped.unwrap_or_else(|| {
        // A child's peak starts from ours, so only a higher one is its own.
        if usage.peak_bytes > limits.memory_bytes && usage.peak_bytes > usage::own().peak_bytes {
            Exit::OverMemory
        } else {
            describe(status)
        }
    });
    let time = usage.cpu.max(meter.busy) + meter.asleep;
    Ok(Run { exit, stdout: stdout.bytes, stderr: stderr.bytes, time, peak_bytes: usage.peak_bytes })
}

fn describe(status: ExitStatus) -> Exit {
    let meaning = match status.signal() {
        Some(libc::SIGSEGV) => {
            "SIGSEGV (segmentation fault: a bad index or pointer, or endless recursion)"
        }
        Some(libc::SIGABRT) => {
            "SIGABRT (aborted: an exception, a failed assertion or damaged memory)"
        }
        Some(libc::SIGFPE) => "SIGFPE (arithmetic error, such as a division by zero)",
        Some(libc::SIGILL | libc::SIGTRAP) => {
            &format!("{status} (often a function that does not return its value)")
        }
        Some(_) => &status.to_string(),
        None => return Exit::Code(status.code().unwrap_or(-1)),
    };
    Exit::Signal(meaning.to_owned())
}

/// A process that stays, and answers requests.
pub struct Server {
    group: Group,
    replies: Pipe,
}

impl Server {
    pub fn start(command: &mut Command, rights: Rights) -> io::Result<Self> {
        let mut group = rights.apply(|| Group::spawn(command, Stdio::piped(), Stdio::null()))?;
        let replies = Pipe::new(group.child.stdout.take());
        Ok(Self { group, replies })
    }

    /// The reply; or the limit that the server passed, if it did not just die. It is then of
    /// no more use.
    pub fn ask(
        &mut self,
        request: &[u8],
        limits: Limits,
    ) -> io::Result<Result<Vec<u8>, Option<Exit>>> {
        let message = super::framed(request);
        if self.group.child.stdin.as_mut().is_none_or(|stdin| stdin.write_all(&message).is_err()) {
            return Ok(Err(None));
        }
        let mut meter = Gauge::start(self.group.pid, limits);
        self.replies.bytes.clear();
        while self.replies.file.is_some() && self.replies.bytes.len() <= most_bytes() {
            ensure_not_stopped()?;
            if let Some(exceeded) = meter.check() {
                return Ok(Err(Some(exceeded)));
            }
            if sys::wait_readable([self.replies.descriptor()], TICK) == [true] {
                self.replies.take_in();
            }
            if let Some((length, reply)) = self.replies.bytes.split_first_chunk()
                && reply.len() == u32::from_be_bytes(*length) as usize
            {
                return Ok(Ok(reply.to_vec()));
            }
        }
        Ok(Err(None))
    }
}
