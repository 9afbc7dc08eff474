//! The types that the 2048 engines share. No rule lives here.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use arbitrary::{Arbitrary, Unstructured};
use twinboard_core::ParseError;
use twinboard_core::spec::{Any, Case, Input, Schema, grid, int, line, one_of, parse};

use crate::grid::layout;
use crate::grid::layout::MAX_SIDE;
use crate::grid::symmetry::Symmetry;

/// The largest starting tile in the harness range, as a power of two.
pub(crate) const MAX_EXPONENT: u32 = 20;
/// The largest starting tile in the statement, as a power of two.
pub(crate) const STATEMENT_EXPONENT: u32 = 10;

const TILES: [i64; MAX_EXPONENT as usize + 2] = {
    let (mut tiles, mut exponent) = ([0; _], 0);
    while exponent <= MAX_EXPONENT as usize {
        (tiles[exponent + 1], exponent) = (1 << exponent, exponent + 1);
    }
    tiles
};

pub(super) const SCHEMA: Schema = {
    let tile = one_of("tile", &[0, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]).widened_to(&TILES);
    &[
        line(&[int("N", 1..=MAX_SIDE as i64).called("the board size N")]),
        grid("N", "N", tile.legend("0 or a power of two up to 1048576")).at_least_one("tile"),
    ]
};

/// Which of the two 2048 puzzles is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    pub(crate) moves: usize,
}

impl Rules {
    /// `2048`, problem 12100: five moves.
    pub const EASY: Self = Self { moves: 5 };
    /// `2048-hard`, problem 12094: ten moves.
    pub const HARD: Self = Self { moves: 10 };

    /// The most moves that may be made.
    pub fn moves(self) -> usize {
        self.moves
    }
}

/// A square board, indexed by `(row, column)` from 0. An empty cell holds 0.
///
/// It displays and parses in the statement's input format.
#[derive(PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) side: usize,
    pub(crate) cells: Vec<u32>,
}

impl Board {
    /// A board without tiles.
    ///
    /// # Panics
    /// If `side` is not from 1 to 20.
    pub fn empty(side: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&side), "N must be from 1 to 20");
        let cells = vec![0; side * side];
        Self { side, cells }
    }

    /// N: the number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The tiles, row by row, without the empty cells.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().copied().filter(|&tile| tile != 0)
    }

    /// The largest tile, or 0 on an empty board.
    pub fn largest(&self) -> u32 {
        self.cells.iter().copied().max().unwrap_or(0)
    }

    pub(crate) fn from_fn(side: usize, tile_at: impl FnMut((usize, usize)) -> u32) -> Self {
        let cells = layout::cells(side).map(tile_at).collect();
        Self { side, cells }
    }

    /// Changes every tile and leaves the empty cells.
    pub(crate) fn map_tiles(&self, change: impl Fn(u32) -> u32) -> Self {
        Self::from_fn(self.side, |cell| match self[cell] {
            0 => 0,
            tile => change(tile),
        })
    }

    pub(crate) fn transformed(&self, symmetry: Symmetry) -> Self {
        let cells = symmetry.grid(self.side, &self.cells);
        Self { cells, ..*self }
    }

    /// The rows alone, without the line that holds N.
    pub(crate) fn rows_text(&self) -> String {
        let text = self.to_string();
        text.split_once('\n').map_or("", |parts| parts.1).to_owned()
    }

    fn offset(&self, (row, column): (usize, usize)) -> usize {
        assert!(column < self.side, "column {column} is off the board");
        row * self.side + column
    }
}

/// By hand, so that `clone_from` allocates nothing.
impl Clone for Board {
    fn clone(&self) -> Self {
        Self { side: self.side, cells: self.cells.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.side = source.side;
        self.cells.clone_from(&source.cells);
    }
}

impl Index<(usize, usize)> for Board {
    type Output = u32;

    fn index(&self, cell: (usize, usize)) -> &u32 {
        &self.cells[self.offset(cell)]
    }
}

impl IndexMut<(usize, usize)> for Board {
    fn index_mut(&mut self, cell: (usize, usize)) -> &mut u32 {
        let offset = self.offset(cell);
        &mut self.cells[offset]
    }
}

impl Case for Board {
    fn from_input(input: &Input) -> Self {
        let cells = input.part(1).iter().map(|&tile| tile as u32).collect();
        Self { side: input.part(0)[0] as usize, cells }
    }

    fn to_input(&self) -> Input {
        let cells = self.cells.iter().map(|&tile| tile.into()).collect();
        Input::new(SCHEMA, [vec![self.side as i64], cells])
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse::<Rules>(text)
    }
}

impl<'a> Arbitrary<'a> for Board {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Any::<Rules>::arbitrary(bytes)?.0)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.to_input(), f)
    }
}

/// The same as `Display`, so that a failing input can be pasted into a file.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// All that a line routine may do with a cell. `prove` relies on there being nothing else.
/// The default value is the empty cell.
pub(crate) trait Tile: Copy + Default {
    fn is_empty(self) -> bool;
    fn equals(self, other: Self) -> bool;
    fn doubled(self) -> Self;
}

impl Tile for u32 {
    fn is_empty(self) -> bool {
        self == 0
    }

    fn equals(self, other: Self) -> bool {
        self == other
    }

    fn doubled(self) -> Self {
        self * 2
    }
}
