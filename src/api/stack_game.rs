//! The stack game: our engines, and checks for one of yours.

pub use crate::puzzles::stack_game::{Colour, Engine, Game, Index, Packed, Piece, Rules, Sublist};

use super::counterexample::{Counterexample, check_case, check_many};
use crate::puzzle::{Puzzle, Range, Shape, rng_at};
use crate::puzzles::stack_game::lockstep::{self, Entrant, Repeats};

/// Holds the engine that `start` makes to ours, after every move and on every answer: on the
/// built-in suite, then on `generated` more cases. The cases are in the statement range, and
/// the same on every call.
///
/// ```
/// use twinboard::stack_game::{Index, Rules, check_engine};
///
/// // This engine plays the sibling puzzle by mistake.
/// let start = |game: &_| Index::new(game, Rules::BOTTOM_ONLY);
/// let found = check_engine(Rules::EVERY_PIECE, 100, start).unwrap_err();
/// assert!(found.input().starts_with("4 4\n"));
/// ```
///
/// # Errors
/// The first disagreement, minimized.
pub fn check_engine<E: Engine + 'static>(
    rules: Rules,
    generated: u64,
    start: impl Fn(&Game) -> E,
) -> Result<(), Counterexample> {
    let ours = Entrant { name: "sublist", start: &|game| Box::new(Sublist::new(game, rules)) };
    let theirs = Entrant { name: "your engine", start: &|game| Box::new(start(game)) };
    check_many(rules, generated, |game| lockstep::compare(game, ours, &[theirs], Repeats::Compare))
}

/// Runs all our engines in lockstep on one game, and checks the laws.
///
/// # Errors
/// A disagreement, minimized.
pub fn verify(rules: Rules, game: &Game) -> Result<(), Counterexample> {
    check_case(rules, game, |game| rules.compare(game, None))
}

/// A game aimed at the rules, from the harness range: N from 1 to 20, K from 1 to 10.
/// Which game a seed gives may change between releases.
pub fn generate(rules: Rules, seed: u64) -> Game {
    rules.generate(&mut rng_at(seed, 0), Range::Harness, Shape::default())
}
