//! The types that the stack-game engines share. No rule lives here.

use std::fmt;

use crate::puzzles::symmetry::Symmetry;
use crate::puzzles::{Direction, layout};

pub(crate) const MAX_PIECES: usize = 10;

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
        let is_off = |piece: &&Piece| piece.row >= side || piece.column >= side;
        let problem = super::text::breach(&game, crate::harness::Range::Harness)
            .or_else(|| {
                let (found, cells) = (game.colours.len(), side * side);
                (found != cells).then(|| format!("found {found} colours, expected {cells}"))
            })
            .or_else(|| {
                let piece = game.pieces.iter().find(is_off)?;
                Some(format!("row {}, column {} is off the board", piece.row, piece.column))
            });
        problem.map_or(Ok(game), |problem| Err(InvalidGame(problem)))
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

    pub(in crate::puzzles) fn transformed(&self, symmetry: Symmetry) -> Self {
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

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.side, self.pieces.len())?;
        layout::write_rows(f, self.side, self.colours.iter().map(|&colour| colour as u32))?;
        for piece in &self.pieces {
            writeln!(f, "{} {} {}", piece.row + 1, piece.column + 1, piece.direction.number())?;
        }
        Ok(())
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
