//! Boards on the edges of the packed search's cuts.

use twinboard_core::spec::extras::{Rng, pick};

use crate::game2048::board::{Board, MAX_EXPONENT, Rules};
use crate::game2048::lines::line_cells;
use crate::grid::direction::Direction;

pub(crate) fn board(rng: &mut Rng, side: usize) -> Board {
    if side > 1 && rng.u8(..3) > 0 { ladder(rng, side) } else { heap(rng, side) }
}

/// Tiles such as `2 2 4 8` in a line, where each move doubles and every tile is needed: the bounds
/// by moves, by weight and by ceiling are all exact. A gap or a stray tile may be added.
fn ladder(rng: &mut Rng, side: usize) -> Board {
    // On a chequered board nothing else can move, so a shortcut that overlooks one line is seen.
    // There the ladder is short, since an audit follows only the start of a search.
    let is_chequered = rng.bool();
    let longest = if is_chequered { 2 } else { Rules::HARD.moves() }.min(side - 1);
    let rungs = rng.usize(1..=longest).max(rng.usize(1..=longest)) as u32;
    let low = rng.u32(2 * u32::from(is_chequered)..=MAX_EXPONENT + 1 - rungs);
    let mut tiles: Vec<u32> = [low].into_iter().chain(low..low + rungs).map(|it| 1 << it).collect();
    while tiles.len() < side {
        tiles.insert(rng.usize(..=tiles.len()), 0);
    }
    let mut board = Board::from_fn(side, |(row, it)| u32::from(is_chequered) << ((row + it) % 2));
    let any_line = rng.usize(..side);
    let line = if is_chequered { pick(rng, &[0, side - 1, side - 1, any_line]) } else { any_line };
    for (cell, tile) in line_cells(side, line, pick(rng, &Direction::ALL)).zip(tiles) {
        board[cell] = tile;
    }
    if rng.u8(..4) == 0 {
        board.cells[rng.usize(..side * side)] = 1 << rng.u32(..low + rungs);
    }
    board
}

/// Equal tiles, about as many as a power of two: where a count or a sum outgrows its bits.
fn heap(rng: &mut Rng, side: usize) -> Board {
    let most = (side * side).ilog2();
    let count = (1_usize << rng.u32(most.saturating_sub(1)..=most)) + pick(rng, &[0, 0, 1, 2, 3]);
    let (count, tile) = (count - pick(rng, &[0, 0, 1]), 1 << rng.u32(..=MAX_EXPONENT));
    let mut board =
        Board::from_fn(side, |(row, it)| if row * side + it < count { tile } else { 0 });
    if rng.bool() {
        rng.shuffle(&mut board.cells);
    }
    board
}
