//! 2048 (problem 12100) and its ten-move sibling (12094).

pub(crate) mod board;
mod check;
pub(crate) mod engines;
pub(crate) mod explain;
pub(crate) mod faults;
pub(crate) mod features;
mod generate;
pub(crate) mod lines;
pub(crate) mod proofs;
pub(crate) mod properties;
pub(crate) mod slides;
mod spec;
#[cfg(feature = "proptest")]
mod strategy;

pub use board::{Board, Rules};
pub use check::{check_engine, compare, machine};
pub use engines::{Array, Engine, Packed, Stack};
