//! Results go to standard output; notes, warnings and progress to standard error.

use std::io::{ErrorKind, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

/// What a command that did its job came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    NothingWrong = 0,
    FoundFailure = 1,
    /// The reason has been reported already.
    NotDone = 2,
}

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

/// A line of progress on a terminal, erased when dropped. Elsewhere, a note now and then.
pub(super) struct Progress {
    bar: ProgressBar,
    /// Dropping it ends the thread that writes the notes.
    _alive: mpsc::Sender<()>,
}

/// Progress on work that is silent in a log for its first `quiet_seconds`.
pub(super) fn progress(message: String, quiet_seconds: u64) -> Progress {
    let bar = ProgressBar::new_spinner().with_message(message);
    let style = ProgressStyle::with_template("{spinner} {msg}: {state}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let shown = bar.downgrade();
    let (alive, dropped) = mpsc::channel();
    bar.set_style(style.with_key(
        "state",
        |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&counts(state.pos(), state.len(), state.elapsed()));
        },
    ));
    if bar.is_hidden() {
        std::thread::spawn(move || {
            let mut wait = Duration::from_secs(quiet_seconds);
            while dropped.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout)
                && let Some(bar) = shown.upgrade()
            {
                tell(
                    "progress",
                    &format!(
                        "{}: {}",
                        bar.message(),
                        counts(bar.position(), bar.length(), bar.elapsed())
                    ),
                );
                wait = (2 * wait).min(Duration::from_secs(30));
            }
        });
    } else {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    Progress { bar, _alive: alive }
}

fn counts(done: u64, planned: Option<u64>, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs();
    match planned.filter(|&planned| done > 0 && done < planned) {
        Some(planned) => format!(
            "{done} of {planned} in {seconds} s, about {} s to go",
            seconds * (planned - done) / done
        ),
        None if done == 0 => format!("{seconds} s"),
        None => format!("{done} in {seconds} s"),
    }
}

impl Progress {
    pub(super) fn inc(&self, done: u64) {
        self.bar.inc(done);
    }

    pub(super) fn begin(&self, stage: &'static str, planned: Option<u64>) {
        self.bar.set_message(stage);
        self.bar.reset();
        self.bar.set_length(planned.unwrap_or(0));
    }

    pub(super) fn warning(&self, text: &str) {
        self.bar.suspend(|| warning(text));
    }

    pub(super) fn note(&self, text: &str) {
        self.bar.suspend(|| note(text));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
