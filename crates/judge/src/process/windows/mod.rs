//! Processes on Windows: a thread reads each pipe, and the caller watches the limits.

mod job;
mod stack;

use std::io::{self, Read, Write};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use job::JobObject;
pub use stack::{allow_stack, give_stack};

use super::interrupt::ensure_not_stopped;
use super::limits::{Exit, Limits, Run, TICK, keep_tail, most_bytes, standard_input};
use super::rights::Rights;

pub(super) fn prepare(listen: impl FnOnce()) {
    listen();
    job::forbid_dialogs();
}

pub fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    // `/D` skips the AutoRun commands, whose output would pass for the program's.
    command.raw_arg(format!("/D /S /C \"{script}\""));
    command
}

/// Nothing leaves a job, so there are no orphans.
pub fn clean_up() {}

/// The system ends a job when its last handle closes, so none outlives us.
pub struct Guardian;

impl Guardian {
    pub fn of(_: &Path) -> Self {
        Self
    }
}

/// One run, or one request to a server, against its limits.
struct Stopwatch {
    limits: Limits,
    started: Instant,
    earlier: Duration,
    time: Duration,
    peak_bytes: u64,
}

impl Stopwatch {
    fn start(job: &JobObject, limits: Limits) -> Self {
        let (started, earlier) = (Instant::now(), job.processor_time());
        Self { limits, started, earlier, time: Duration::ZERO, peak_bytes: 0 }
    }

    /// The limit that has been passed, if any.
    fn check(&mut self, job: &JobObject) -> Option<Exit> {
        let (busy, clock) = (job.processor_time() - self.earlier, self.started.elapsed());
        // Sleep cannot be told from waiting for a busy machine, so a part of the clock is charged:
        // all of it, if the program has not been seen to work.
        self.time = if busy.is_zero() { clock } else { busy.max(clock / 3) };
        self.peak_bytes = self.peak_bytes.max(job.peak_bytes());
        if self.peak_bytes > self.limits.memory_bytes {
            return Some(Exit::OverMemory);
        }
        (self.time > self.limits.time).then_some(Exit::OverTime)
    }
}

/// What a pipe holds, until it closes or `is_enough` says so.
fn drain(pipe: Option<impl Read>, is_enough: fn(&mut Vec<u8>) -> bool) -> Vec<u8> {
    let (mut pipe, mut bytes, mut chunk) = (pipe, Vec::new(), [0; 16 << 10]);
    while let Some(Ok(length @ 1..)) = pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
        bytes.extend_from_slice(&chunk[..length]);
        pipe.take_if(|_| is_enough(&mut bytes));
    }
    bytes
}

pub fn run(
    command: &mut Command,
    input: Option<&Path>,
    limits: Limits,
    rights: Rights,
) -> io::Result<Run> {
    ensure_not_stopped()?;
    command.stdin(standard_input(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut job = rights.apply(|| JobObject::spawn(command))?;
    let (stdout, stderr) = (job.child.stdout.take(), job.child.stderr.take());
    let mut stdout = Some(thread::spawn(|| drain(stdout, |bytes| bytes.len() > most_bytes())));
    let stderr = thread::spawn(|| {
        drain(stderr, |bytes| {
            keep_tail(bytes);
            false
        })
    });
    let (mut stopwatch, mut printed) = (Stopwatch::start(&job, limits), Vec::new());
    let exit = loop {
        job.wait(TICK);
        ensure_not_stopped()?;
        printed.extend(stdout.take_if(|it| it.is_finished()).and_then(|it| it.join().ok()));
        match (job.child.try_wait()?, stopwatch.check(&job)) {
            _ if printed.iter().any(|it| it.len() > most_bytes()) => break Exit::OverOutput,
            (_, Some(Exit::OverMemory)) => break Exit::OverMemory,
            (Some(status), _) => break describe(status.code().unwrap_or(-1)),
            (None, Some(exceeded)) => break exceeded,
            (None, None) => {}
        }
    };
    // That closes the pipes, whoever held them.
    drop(job);
    let stdout = printed.pop().or_else(|| stdout?.join().ok()).unwrap_or_default();
    let exit = if stdout.len() > most_bytes() { Exit::OverOutput } else { exit };
    let Stopwatch { time, peak_bytes, .. } = stopwatch;
    Ok(Run { exit, stdout, stderr: stderr.join().unwrap_or_default(), time, peak_bytes })
}

fn describe(code: i32) -> Exit {
    let meaning = match code as u32 {
        0xC000_0005 => "an access violation (a bad index or pointer)",
        0xC000_00FD => "a stack overflow (endless recursion, or huge local arrays)",
        0xC000_0094 | 0xC000_0095 => "an arithmetic error (such as a division by zero)",
        0xC000_001D => "an illegal instruction (often a function that does not return its value)",
        0xC000_0374 | 0xC000_0409 => {
            "an abort (an exception, a failed assertion or damaged memory)"
        }
        0xC000_0135 | 0xC000_0139 => "the lack of a DLL (is its compiler's folder on the PATH?)",
        _ => return Exit::Code(code),
    };
    Exit::Signal(meaning.to_owned())
}

/// A process that stays, and answers requests.
pub struct Server {
    job: JobObject,
    replies: Receiver<Vec<u8>>,
}

fn message(pipe: &mut impl Read) -> Option<Vec<u8>> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length).ok()?;
    let length = Some(u32::from_be_bytes(length) as usize).filter(|&it| it <= most_bytes())?;
    let mut bytes = vec![0; length];
    pipe.read_exact(&mut bytes).ok().map(|()| bytes)
}

impl Server {
    pub fn start(command: &mut Command, rights: Rights) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut job = rights.apply(|| JobObject::spawn(command))?;
        let (mut pipe, (sender, replies)) = (job.child.stdout.take(), sync_channel(1));
        thread::spawn(move || {
            while pipe.as_mut().and_then(message).is_some_and(|it| sender.send(it).is_ok()) {}
        });
        Ok(Self { job, replies })
    }

    /// The reply; or the limit that the server passed, if it did not just die. It is then of
    /// no more use.
    pub fn ask(
        &mut self,
        request: &[u8],
        limits: Limits,
    ) -> io::Result<Result<Vec<u8>, Option<Exit>>> {
        let message = super::framed(request);
        if self.job.child.stdin.as_mut().is_none_or(|stdin| stdin.write_all(&message).is_err()) {
            return Ok(Err(None));
        }
        let mut stopwatch = Stopwatch::start(&self.job, limits);
        loop {
            ensure_not_stopped()?;
            match self.replies.recv_timeout(TICK) {
                Ok(reply) => return Ok(Ok(reply)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Err(None)),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(exceeded) = stopwatch.check(&self.job) {
                return Ok(Err(Some(exceeded)));
            }
        }
    }
}
