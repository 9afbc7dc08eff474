//! The `array` reference engine: a write position, and whether the last tile may still merge.

use crate::game2048::Engine;
use crate::game2048::board::{Board, Tile};
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;

/// The reference engine that writes each tile straight into the output line.
#[derive(Debug, Clone, Copy)]
pub struct Array;

impl Engine for Array {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        slide_lines(board, direction, slide_line)
    }
}

/// Slides `line` towards index 0 into `out`, which starts empty.
pub(crate) fn slide_line<T: Tile>(line: &[T], out: &mut [T]) {
    let mut next = 0;
    let mut last_may_merge = false;
    for &tile in line {
        if tile.is_empty() {
            continue;
        }
        if last_may_merge && out[next - 1].equals(tile) {
            out[next - 1] = out[next - 1].doubled();
            last_may_merge = false;
        } else {
            out[next] = tile;
            next += 1;
            last_may_merge = true;
        }
    }
}

/// Applies `routine` to every line, read from the wall that `direction` pushes towards.
pub(crate) fn slide_lines(
    board: &Board,
    direction: Direction,
    mut routine: impl FnMut(&[u32], &mut [u32]),
) -> Board {
    let side = board.side;
    let mut result = Board::empty(side);
    // The first line's cell at the wall, the step to the next line's, and the step along a line.
    let (corner, across, along) = match direction {
        Direction::Left => (0, side, 1),
        Direction::Right => (side - 1, side, -1),
        Direction::Up => (0, 1, side as isize),
        Direction::Down => ((side - 1) * side, 1, -(side as isize)),
    };
    for line in 0..side {
        let offset = |from_wall: usize| {
            (corner + line * across).wrapping_add_signed(from_wall as isize * along)
        };
        let (mut before, mut after) = ([0; MAX_SIDE], [0; MAX_SIDE]);
        for (from_wall, tile) in before[..side].iter_mut().enumerate() {
            *tile = board.cells[offset(from_wall)];
        }
        routine(&before[..side], &mut after[..side]);
        for (from_wall, &tile) in after[..side].iter().enumerate() {
            result.cells[offset(from_wall)] = tile;
        }
    }
    result
}
