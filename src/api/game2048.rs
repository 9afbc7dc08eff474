//! 2048: our engines, and checks for one of yours.

pub use crate::puzzles::game2048::{Array, Board, Engine, Packed, Rules, Stack};

use super::counterexample::{Counterexample, check_case, check_many};
use crate::puzzle::{Puzzle, Range, Shape, rng_at};
use crate::puzzles::game2048::lockstep::{Lockstep, Named, Second};

/// Holds `engine` to ours after every slide and on every answer: on the built-in suite, then
/// on `generated` more cases. The cases are in the statement range, and the same on every call.
///
/// The [crate documentation](crate) has an example.
///
/// # Errors
/// The first disagreement, minimized.
pub fn check_engine(
    rules: Rules,
    generated: u64,
    engine: impl Engine,
) -> Result<(), Counterexample> {
    let lockstep = Lockstep::against(Second::Engine(Named("your engine", &engine)));
    check_many(rules, generated, |board| lockstep.compare(board, rules))
}

/// Runs all our engines in lockstep on one board, and checks the laws.
///
/// # Errors
/// A disagreement, minimized.
///
/// # Panics
/// If a tile is not a power of two up to 2^20.
pub fn verify(rules: Rules, board: &Board) -> Result<(), Counterexample> {
    check_case(rules, board, |board| rules.compare(board, None))
}

/// A board aimed at the rules, from the harness range: tiles from 1 to 2^20, perhaps none.
/// Which board a seed gives may change between releases.
pub fn generate(rules: Rules, seed: u64) -> Board {
    rules.generate(&mut rng_at(seed, 0), Range::Harness, Shape::default())
}
