//! Turns a panic in an engine into a value, without the noise of the panic hook.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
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
