//! 2048 (problem 12100) and its ten-move sibling (12094).

mod board;
pub(crate) mod engines;
pub(crate) mod evidence;
pub(crate) mod generate;
mod lines;
#[cfg(feature = "cli")]
mod listing;
mod teach;
mod text;

pub use board::{Board, Rules};
pub use engines::{Array, Engine, Packed, Stack};

use super::Direction;
use crate::harness::{
    Answer, Compared, Disagreement, Lockstep, Machine, Problem, Puzzle, Range, hash_of,
};
use crate::text::{Numbers, ParseError};
use engines::machine::Sliding;
use evidence::laws;

impl Puzzle for Rules {
    type Step = Direction;
    type State = Board;

    fn name(self) -> &'static str {
        if self == Self::EASY { "2048" } else { "2048-hard" }
    }

    fn step(self, _: &Board, _: &Board, made: usize, choice: usize) -> Option<Direction> {
        Direction::ALL.get(choice).copied().filter(|_| made < self.moves())
    }

    fn describe(self, _: &Board, path: &[Direction]) -> String {
        let names: Vec<String> = path.iter().map(Direction::to_string).collect();
        format!("move {} ({})", path.len(), names.join(", "))
    }

    fn draw(board: &Board) -> String {
        board.rows_text()
    }

    fn score(self, _: &Board, board: &Board, _: usize) -> Option<Answer> {
        Some(board.largest().into())
    }

    fn fingerprint(self, _: &Board, board: &Board, _: usize) -> Option<u64> {
        Some(hash_of(board))
    }

    fn broken_law(
        self,
        _: &Board,
        before: &Board,
        _: Direction,
        after: &Board,
    ) -> Option<&'static str> {
        laws::broken_by_slide(before, after)
    }
}

impl Problem for Rules {
    fn read(numbers: &mut Numbers) -> Result<Board, ParseError> {
        text::read(numbers)
    }

    fn breach(board: &Board, range: Range) -> Option<String> {
        text::breach(board, range)
    }

    fn suite_text(self) -> &'static str {
        match self {
            Self::EASY => include_str!("evidence/suite.txt"),
            _ => include_str!("evidence/suite-hard.txt"),
        }
    }

    fn engines(self) -> Vec<Box<dyn Machine<Self>>> {
        let references = [("array", &Array as &dyn Engine), ("stack", &Stack)]
            .map(|(name, engine)| Box::new(Sliding::new(name, self, engine)) as _);
        let packed = Packed::available()
            .map(|packed| Box::new(Sliding::new(packed.name(), self, Box::new(packed))) as _);
        references.into_iter().chain(packed).collect()
    }

    #[cfg(any(test, feature = "cli"))]
    fn solve(self, board: &Board) -> Answer {
        Packed::default().solve(board, self).into()
    }

    /// Their searches repeat the slides that were just compared, and do not depend on the size.
    fn asks_references(self, board: &Board, _: &Compared) -> bool {
        self == Self::EASY && board.side <= 6
    }

    fn check_laws(
        self,
        lockstep: &mut Lockstep<Self>,
        solver: usize,
        board: &Board,
        answer: Answer,
    ) -> Result<(), Disagreement> {
        lockstep.law(solver, answer, |machine| laws::doubling(machine, board, answer))?;
        lockstep.law(0, answer, |machine| {
            Direction::ALL.into_iter().try_for_each(|way| laws::symmetry(machine, board, way))
        })
    }
}
