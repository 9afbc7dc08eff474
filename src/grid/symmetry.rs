//! The rotations and reflections of a square, for invariants, generators and faults. The reference
//! engines must not use them: the invariants would then test nothing.

use super::direction::Direction;

/// An optional transposition, followed by optional flips.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    pub(crate) const MIRROR: Self = Self::nth(4);
    pub(crate) const QUARTER_TURN: Self = Self::nth(5);

    /// One of the eight, by the low three bits.
    pub(crate) const fn nth(index: u8) -> Self {
        Self { transpose: index & 1 != 0, flip_rows: index & 2 != 0, flip_columns: index & 4 != 0 }
    }

    /// All that change a board. The first two generate the rest.
    pub(crate) fn others() -> impl Iterator<Item = Self> {
        [1, 4, 2, 3, 5, 6, 7].into_iter().map(Self::nth)
    }

    pub(crate) fn cell(self, side: usize, (row, column): (usize, usize)) -> (usize, usize) {
        let (row, column) = if self.transpose { (column, row) } else { (row, column) };
        let flip = |on: bool, index: usize| if on { side - 1 - index } else { index };
        (flip(self.flip_rows, row), flip(self.flip_columns, column))
    }

    pub(crate) fn direction(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let turned = match direction {
            _ if !self.transpose => direction,
            Right => Down,
            Left => Up,
            Up => Left,
            Down => Right,
        };
        match turned {
            Up | Down if self.flip_rows => opposite(turned),
            Left | Right if self.flip_columns => opposite(turned),
            _ => turned,
        }
    }

    pub(crate) fn grid<T: Copy>(self, side: usize, cells: &[T]) -> Vec<T> {
        let mut moved = cells.to_vec();
        for (index, &value) in cells.iter().enumerate() {
            let (row, column) = self.cell(side, (index / side, index % side));
            moved[row * side + column] = value;
        }
        moved
    }
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    Direction::ALL[direction as usize ^ 1]
}
