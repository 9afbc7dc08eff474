//! Lets a command keep its time, though one case takes long.

use std::cell::Cell;
use std::time::Instant;

thread_local!(static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) });

/// Comparisons in `work` are cut short at the `deadline`, between two steps.
pub fn until<T>(deadline: Option<Instant>, work: impl FnOnce() -> T) -> T {
    DEADLINE.set(deadline);
    let result = work();
    DEADLINE.set(None);
    result
}

pub(super) fn has_passed() -> bool {
    DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline)
}
