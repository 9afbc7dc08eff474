//! Turns a panic in an engine into a value, without the noise of the panic hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

use super::{Work, watch};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// What has been warned of, and the helpers that have panicked.
static WARNED: Mutex<Vec<&str>> = Mutex::new(Vec::new());
static BROKEN: Mutex<Vec<&str>> = Mutex::new(Vec::new());

/// Warns on standard error, and returns whether that was the first time for this `topic`.
pub(crate) fn warn_once(topic: &'static str, words: impl FnOnce() -> String) -> bool {
    let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = !warned.contains(&topic);
    if is_new {
        warned.push(topic);
        eprintln!("warning: {}", words());
    }
    is_new
}

/// Runs a helper that the comparison can go on without. Helpers play on the engines, so a panic here
/// must not cost the report on a broken one. The first of each helper is told on standard error.
pub fn try_helper<T>(helper: &'static str, work: impl FnOnce() -> T) -> Option<T> {
    let tell = |words: String| {
        if warn_once(helper, || format!("{helper} {words}")) {
            BROKEN.lock().unwrap_or_else(PoisonError::into_inner).push(helper);
        }
    };
    watch(&|_| helper.to_owned(), None, Work::UNKNOWN, || catch(work)).map_err(tell).ok()
}

pub fn broken_helpers() -> Vec<&'static str> {
    BROKEN.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Runs `work`, or returns the words of its panic.
///
/// Minimizing repeats a panic thousands of times, and libFuzzer's hook aborts even on a caught
/// one. So the hook in place is wrapped once, and is passed over only inside this call.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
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
