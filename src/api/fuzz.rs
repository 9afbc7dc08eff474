//! Whole comparisons of our engines, for proptests and for fuzz targets of your own.
//!
//! [`Board`], [`Game`] and [`Slides`] implement `Arbitrary`, and any bytes decode to a valid case.
//! A failure here is not minimized.

use std::str::FromStr;

pub use crate::puzzles::game2048::generate::slides::Slides;

use crate::harness::{self, Counterexample, Disagreement, Faults, Problem, Range, Side};
use crate::puzzles::for_each_puzzle;
use crate::puzzles::game2048::{self, Board};
use crate::puzzles::stack_game::{self, Game};

/// Which engines a check compares: by default all the real ones. Parsed from the name of a
/// fault, it puts that fault in the place of its puzzle's second engine.
#[derive(Debug, Clone, Copy, Default)]
pub struct Engines {
    /// The fault's puzzle, and its place in that catalogue.
    fault: Option<(&'static str, usize)>,
}

impl Engines {
    pub(super) fn fault<P: Faults>(self, puzzle: P) -> Option<P::Model> {
        let (_, index) = self.fault.filter(|(name, _)| *name == puzzle.name())?;
        Some(puzzle.faults()[index].usual_form())
    }
}

/// A name that is not in the catalogue of `2048` or `stack-game`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no fault is named `{0}`; `twinboard faults` lists them")]
pub struct UnknownFault(String);

impl FromStr for Engines {
    type Err = UnknownFault;

    fn from_str(name: &str) -> Result<Self, UnknownFault> {
        fn find<P: Faults>(puzzle: P, name: &str) -> Option<(&'static str, usize)> {
            Some((puzzle.name(), puzzle.faults().iter().position(|fault| fault.name == name)?))
        }
        let fault = find(game2048::Rules::EASY, name)
            .or_else(|| find(stack_game::Rules::EVERY_PIECE, name));
        fault.map(|_| Self { fault }).ok_or_else(|| UnknownFault(name.to_owned()))
    }
}

/// Compares the boards after each move of one sequence, and checks the laws of a slide.
///
/// # Errors
/// The first disagreement.
pub fn slide_2048(slides: &Slides, engines: Engines) -> Result<(), Counterexample> {
    game2048::evidence::follow(slides, engines.fault(game2048::Rules::EASY))
        .map_err(|found| Counterexample::new(game2048::Rules::EASY, slides.board(), found))
}

/// Compares the engines on every move sequence and on the answers; up to N=3, for `2048-hard` too.
///
/// # Errors
/// The first disagreement.
pub fn solve_2048(board: &Board, engines: Engines) -> Result<(), Counterexample> {
    let sibling = (board.side() <= 3).then_some(game2048::Rules::HARD);
    compare_each(game2048::Rules::EASY, sibling, board, engines)
}

/// Compares every move and the answers, under the rules of both stack games.
///
/// # Errors
/// The first disagreement.
pub fn stack_game(game: &Game, engines: Engines) -> Result<(), Counterexample> {
    let sibling = Some(stack_game::Rules::BOTTOM_ONLY);
    compare_each(stack_game::Rules::EVERY_PIECE, sibling, game, engines)
}

/// Reads `bytes` as each puzzle's input. What is accepted must be in range, and read back the
/// same once printed.
///
/// # Errors
/// The text that does not.
pub fn parse(bytes: &[u8]) -> Result<(), Counterexample> {
    for_each_puzzle!(puzzle => round_trip(puzzle, bytes)?);
    Ok(())
}

/// A fault belongs to the main puzzle, so the sibling is left out while one is planted.
fn compare_each<P: Faults>(
    main: P,
    sibling: Option<P>,
    case: &P::Case,
    engines: Engines,
) -> Result<(), Counterexample> {
    let fault = engines.fault(main);
    [main].into_iter().chain(sibling.filter(|_| fault.is_none())).try_for_each(|puzzle| {
        puzzle
            .compare(case, fault)
            .map(drop)
            .map_err(|found| Counterexample::new(puzzle, case, found))
    })
}

fn round_trip<P: Problem>(puzzle: P, bytes: &[u8]) -> Result<(), Counterexample> {
    let failure = |found| Counterexample::new(puzzle, bytes.escape_ascii(), found);
    let parsed = harness::panics::catch(|| harness::parse::<P>(bytes)).map_err(|words| {
        failure(Disagreement::panic(
            "reading",
            Side::new("before", "no case yet"),
            Side::new("the reader", words),
        ))
    })?;
    let Ok(case) = parsed.map(|parsed| parsed.case) else {
        return Ok(());
    };
    let problem = match harness::parse::<P>(case.to_string().as_bytes()).map(|again| again.case) {
        Ok(again) if again == case => P::breach(&case, Range::Harness),
        Ok(again) => Some(again.to_string()),
        Err(error) => Some(error.to_string()),
    };
    problem.map_or(Ok(()), |problem| {
        let found = Disagreement::at(
            "reading back",
            Side::new("first reading", &case),
            Side::new("second reading", problem),
        );
        Err(failure(found))
    })
}
