//! The checks behind the fuzz targets. The proptests call the same functions.
//!
//! [`Board`], [`Game`] and [`Slides`] implement `Arbitrary`, and any bytes decode to a valid case.
//! A failure here is not minimized: `twinboard minimize --artifact` does that.

use std::str::FromStr;

pub use crate::puzzles::game2048::bytes::Slides;

use super::Counterexample;
use crate::puzzle::{self, Disagreement, Puzzle, Range, Side};
use crate::puzzles::game2048::lockstep::Lockstep;
use crate::puzzles::game2048::{self, Board, Engine};
use crate::puzzles::stack_game::{self, Game};

/// Which engines a check compares: by default all the real ones. Parsed from the name of a
/// fault, it puts that fault in the place of its puzzle's second engine.
#[derive(Debug, Clone, Copy, Default)]
pub struct Engines {
    game2048: Option<<game2048::Rules as Puzzle>::Model>,
    stack_game: Option<<stack_game::Rules as Puzzle>::Model>,
}

/// A name that is not in the catalogue of `2048` or `stack-game`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no fault is named `{0}`; `twinboard faults` lists them")]
pub struct UnknownFault(String);

impl FromStr for Engines {
    type Err = UnknownFault;

    fn from_str(name: &str) -> Result<Self, UnknownFault> {
        fn find<P: Puzzle>(puzzle: P, name: &str) -> Option<P::Model> {
            puzzle.faults().iter().find(|fault| fault.name == name).map(|fault| fault.usual_form())
        }
        match (find(game2048::Rules::EASY, name), find(stack_game::Rules::EVERY_PIECE, name)) {
            (None, None) => Err(UnknownFault(name.to_owned())),
            (game2048, stack_game) => Ok(Self { game2048, stack_game }),
        }
    }
}

/// Compares the boards after each move of one sequence, and checks the laws of a slide.
///
/// # Errors
/// The first disagreement.
pub fn slide_2048(slides: &Slides, engines: Engines) -> Result<(), Counterexample> {
    let rules = game2048::Rules::EASY;
    Lockstep::built_in(engines.game2048).follow(&slides.board, &slides.moves).map_err(|found| {
        let expected = game2048::Array.solve(&slides.board, rules).into();
        let actual = match engines.game2048 {
            Some(fault) => rules.solve_wrongly(&slides.board, fault),
            None => game2048::Stack.solve(&slides.board, rules).into(),
        };
        Counterexample::new(rules, &slides.board, found.with_answers(expected, actual))
    })
}

/// Compares the references on every move sequence, and all engines' answers; up to N=3, for `2048-hard` too.
///
/// # Errors
/// The first disagreement.
pub fn solve_2048(board: &Board, engines: Engines) -> Result<(), Counterexample> {
    let sibling = (board.side() <= 3).then_some(game2048::Rules::HARD);
    let lockstep = Lockstep::built_in(engines.game2048).lean();
    let sibling = sibling.filter(|_| engines.game2048.is_none());
    compare_each(game2048::Rules::EASY, sibling, board, |rules| lockstep.compare(board, rules))
}

/// Compares every move and the answers, under the rules of both stack games.
///
/// # Errors
/// The first disagreement.
pub fn stack_game(game: &Game, engines: Engines) -> Result<(), Counterexample> {
    let sibling = engines.stack_game.is_none().then_some(stack_game::Rules::BOTTOM_ONLY);
    compare_each(stack_game::Rules::EVERY_PIECE, sibling, game, |rules| {
        rules.compare(game, engines.stack_game)
    })
}

/// Reads `bytes` as each puzzle's input. What is accepted must be in range, and read back the
/// same once printed.
///
/// # Errors
/// The text that does not.
pub fn parse(bytes: &[u8]) -> Result<(), Counterexample> {
    round_trip(game2048::Rules::EASY, bytes)?;
    round_trip(stack_game::Rules::EVERY_PIECE, bytes)
}

/// A fault belongs to the main puzzle, so callers leave the sibling out while one is planted.
fn compare_each<P: Puzzle>(
    main: P,
    sibling: Option<P>,
    case: &P::Case,
    compare: impl Fn(P) -> Result<(), Disagreement>,
) -> Result<(), Counterexample> {
    [main].into_iter().chain(sibling).try_for_each(|puzzle| {
        compare(puzzle).map_err(|found| Counterexample::new(puzzle, case, found))
    })
}

fn round_trip<P: Puzzle>(puzzle: P, bytes: &[u8]) -> Result<(), Counterexample> {
    let Ok((case, _)) = puzzle::parse::<P>(bytes) else {
        return Ok(());
    };
    let problem = match puzzle::parse::<P>(case.to_string().as_bytes()) {
        Ok((again, _)) if again == case => P::breach(&case, Range::Harness),
        Ok((again, _)) => Some(again.to_string()),
        Err(error) => Some(error.to_string()),
    };
    problem.map_or(Ok(()), |problem| {
        let found = Disagreement::at(
            "reading back",
            Side::new("first reading", &case),
            Side::new("second reading", problem),
        );
        Err(Counterexample::new(puzzle, bytes.escape_ascii().to_string() + "\n", found))
    })
}
