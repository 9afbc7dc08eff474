//! Mistakes in 2048, and explanations of a board.

mod catalogue;
pub(super) mod explain;
pub(super) mod facts;
pub(super) mod line;
mod mends;
pub(super) mod mistake;
mod model;
mod routines;
pub(super) mod search;
#[cfg(test)]
mod tests;
