//! Proves the lane code. It runs unchanged on circuits, a SAT solver shows that the result is the
//! rule's, and each real operation is compared with its circuit.

mod circuit;
mod operations;
mod rule;
mod slide;
mod symbolic;

pub(super) use operations::check as check_operations;
pub(crate) use rule::check_rule;
pub(crate) use slide::check_slide;
