//! Mistakes in 2048, and explanations of a board.

mod catalogue;
pub(super) mod explain;
pub(super) mod facts;
pub(super) mod line;
pub(super) mod mistake;
mod model;
mod routines;
pub(super) mod search;
#[cfg(test)]
mod tests;
