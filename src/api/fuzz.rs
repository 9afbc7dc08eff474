//! For fuzz targets of your own.
//!
//! [`Board`](crate::game2048::Board), [`Game`](crate::stack_game::Game) and [`Slides`] implement
//! `Arbitrary`, and any bytes decode to a valid case.

pub use super::slides::Slides;

use super::built_in;
use crate::harness::{Counterexample, round_trip};

/// Reads `bytes` as each puzzle's input. What is accepted must be in range, and read back the
/// same once printed.
///
/// # Errors
/// The text that does not.
pub fn parse(bytes: &[u8]) -> Result<(), Counterexample> {
    built_in::puzzles().iter().try_for_each(|&puzzle| round_trip::check(puzzle, bytes))
}
