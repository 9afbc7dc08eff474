//! What a run is allowed, and what it comes to.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

static MOST_BYTES: AtomicUsize = AtomicUsize::new(1 << 20);

/// The most that a program may print, and that a file may hold. A puzzle's answer is a few bytes,
/// but a learner's debug output should be shown as that, not as a flood.
pub(crate) fn most_bytes() -> usize {
    MOST_BYTES.load(Relaxed)
}

/// For other problems, whose inputs and outputs may be long.
pub(crate) fn allow_large_texts() {
    MOST_BYTES.store(32 << 20, Relaxed);
}
/// How much of the end of standard error is kept.
pub(crate) const STDERR_KEPT: usize = 256 << 10;
/// How often a running process is looked at.
pub(super) const TICK: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// Named, and explained where a learner would not know it.
    Signal(String),
    /// It was stopped, so there is no answer.
    OverTime,
    OverMemory,
    OverOutput,
}

#[derive(Debug)]
pub struct Run {
    pub exit: Exit,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Processor time and time asleep.
    pub time: Duration,
    /// 0 where it is not known.
    pub peak_bytes: u64,
}

pub(super) fn standard_input(file: Option<&std::path::Path>) -> io::Result<std::process::Stdio> {
    file.map_or(Ok(std::process::Stdio::null()), |path| std::fs::File::open(path).map(Into::into))
}

pub(super) fn keep_tail(bytes: &mut Vec<u8>) {
    if bytes.len() > 2 * STDERR_KEPT {
        bytes.drain(..bytes.len() - STDERR_KEPT);
    }
}
