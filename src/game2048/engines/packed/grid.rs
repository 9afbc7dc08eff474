//! A board as one-byte codes, with each row the width of a vector register.

use crate::game2048::board::Board;
use crate::grid::layout::MAX_SIDE;

pub(crate) const LANES: usize = 32;

/// One code for each cell: 0 when empty, or one more than the tile's exponent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(32))]
pub(crate) struct Row(pub(super) [u8; LANES]);

/// A rectangle of cells. Everything outside `height` by `width` is zero.
#[derive(Debug, Clone, Default)]
pub(crate) struct Grid {
    pub(crate) rows: [Row; MAX_SIDE],
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Grid {
    pub(super) fn pack(board: &Board) -> Self {
        let mut grid = Self { height: board.side, width: board.side, ..Self::default() };
        for (row, tiles) in grid.rows.iter_mut().zip(board.cells.chunks(board.side)) {
            for (code, tile) in row.0.iter_mut().zip(tiles) {
                *code = (u32::BITS - tile.leading_zeros()) as u8;
            }
        }
        grid
    }

    pub(super) fn used_rows(&self) -> &[Row] {
        &self.rows[..self.height]
    }

    /// Sets the size, and clears the rows that a taller grid left behind.
    #[inline(always)]
    pub(super) fn resize(&mut self, height: usize, width: usize) {
        if self.height > height {
            self.rows[height..self.height].fill(Row::default());
        }
        (self.height, self.width) = (height, width);
    }

    pub(super) fn has_same_tiles(&self, other: &Self) -> bool {
        self.height == other.height && self.used_rows() == other.used_rows()
    }
}

pub(crate) fn tile_of(code: u8) -> u32 {
    ((1_u64 << code) >> 1) as u32
}
