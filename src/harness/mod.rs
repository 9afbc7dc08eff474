//! The differential core, which names no puzzle.
//!
//! Describe a puzzle with [`Shrink`] and [`Puzzle`], and make each engine a [`Machine`]. A
//! [`Lockstep`] then compares them after every step, and [`check`] turns a [`Disagreement`] into
//! a minimized [`Counterexample`]. `examples/editor.rs` does all that.

#[cfg(feature = "cli")]
pub(crate) mod campaign;
#[cfg(feature = "cli")]
pub(crate) mod case_files;
pub(crate) mod counterexample;
#[cfg(feature = "cli")]
pub(crate) mod cover;
#[cfg(feature = "cli")]
mod crossings;
mod disagreement;
mod fault;
mod lockstep;
pub(crate) mod minimize;
pub(crate) mod panics;
#[cfg(feature = "cli")]
pub(crate) mod parallel;
mod problem;
#[cfg(feature = "cli")]
mod proof;
mod puzzle;
#[cfg(feature = "cli")]
mod registry;
#[cfg(feature = "cli")]
pub(crate) mod replay;
#[cfg(feature = "cli")]
pub(crate) mod score;
#[cfg(feature = "cli")]
pub(crate) mod seen;
pub(crate) mod situations;
#[cfg(feature = "cli")]
pub(crate) mod slips;
#[cfg(feature = "proptest")]
pub(crate) mod strategy;
pub(crate) mod suite;
pub(crate) mod trial;
#[cfg(feature = "cli")]
pub(crate) mod verdict;

pub use counterexample::{Counterexample, check};
pub use disagreement::Disagreement;
pub use lockstep::{Compared, Lockstep};
pub use minimize::minimize;
pub use problem::Range;
pub use puzzle::{Answer, Machine, Pass, Puzzle, Shrink, Size};

pub(crate) use disagreement::{Kind, Side};
pub(crate) use fault::{FAULTY, Fault, Faults};
#[cfg(feature = "cli")]
pub(crate) use problem::Parsed;
pub(crate) use problem::{Generate, Problem, Shape, hash_of, parse, rng_at};
#[cfg(feature = "cli")]
pub(crate) use {
    proof::{Bound, Proof, Prove},
    registry::{Complete, Info, Listed},
    replay::Explain,
};
