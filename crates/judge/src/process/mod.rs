//! Runs a process under limits. All platform code is below this module.

mod interrupt;
mod limits;
mod rights;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use interrupt::ensure_not_stopped;
pub use interrupt::{EXIT_INTERRUPTED, is_interrupted, within};
pub use limits::{Exit, Limits, Run};
pub(crate) use limits::{allow_large_texts, most_bytes};
pub use platform::{Guardian, Server, allow_stack, clean_up, give_stack, run, shell};
pub use rights::Rights;
#[cfg(unix)]
use unix as platform;
#[cfg(windows)]
use windows as platform;

/// From here on Ctrl-C raises a flag. Every wait then fails, so processes and temporary folders
/// are cleaned up by the usual unwinding. Work that does not wait is cut off a little later, and
/// the guardians clean up after it.
pub(super) fn prepare() {
    static PREPARED: std::sync::Once = std::sync::Once::new();
    PREPARED.call_once(|| platform::prepare(interrupt::listen));
}

/// A message to or from a [`Server`]: a four-byte big-endian length, and then that many bytes.
fn framed(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::limits::STDERR_KEPT;
    use super::*;

    #[test]
    fn every_run_is_ended() {
        let limits = |milliseconds| Limits {
            time: Duration::from_millis(milliseconds),
            memory_bytes: 1 << 30,
        };
        let input = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&input, "1 2\n").unwrap();
        let outcome = |script: &str, limits| {
            run(&mut shell(script), Some(input.path()), limits, Rights::Users).unwrap()
        };
        let echoed = outcome("cat; echo oops >&2; exit 3", limits(30_000));
        assert_eq!(
            (echoed.exit, &*echoed.stdout, &*echoed.stderr),
            (Exit::Code(3), &b"1 2\n"[..], &b"oops\n"[..])
        );
        assert_eq!(outcome("exec sleep 60", limits(50)).exit, Exit::OverTime);
        assert_eq!(outcome("exec yes", limits(30_000)).exit, Exit::OverOutput);
        assert!(
            outcome("yes | head -c 3000000 >&2", limits(30_000)).stderr.len() <= 2 * STDERR_KEPT
        );
        assert!(matches!(outcome("kill -SEGV $$", limits(30_000)).exit, Exit::Signal(_)));
    }
}
