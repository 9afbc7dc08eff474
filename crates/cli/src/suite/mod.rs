//! Chooses a puzzle's suite, and measures what its cases find.

pub mod boundaries;
pub(crate) mod cover;
pub mod mutants;
pub(crate) mod score;

mod greedy;
