//! Ctrl-C.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The shell's code for a command that Ctrl-C stopped.
pub(crate) const EXIT_INTERRUPTED: u8 = 130;

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(crate) fn ensure_not_interrupted() -> io::Result<()> {
    if is_interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

pub(super) fn listen() {
    // Without a handler Ctrl-C still stops us, only less tidily.
    let _ = ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        std::thread::sleep(Duration::from_millis(500));
        std::process::exit(EXIT_INTERRUPTED.into());
    });
}
