//! Marbles (problem 13460).

mod engines;
mod explain;
mod generate;
mod maze;
mod mistakes;
mod prove;
mod spec;
#[cfg(test)]
mod tests;

pub use maze::Marbles;
