//! The four directions. What a direction does to a board is each engine's own business.

use std::fmt;

/// A direction on the board as it is printed: row 0 is at the top, column 0 on the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards higher columns.
    Right,
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
    /// Towards higher rows.
    Down,
}

impl Direction {
    /// All four, in the order of the stack game's numbers 1 to 4.
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Up, Self::Down];

    /// The stack game's number for this direction.
    pub(crate) fn number(self) -> usize {
        self as usize + 1
    }

    pub(crate) fn arrow(self) -> char {
        ['→', '←', '↑', '↓'][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["right", "left", "up", "down"][*self as usize])
    }
}
