//! Marbles (problem 13460).

mod engines;
mod explain;
mod faults;
mod generate;
pub(crate) mod maze;
mod proofs;
mod spec;
#[cfg(test)]
mod tests;

pub use maze::Marbles;
