//! The comparison and the minimizer, to be called directly.
//!
//! A [`Lockstep`] compares two [`Machine`]s after every step of a case. [`minimize()`] shrinks any
//! value that has [`Shrink`] passes, as the cases of a [`Spec`](crate::Spec) do.

#[doc(inline)]
pub use crate::{
    compare::counterexample::Counterexample,
    compare::disagreement::Disagreement,
    compare::lockstep::{Compared, Lockstep},
    fuzz::test_case::{Outcomes, Plan, TestCase},
    minimize::minimize,
    minimize::pass::{Pass, Shrink, Size},
    puzzle::engine::{Answer, Goal, Machine},
    schema::choices::Range,
};
