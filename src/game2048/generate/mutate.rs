//! Random edits of a board that follow the rules.

use twinboard_core::spec::extras::{Rng, pick};

use crate::game2048::board::Board;
use crate::game2048::lines::play;
use crate::grid::direction::Direction;

pub(crate) fn mutate(rng: &mut Rng, board: &Board) -> Option<Board> {
    let (side, mut edited) = (board.side, board.clone());
    let (cell, other) = (rng.usize(..side * side), rng.usize(..side * side));
    match rng.u8(..20) {
        // Splitting a tile adds a merge to whatever it was needed for.
        0..4 if board.cells[cell] > 1 => {
            edited.cells[cell] /= 2;
            let beside = pick(rng, &[other, cell + 1, cell + side]) % (side * side);
            edited.cells[beside] = edited.cells[cell];
            Some(edited)
        }
        4 | 5 => Some(play(board, &[pick(rng, &Direction::ALL)])),
        6 => Some(board.map_tiles(|tile| tile * 2)),
        7 => Some(board.map_tiles(|tile| tile / 2)),
        _ => None,
    }
}
