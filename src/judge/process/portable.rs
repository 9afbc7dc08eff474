//! The fallback, on the standard library alone. It measures time by the clock and no memory,
//! stops only the process that it started, and has no warm runs.
#![cfg_attr(unix, allow(dead_code))]

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::interrupt::ensure_not_interrupted;
use super::limits::{Exit, Limits, OUTPUT_LIMIT, Run, TICK, keep_tail, standard_input};
use super::rights::Rights;

pub(in crate::judge) fn shell(script: &str) -> Command {
    let mut command = Command::new("cmd");
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/S /C \"{script}\""));
    #[cfg(not(windows))]
    command.args(["/C", script]);
    command
}

pub(in crate::judge) fn clean_up() {}

pub(in crate::judge) fn allow_stack(_: u64) {}

pub(in crate::judge) struct Guardian;

impl Guardian {
    pub(in crate::judge) fn of(_: &Path) -> Self {
        Self
    }
}

/// A pipe being read on a thread, which a leftover child may keep open for ever.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Collector {
    fn start(pipe: Option<impl Read + Send + 'static>, trim: fn(&mut Vec<u8>)) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let thread = thread::spawn(move || {
            let (Some(mut pipe), mut chunk) = (pipe, [0; 16 << 10]) else {
                return;
            };
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&chunk[..length]);
                trim(&mut bytes);
            }
        });
        Self { bytes, thread }
    }

    fn length(&self) -> usize {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn finish(self) -> Vec<u8> {
        let started = Instant::now();
        while !self.thread.is_finished() && started.elapsed() < Duration::from_secs(1) {
            thread::sleep(TICK / 100);
        }
        std::mem::take(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(in crate::judge) fn run(
    command: &mut Command,
    input: Option<&Path>,
    limits: Limits,
    rights: Rights,
) -> io::Result<Run> {
    command.stdin(standard_input(input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = rights.apply(|| command.spawn())?;
    let started = Instant::now();
    let stdout = Collector::start(child.stdout.take(), |bytes| bytes.truncate(OUTPUT_LIMIT + 1));
    let stderr = Collector::start(child.stderr.take(), keep_tail);
    // The clock also counts waiting for a busy machine, so only half of it is charged.
    let time = || started.elapsed() / 2;
    let mut watch = || loop {
        ensure_not_interrupted()?;
        match child.try_wait()? {
            _ if stdout.length() > OUTPUT_LIMIT => return Ok(Exit::OverOutput),
            Some(status) => {
                return Ok(status
                    .code()
                    .map_or_else(|| Exit::Signal(status.to_string()), Exit::Code));
            }
            None if time() > limits.time => return Ok(Exit::OverTime),
            None => thread::sleep(TICK / 10),
        }
    };
    let (exit, time): (io::Result<Exit>, _) = (watch(), time());
    let _ = child.kill();
    child.wait()?;
    Ok(Run { exit: exit?, stdout: stdout.finish(), stderr: stderr.finish(), time, peak_bytes: 0 })
}

pub(in crate::judge) enum Server {}

impl Server {
    pub(in crate::judge) fn start(_: &mut Command, _: Rights) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(in crate::judge) fn ask(
        &mut self,
        _: &[u8],
        _: Limits,
    ) -> io::Result<Result<Vec<u8>, Option<Exit>>> {
        match *self {}
    }
}
