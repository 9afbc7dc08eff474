//! Ctrl-C and deadlines. Either one makes every wait for a process fail, so a stage ends at once.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DEADLINE: Mutex<Option<Instant>> = Mutex::new(None);

/// The shell's code for a command that Ctrl-C stopped.
pub const EXIT_INTERRUPTED: u8 = 130;

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

fn deadline() -> std::sync::MutexGuard<'static, Option<Instant>> {
    DEADLINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs one stage. After `time`, every process that it runs or starts, on any thread, is an error.
pub fn within<T>(time: Duration, stage: impl FnOnce() -> T) -> T {
    *deadline() = Some(Instant::now() + time);
    let result = stage();
    *deadline() = None;
    result
}

pub(crate) fn ensure_not_stopped() -> io::Result<()> {
    if is_interrupted() {
        return Err(io::Error::other("interrupted"));
    }
    let is_late = deadline().is_some_and(|deadline| Instant::now() >= deadline);
    if is_late { Err(io::Error::new(io::ErrorKind::TimedOut, "the time ran out")) } else { Ok(()) }
}

pub(super) fn listen() {
    // Without a handler Ctrl-C still stops us, only less tidily.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        std::thread::sleep(Duration::from_millis(500));
        std::process::exit(EXIT_INTERRUPTED.into());
    });
}
