//! Mistakes in 2048, and explanations of a board.

#[cfg(feature = "cli")]
mod explain;
mod faults;
mod marked;

pub(crate) use faults::Model;
