//! The types that the stack-game engines share. No rule lives here.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use arbitrary::{Arbitrary, Unstructured};
use twinboard_core::ParseError;
use twinboard_core::spec::{
    Any, Case, Field, Input, Range, Schema, grid, index, int, line, parse, rows,
};

use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;
use crate::grid::symmetry::Symmetry;

pub(crate) const MAX_PIECES: usize = 10;
/// The harness's own copy of the limit; each engine has another.
pub(crate) const TURN_LIMIT: u32 = 1000;
/// N and K in the statement.
pub(crate) const STATEMENT: [RangeInclusive<usize>; 2] = [4..=12, 4..=MAX_PIECES];

pub(super) const SCHEMA: Schema = &[
    line(&[
        int("N", 4..=12).widened(1..=MAX_SIDE as i64).called("the board size N"),
        int("K", 4..=10).widened(1..=MAX_PIECES as i64).called("the number of pieces K"),
    ]),
    grid("N", "N", int("colour", 0..=2).legend("0 white, 1 red or 2 blue")),
    rows("K", "piece", &[index("row", 1, "N"), index("column", 1, "N"), WAY]).distinct(2),
];
const WAY: Field = int("direction", 1..=4).legend("1 right, 2 left, 3 up or 4 down");

/// Which of the two stack games is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    bottom_only: bool,
}

impl Rules {
    /// `stack-game`, problem 17837: every piece moves on its go.
    pub const EVERY_PIECE: Self = Self { bottom_only: false };
    /// `stack-game-bottom`, problem 17780: only the bottom piece of a stack moves.
    pub const BOTTOM_ONLY: Self = Self { bottom_only: true };

    /// Whether a piece with others below it sits out its go.
    pub fn bottom_only(self) -> bool {
        self.bottom_only
    }
}

/// The colour of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Pieces land in their order. 0 in the input.
    White,
    /// Pieces land reversed. 1 in the input.
    Red,
    /// Pieces cannot enter. 2 in the input.
    Blue,
}

impl Colour {
    pub(crate) const ALL: [Self; 3] = [Self::White, Self::Red, Self::Blue];
}

/// One piece at one moment. All numbers count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its place in the order of play.
    pub number: usize,
    /// The row of its cell.
    pub row: usize,
    /// The column of its cell.
    pub column: usize,
    /// How many pieces are below it.
    pub level: usize,
    /// Where it will try to move.
    pub direction: Direction,
}

impl Piece {
    pub(crate) fn alone(
        number: usize,
        (row, column): (usize, usize),
        direction: Direction,
    ) -> Self {
        Self { number, row, column, level: 0, direction }
    }

    pub(crate) fn cell(&self) -> (usize, usize) {
        (self.row, self.column)
    }
}

/// A board and its pieces before the first turn.
///
/// It displays and parses in the statement's input format.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) side: usize,
    pub(crate) colours: Vec<Colour>,
    /// In the order of their numbers. Only proofs and tests start them stacked.
    pub(crate) pieces: Vec<Piece>,
}

/// Why some parts make no game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidGame(String);

impl Game {
    /// A game from its colours, row by row, and each piece's row, column and direction, in the
    /// order of play. Rows and columns count from 0.
    ///
    /// # Errors
    /// If the board is not square, a piece is off it or shares a cell, or N or K is outside the
    /// harness range.
    pub fn new(
        side: usize,
        colours: impl IntoIterator<Item = Colour>,
        pieces: impl IntoIterator<Item = (usize, usize, Direction)>,
    ) -> Result<Self, InvalidGame> {
        let piece =
            |(number, (row, column, direction))| Piece::alone(number, (row, column), direction);
        let pieces = pieces.into_iter().enumerate().map(piece).collect();
        let game = Self { side, colours: colours.into_iter().collect(), pieces };
        game.to_input().breach(Range::Harness).map_or(Ok(game), |problem| Err(InvalidGame(problem)))
    }

    /// N: the number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The colour of a cell, counted from 0, or `None` off the board.
    pub fn colour(&self, row: usize, column: usize) -> Option<Colour> {
        (row < self.side && column < self.side).then(|| self.colours[row * self.side + column])
    }

    /// The pieces, in the order of play.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The same board with these pieces, numbered in the order given.
    pub(crate) fn with_pieces(&self, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self {
            side: self.side,
            colours: self.colours.clone(),
            pieces: (0..).zip(pieces).map(|(number, piece)| Piece { number, ..piece }).collect(),
        }
    }

    pub(crate) fn is_occupied(&self, cell: (usize, usize)) -> bool {
        self.pieces.iter().any(|piece| piece.cell() == cell)
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let moved = |piece: &Piece| {
            let (row, column) = symmetry.cell(self.side, piece.cell());
            Piece { row, column, direction: symmetry.direction(piece.direction), ..*piece }
        };
        Self {
            side: self.side,
            colours: symmetry.grid(self.side, &self.colours),
            pieces: self.pieces.iter().map(moved).collect(),
        }
    }
}

impl Case for Game {
    fn from_input(input: &Input) -> Self {
        let piece = |(number, values): (usize, &[i64])| {
            let [row, column, way] = [0, 1, 2].map(|at| values[at] as usize - 1);
            Piece::alone(number, (row, column), Direction::ALL[way])
        };
        Self {
            side: input.part(0)[0] as usize,
            colours: input.part(1).iter().map(|&colour| Colour::ALL[colour as usize]).collect(),
            pieces: input.part(2).chunks(3).enumerate().map(piece).collect(),
        }
    }

    fn to_input(&self) -> Input {
        let places = self.pieces.iter().flat_map(|it| [it.row, it.column, it.direction as usize]);
        let parts = [
            vec![self.side as i64, self.pieces.len() as i64],
            self.colours.iter().map(|&colour| colour as i64).collect(),
            places.map(|value| (value as i64).saturating_add(1)).collect(),
        ];
        Input::new(SCHEMA, parts)
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::<Rules>(text)
    }
}

impl<'a> Arbitrary<'a> for Game {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Any::<Rules>::arbitrary(bytes)?.0)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.to_input(), f)
    }
}

/// The same as `Display`, so that a failing input can be pasted into a file.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An implementation of the stack game, in the middle of one game.
pub trait Engine {
    /// Gives the piece with this number, from 0, its go. Returns whether that ends the game.
    fn step(&mut self, piece: usize) -> bool;

    /// Every piece, in any order.
    fn state(&self) -> Vec<Piece>;

    /// Plays a fresh game out, and returns the turn on which it ends, or -1. The engine is not
    /// used again afterwards, so it may stop early and leave any state.
    fn answer(&mut self) -> i32;
}

/// The stacks of a state, by cell, each from bottom to top.
pub(crate) fn stacks(state: &[Piece]) -> Vec<Vec<Piece>> {
    let mut sorted = state.to_vec();
    sorted.sort_by_key(|piece| (piece.cell(), piece.level));
    sorted.chunk_by(|a, b| a.cell() == b.cell()).map(<[_]>::to_vec).collect()
}

/// A piece as people see it: its number from 1, and an arrow.
pub(crate) fn label(piece: &Piece) -> String {
    format!("{}{}", piece.number + 1, piece.direction.arrow())
}
