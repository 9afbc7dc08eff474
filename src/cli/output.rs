//! Results go to standard output; notes, warnings and progress to standard error.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a result, and returns whether anyone is still reading. A closed pipe is no error,
/// so that the exit code still tells what was found.
pub(super) fn print(text: &str) -> Result<bool> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to standard output"),
    }
}

pub(super) fn print_json(value: &serde_json::Value) -> Result<()> {
    print(&format!("{value:#}\n")).map(drop)
}

pub(super) fn note(text: &str) {
    tell("note", text);
}

pub(super) fn warning(text: &str) {
    tell("warning", text);
}

pub(super) fn error(text: &str) {
    tell(&crate::report::bad("error"), text);
}

fn tell(kind: &str, text: &str) {
    // If standard error is closed there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{kind}: {}", text.trim_end());
}

/// A line of progress, shown only on a terminal and erased when dropped.
pub(super) fn progress(message: String) -> ProgressBar {
    let bar =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    if let Ok(style) = ProgressStyle::with_template("{spinner} {msg}: {human_pos} in {elapsed}") {
        bar.set_style(style);
    }
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
