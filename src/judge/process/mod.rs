//! Runs a process under limits. All platform code is below this module.

#[cfg(any(test, not(unix)))]
mod portable;
#[cfg(unix)]
mod unix;

use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

#[cfg(not(unix))]
pub(super) use portable::{Guardian, Server, allow_stack, clean_up, run, shell};
#[cfg(unix)]
pub(super) use unix::{Guardian, Server, allow_stack, clean_up, run, shell};

/// The most that a program may print on standard output. An answer is a few bytes, but a
/// learner's debug output should be shown as that, not as a flood.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
/// How much of the end of standard error is kept.
pub(super) const STDERR_KEPT: usize = 256 << 10;
/// How often a running process is looked at.
const TICK: Duration = Duration::from_millis(10);

#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    pub(super) memory_bytes: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Exit {
    Code(i32),
    /// Named, and explained where a learner would not know it.
    Signal(String),
    /// It was stopped, so there is no answer.
    OverTime,
    #[cfg_attr(not(unix), allow(dead_code))]
    OverMemory,
    OverOutput,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) exit: Exit,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    /// Processor time and time asleep.
    pub(super) time: Duration,
    /// 0 where it is not known.
    pub(super) peak_bytes: u64,
}

/// What a process may do.
#[derive(Clone, Copy)]
pub(super) enum Rights<'a> {
    /// All that the user may.
    Users,
    /// Write in this folder alone, with no signals and no network. If that cannot be enforced, the
    /// process is not started.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    Confined(&'a std::path::Path),
}

impl Rights<'_> {
    pub(super) fn apply<T: Send>(
        self,
        start: impl FnOnce() -> io::Result<T> + Send,
    ) -> io::Result<T> {
        match self {
            Self::Users => start(),
            #[cfg(target_os = "linux")]
            Self::Confined(folder) => unix::confine::confined(folder, start),
            #[cfg(not(target_os = "linux"))]
            Self::Confined(_) => Err(io::Error::other("that is done only on Linux")),
        }
    }
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The shell's code for a command that Ctrl-C stopped.
pub(crate) const EXIT_INTERRUPTED: u8 = 130;

/// From here on Ctrl-C raises a flag. Every wait then fails, so processes and temporary folders
/// are cleaned up by the usual unwinding. Work that does not wait is cut off a little later, and
/// the guardians clean up after it.
pub(super) fn prepare() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        let listen = || {
            // Without a handler Ctrl-C still stops us, only less tidily.
            let _ = ctrlc::set_handler(|| {
                INTERRUPTED.store(true, Relaxed);
                std::thread::sleep(Duration::from_millis(500));
                std::process::exit(EXIT_INTERRUPTED.into());
            });
        };
        #[cfg(unix)]
        unix::prepare(listen);
        #[cfg(not(unix))]
        listen();
    });
}

fn standard_input(file: Option<&std::path::Path>) -> io::Result<std::process::Stdio> {
    file.map_or(Ok(std::process::Stdio::null()), |path| std::fs::File::open(path).map(Into::into))
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub(super) fn ensure_not_interrupted() -> io::Result<()> {
    if is_interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

fn keep_tail(bytes: &mut Vec<u8>) {
    if bytes.len() > 2 * STDERR_KEPT {
        bytes.drain(..bytes.len() - STDERR_KEPT);
    }
}

/// The fallback is run here too, though only a Unix shell is at hand to try it on.
#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn both_implementations_end_every_run() {
        let limits = |milliseconds| Limits {
            time: Duration::from_millis(milliseconds),
            memory_bytes: 1 << 30,
        };
        let input = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&input, "1 2\n").unwrap();
        for run in [unix::run, portable::run] {
            let outcome = |script: &str, limits| {
                run(&mut unix::shell(script), Some(input.path()), limits, Rights::Users).unwrap()
            };
            let echoed = outcome("cat; echo oops >&2; exit 3", limits(30_000));
            assert_eq!(
                (echoed.exit, &*echoed.stdout, &*echoed.stderr),
                (Exit::Code(3), &b"1 2\n"[..], &b"oops\n"[..])
            );
            assert_eq!(outcome("exec sleep 60", limits(50)).exit, Exit::OverTime);
            assert_eq!(outcome("exec yes", limits(30_000)).exit, Exit::OverOutput);
            assert!(
                outcome("yes | head -c 3000000 >&2", limits(30_000)).stderr.len()
                    <= 2 * STDERR_KEPT
            );
            assert!(matches!(outcome("kill -SEGV $$", limits(30_000)).exit, Exit::Signal(_)));
        }
        assert!(portable::Server::start(&mut portable::shell(""), Rights::Users).is_err());
    }
}
