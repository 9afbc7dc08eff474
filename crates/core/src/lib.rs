//! Differential testing for a puzzle of your own: [declare](spec) its input and two engines, and get
//! [cases](Cases), a minimizer and a [fuzz target](fuzz_target).
//!
//! The `twinboard` crate has all of this under the same paths, with the built-in puzzles and the
//! command line. The `proptest` feature adds strategies.
#![warn(missing_docs)]

pub mod harness;
pub mod spec;

// These serve twinboard's other crates and its macros, and may change in any release.
#[doc(hidden)]
pub mod budgets;
#[doc(hidden)]
pub mod cases;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod guard;
#[doc(hidden)]
pub mod minimize;
#[doc(hidden)]
pub mod parallel;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod regressions;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod text;

#[doc(inline)]
pub use self::{
    cases::Cases, compare::counterexample::Counterexample, puzzle::Spec,
    puzzle::simulation::Simulation, schema::choices::Range, text::ParseError,
};
