//! Tiles that remember a merge, in their top bit. Explanations show these marks, and some
//! faults misuse them. A line routine sets them just by calling [`Tile::doubled`].

use crate::puzzles::Direction;
use crate::puzzles::game2048::board::{Board, Tile};
use crate::puzzles::game2048::engines::array;
use crate::puzzles::layout::MAX_SIDE;

const MARK: u32 = 1 << 31;
/// A fault that makes tiles out of nothing stops here, where a real program overflows or goes on.
pub(crate) const LARGEST_TILE: u32 = MARK / 2;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Marked(pub(super) u32);

impl Marked {
    pub(crate) fn value(self) -> u32 {
        self.0 & !MARK
    }

    pub(crate) fn is_marked(self) -> bool {
        self.0 & MARK != 0
    }

    pub(crate) fn with_mark(self, marked: bool) -> Self {
        Self(self.value() | if marked { MARK } else { 0 })
    }
}

impl Tile for Marked {
    fn is_empty(self) -> bool {
        self.value() == 0
    }

    fn equals(self, other: Self) -> bool {
        self.value() == other.value()
    }

    fn doubled(self) -> Self {
        Self((self.value() * 2).min(LARGEST_TILE)).with_mark(true)
    }
}

/// The board without its marks.
pub(crate) fn plain(board: &Board) -> Board {
    let cells = board.cells.iter().map(|&cell| Marked(cell).value()).collect();
    Board { cells, ..*board }
}

pub(crate) fn largest(board: &Board) -> u32 {
    board.cells.iter().map(|&cell| Marked(cell).value()).fold(0, u32::max)
}

/// The marked cells, with their tiles.
pub(crate) fn merges(board: &Board) -> impl Iterator<Item = (usize, u32)> {
    let cells = board.cells.iter().map(|&cell| Marked(cell)).enumerate();
    cells.filter(|(_, tile)| tile.is_marked()).map(|(cell, tile)| (cell, tile.value()))
}

/// Slides a board by a line routine that sees and sets marks.
pub(crate) fn slide(
    board: &Board,
    direction: Direction,
    routine: impl Fn(&[Marked], &mut [Marked]),
) -> Board {
    array::slide_lines(board, direction, |line, out| {
        let (mut before, mut after) = ([Marked(0); MAX_SIDE], [Marked(0); MAX_SIDE]);
        for (tile, &cell) in before.iter_mut().zip(line) {
            *tile = Marked(cell);
        }
        routine(&before[..line.len()], &mut after[..line.len()]);
        for (cell, tile) in out.iter_mut().zip(after) {
            *cell = tile.0;
        }
    })
}
