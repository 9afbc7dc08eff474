//! The types that the marbles engines share. No rule lives here.

use std::fmt;

use twinboard_core::spec::{Case, Input, Schema, grid, int, letter, line};

/// `marbles`, problem 13460: the fewest tilts that drop the red marble and not the blue one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marbles;

/// The harness's own copy of the limit; each engine has another.
pub(super) const MOST_TILTS: usize = 10;

pub(super) const SCHEMA: Schema = &[
    line(&[
        int("N", 3..=10).widened(3..=20).called("the number of rows N"),
        int("M", 3..=10).widened(3..=20).called("the number of columns M"),
    ]),
    grid("N", "M", letter("cell", ".#ORB")).rim(b'#').once_each("ORB"),
];

/// Cells are numbered row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) columns: usize,
    pub(crate) is_wall: Vec<bool>,
    pub(crate) hole: usize,
    pub(crate) start: Places,
}

/// The cells of red and of blue. A marble that has fallen has none.
pub(crate) type Places = [Option<usize>; 2];

impl Maze {
    pub(super) fn rows(&self) -> usize {
        self.is_wall.len() / self.columns
    }

    pub(super) fn with_marbles_at(&self, start: Places) -> Self {
        Self { start, ..self.clone() }
    }

    /// One of its eight rotations and mirror images, by the low three bits.
    pub(super) fn image(&self, number: u8) -> Self {
        let (rows, columns, is_transposed) = (self.rows(), self.columns, number & 1 == 1);
        let moved = |cell: usize| {
            let flip =
                |bit: u8, at: usize, of: usize| if number & bit == 0 { at } else { of - 1 - at };
            let (row, column) = (flip(2, cell / columns, rows), flip(4, cell % columns, columns));
            if is_transposed { column * rows + row } else { row * columns + column }
        };
        let mut is_wall = self.is_wall.clone();
        self.is_wall.iter().enumerate().for_each(|(cell, &wall)| is_wall[moved(cell)] = wall);
        let (hole, start) = (moved(self.hole), self.start.map(|marble| marble.map(moved)));
        Self { columns: if is_transposed { rows } else { columns }, is_wall, hole, start }
    }
}

impl Case for Maze {
    fn from_input(input: &Input) -> Self {
        let find = |letter: u8| input.part(1).iter().position(|&cell| cell == i64::from(letter));
        Self {
            columns: input.value("M") as usize,
            is_wall: input.part(1).iter().map(|&cell| cell == i64::from(b'#')).collect(),
            hole: find(b'O').expect("the schema asks for a hole"),
            start: [b'R', b'B'].map(find),
        }
    }

    fn to_input(&self) -> Input {
        let letter = |(cell, &is_wall): (usize, &bool)| match self.start.map(|at| at == Some(cell))
        {
            _ if is_wall => b'#',
            [true, _] => b'R',
            [_, true] => b'B',
            _ if cell == self.hole => b'O',
            _ => b'.',
        };
        let cells = self.is_wall.iter().enumerate().map(letter).map(i64::from).collect();
        Input::new(SCHEMA, [vec![self.rows() as i64, self.columns as i64], cells])
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.to_input(), f)
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
