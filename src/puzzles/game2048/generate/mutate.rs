//! Random edits of a board.

use fastrand::Rng;

use crate::puzzles::game2048::board::{Board, MAX_EXPONENT};
use crate::puzzles::game2048::lines::play;
use crate::puzzles::layout::{MAX_SIDE, resized};
use crate::puzzles::symmetry::Symmetry;
use crate::puzzles::{Direction, pick};

pub(super) fn mutate(rng: &mut Rng, board: &Board) -> Board {
    let side = board.side;
    let mut edited = board.clone();
    let (cell, other) = (rng.usize(..side * side), rng.usize(..side * side));
    match rng.u8(..12) {
        0 => edited.cells[cell] = 0,
        1 | 2 => edited.cells[cell] = pick(rng, &board.cells).max(2),
        3 | 4 => edited.cells.swap(cell, other),
        // Splitting a tile adds a merge to whatever it was needed for.
        5 | 6 if board.cells[cell] > 1 => {
            edited.cells[cell] /= 2;
            let beside = pick(rng, &[other, cell + 1, cell + side]) % (side * side);
            edited.cells[beside] = edited.cells[cell];
        }
        7 => edited = play(board, &[pick(rng, &Direction::ALL)]),
        8 => {
            let doubles = rng.bool();
            edited = board.map_tiles(|tile| if doubles { tile * 2 } else { tile / 2 });
        }
        9 => {
            let new_side = pick(rng, &[side - 1, side + 1, side + 1, MAX_SIDE]).clamp(1, MAX_SIDE);
            edited = Board { side: new_side, cells: resized(side, &board.cells, new_side, 0) };
        }
        _ => edited = board.transformed(Symmetry::nth(rng.u8(1..8))),
    }
    edited.map_tiles(|tile| tile.min(1 << MAX_EXPONENT))
}
