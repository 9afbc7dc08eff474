//! Turns a panic in an engine into a value, without the noise of the panic hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// The helpers that have panicked.
static BROKEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// Runs a helper that the comparison can go on without. Helpers play on the engines, so a panic here
/// must not cost the report on a broken one. The first of each helper is told on standard error.
pub(crate) fn aside<T>(helper: &'static str, work: impl FnOnce() -> T) -> Option<T> {
    let tell = |words: String| {
        let mut broken = BROKEN.lock().unwrap_or_else(PoisonError::into_inner);
        if !broken.contains(&helper) {
            broken.push(helper);
            eprintln!("warning: {helper} {words}");
        }
    };
    catch(work).map_err(tell).ok()
}

#[cfg(any(test, feature = "cli"))]
pub(crate) fn broken_helpers() -> Vec<&'static str> {
    BROKEN.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Runs `work`, or returns the words of its panic.
///
/// Minimizing repeats a panic thousands of times, and libFuzzer's hook aborts even on a caught
/// one. So the hook in place is wrapped once, and is passed over only inside this call.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static WRAPPED: Once = Once::new();
    if !std::thread::panicking() {
        WRAPPED.call_once(|| {
            let earlier = panic::take_hook();
            panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() {
                true => LOCATION.set(panic.location().map(ToString::to_string)),
                false => earlier(panic),
            }));
        });
    }
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let place = LOCATION.take().map_or(String::new(), |place| format!(" at {place}"));
        format!("panicked{place}: {message}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Pass, Shrink, Size, minimize};

    #[derive(Clone, Copy)]
    struct Counting;

    impl Shrink for Counting {
        type Case = usize;

        fn size(&side: &usize) -> Size {
            Size { side, items: 0 }
        }

        fn passes(self) -> Vec<Pass<usize>> {
            let broken = |_| -> [usize; 0] { panic!("broken") };
            vec![Pass::edit("broken", broken), Pass::edit("halve", |side| [side / 2])]
        }
    }

    #[test]
    fn a_pass_that_panics_is_reported_and_the_others_go_on() {
        assert_eq!(minimize(Counting, 40, |&side| side > 3), 5);
        assert!(broken_helpers().contains(&"a shrink pass"));
    }
}
