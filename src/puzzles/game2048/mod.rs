//! 2048 (problem 12100) and its ten-move sibling (12094).

pub(crate) mod board;
pub(crate) mod engines;
pub(crate) mod evidence;
mod generate;
mod lines;
mod spec;
mod teach;

pub use board::{Board, Rules};
pub use engines::{Array, Engine, Packed, Stack};
