//! The stack game (problem 17837) and its sibling where only bottom pieces move (17780).

pub(crate) mod engines;
mod evidence;
mod game;
mod generate;
#[cfg(feature = "cli")]
mod listing;
mod position;
mod teach;
mod text;

pub use engines::{Index, Packed, Sublist};
pub use game::{Colour, Engine, Game, InvalidGame, Piece, Rules};
pub use position::Position;

use crate::harness::{
    Answer, Compared, Disagreement, Lockstep, Machine, Problem, Puzzle, Range, hash_of,
};
use crate::text::{Numbers, ParseError};
use engines::machine::Playing;
use evidence::laws;

/// The harness's own copy of the limit; each engine has another.
const TURN_LIMIT: u32 = 1000;

impl Puzzle for Rules {
    /// The number of the piece whose go it is.
    type Step = usize;
    type State = Position;

    fn name(self) -> &'static str {
        if self.bottom_only() { "stack-game-bottom" } else { "stack-game" }
    }

    #[inline]
    fn step(self, game: &Game, position: &Position, made: usize, choice: usize) -> Option<usize> {
        let count = game.pieces.len();
        let goes_on = choice == 0 && !position.has_ended && made < TURN_LIMIT as usize * count;
        goes_on.then(|| made % count)
    }

    fn describe(self, game: &Game, path: &[usize]) -> String {
        let turn = path.len().div_ceil(game.pieces.len());
        format!("turn {turn}, piece {}", path[path.len() - 1] + 1)
    }

    fn draw(position: &Position) -> String {
        position.to_string()
    }

    #[inline]
    fn score(self, game: &Game, position: &Position, made: usize) -> Option<Answer> {
        Some(if position.has_ended { made.div_ceil(game.pieces.len()) as Answer } else { -1 })
    }

    #[inline]
    fn fingerprint(self, game: &Game, position: &Position, made: usize) -> Option<u64> {
        made.is_multiple_of(game.pieces.len()).then(|| hash_of(position.places))
    }

    #[inline]
    fn broken_law(
        self,
        game: &Game,
        before: &Position,
        mover: usize,
        after: &Position,
    ) -> Option<&'static str> {
        laws::broken_by_move(game, before, mover, after)
    }
}

impl Problem for Rules {
    fn read(numbers: &mut Numbers) -> Result<Game, ParseError> {
        text::read(numbers)
    }

    fn breach(game: &Game, range: Range) -> Option<String> {
        text::breach(game, range)
    }

    fn suite_text(self) -> &'static str {
        match self {
            Self::EVERY_PIECE => include_str!("evidence/suite.txt"),
            _ => include_str!("evidence/suite-bottom.txt"),
        }
    }

    fn engines(self) -> Vec<Box<dyn Machine<Self>>> {
        vec![
            Box::new(Playing::new("sublist", move |game: &Game| Sublist::new(game, self))),
            Box::new(Playing::new("index", move |game: &Game| Index::new(game, self))),
            Box::new(Playing::new("packed", move |game: &Game| Packed::new(game, self))),
        ]
    }

    #[cfg(any(test, feature = "cli"))]
    fn solve(self, game: &Game) -> Answer {
        Packed::new(game, self).answer().into()
    }

    /// In a game that repeats, they would only play the same cycle up to the limit.
    fn asks_references(self, _: &Game, compared: &Compared) -> bool {
        !compared.repeats
    }

    fn check_laws(
        self,
        lockstep: &mut Lockstep<Self>,
        solver: usize,
        game: &Game,
        answer: Answer,
    ) -> Result<(), Disagreement> {
        lockstep.law(solver, answer, |machine| laws::mirroring(machine, game, answer))
    }
}
