//! Boards aimed at the rules of 2048.

pub(super) mod aimed;
pub(super) mod answer;
pub(super) mod boundary;
pub(crate) mod boundary_cases;
pub(super) mod chain;
mod edges;
mod full_line;
pub(super) mod mixes;
pub(super) mod mutate;
pub(super) mod quiet;
pub(super) mod shrink;
#[cfg(test)]
mod tests;
