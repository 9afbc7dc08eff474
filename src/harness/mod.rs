//! The differential core, which names no puzzle.
//!
//! To get every command for a puzzle, declare it with [`Spec`](crate::Spec). This module is the
//! layer below that: describe a puzzle with [`Shrink`] and [`Puzzle`], and make each engine a
//! [`Machine`]. A [`Lockstep`] then compares them after every step, and [`check`] turns a
//! [`Disagreement`] into a minimized [`Counterexample`].

// Comparing and shrinking.
pub(crate) mod budgets;
pub(crate) mod chance;
pub(crate) mod counterexample;
pub(crate) mod disagreement;
pub(crate) mod guard;
pub(crate) mod lockstep;
pub(crate) mod minimize;
pub(crate) mod panics;
pub(crate) mod parallel;
pub(crate) mod puzzle;
pub(crate) mod reproduce;

// What a puzzle is declared with.
pub(crate) mod about;
pub(crate) mod engine;
pub(crate) mod fault;
pub(crate) mod picture;
pub(crate) mod proof;
pub(crate) mod schema;
pub(crate) mod situations;
pub(crate) mod spec;

// What follows from a declaration.
pub(crate) mod cases;
pub(crate) mod compare;
pub(crate) mod declared;
pub(crate) mod execution;
pub(crate) mod in_process;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod suite;
pub(crate) mod supply;
pub(crate) mod tour;

// Work on a puzzle whose types are hidden.
pub(crate) mod campaign;
pub(crate) mod cover;
pub(crate) mod crossings;
pub(crate) mod exercised;
pub(crate) mod oracle;
pub(crate) mod round_trip;
pub(crate) mod score;
pub(crate) mod slips;
pub(crate) mod verdict;

pub use counterexample::{Counterexample, check};
pub use disagreement::Disagreement;
pub use lockstep::{Compared, Lockstep};
pub use minimize::minimize;
pub use puzzle::{Answer, Goal, Machine, Pass, Puzzle, Shrink, Size};
pub use schema::field::Range;
