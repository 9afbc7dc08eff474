//! Whole comparisons of our engines, for proptests and for fuzz targets of your own.
//!
//! [`Board`], [`Game`] and [`Slides`] implement `Arbitrary`, and any bytes decode to a valid case.
//! A failure here is not minimized.

use std::str::FromStr;

pub use super::slides::Slides;

use super::built_in;
use crate::harness::fault::Model;
use crate::harness::spec::Spec;
use crate::harness::{Counterexample, Lockstep, compare, insured, round_trip};
use crate::puzzles::game2048::evidence::laws;
use crate::puzzles::game2048::{self, Array, Board, Engine};
use crate::puzzles::stack_game::{self, Game};

/// Which engines a check compares: by default all the real ones. Parsed from the name of a
/// fault, it puts that fault in the place of its puzzle's second engine.
#[derive(Debug, Clone, Copy, Default)]
pub struct Engines {
    /// The fault's puzzle, and its place in that catalogue.
    fault: Option<(&'static str, usize)>,
}

impl Engines {
    fn fault<P: Spec>(self, puzzle: P) -> Option<P::Mistake> {
        let (_, index) = self.fault.filter(|(name, _)| *name == puzzle.about().name)?;
        Some(P::Mistake::catalogue(puzzle)[index].usual_form())
    }
}

/// A name that is not in the catalogue of any main puzzle.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no fault is named `{0}`; `twinboard faults` lists them")]
pub struct UnknownFault(String);

impl FromStr for Engines {
    type Err = UnknownFault;

    fn from_str(name: &str) -> Result<Self, UnknownFault> {
        let mut mains = built_in::puzzles().iter().filter(|puzzle| !puzzle.about().is_variation);
        let fault =
            mains.find_map(|it| Some((it.name(), it.fault_named(name)?.usual_form().fault)));
        fault.map(|_| Self { fault }).ok_or_else(|| UnknownFault(name.to_owned()))
    }
}

/// Compares the boards after each move of one sequence, and checks the laws of a slide.
///
/// # Errors
/// The first disagreement.
pub fn slide_2048(slides: &Slides, engines: Engines) -> Result<(), Counterexample> {
    let (rules, mut board) = (game2048::Rules::EASY, slides.board().clone());
    let mut machines = rules.engines();
    if let Some(mistake) = engines.fault(rules) {
        machines.splice(1.., [compare::planted(rules, mistake)]);
    }
    let mut lockstep = Lockstep::of(rules, machines);
    let followed = lockstep.follow(&board, slides.moves()).and_then(|()| {
        slides.moves().iter().try_for_each(|&direction| {
            lockstep.law(&board, 0, None, |machine| laws::symmetry(machine, &board, direction))?;
            board = Array.slide(&board, direction);
            Ok(())
        })
    });
    followed.map_err(|found| Counterexample::new(rules, slides.board(), found))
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
    built_in::puzzles().iter().try_for_each(|&puzzle| round_trip::check(puzzle, bytes))
}

/// A fault belongs to the main puzzle, so the sibling is left out while one is planted.
fn compare_each<P: Spec>(
    main: P,
    sibling: Option<P>,
    case: &P::Case,
    engines: Engines,
) -> Result<(), Counterexample> {
    let fault = engines.fault(main);
    let mut puzzles = [main].into_iter().chain(sibling.filter(|_| fault.is_none()));
    puzzles.try_for_each(|puzzle| insured::compare(puzzle, case, fault).map(drop))
}
