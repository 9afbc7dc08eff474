//! Boards whose best play begins with a long run of moves that merge nothing.

use twinboard_core::spec::extras::{Rng, climb, pick};

use crate::game2048::board::Board;
use crate::game2048::lines::best_within;

/// Hill-climbs over up to `tries` boards towards one whose first merge needs `moves` moves. Only its
/// two largest tiles are equal, and the others stand in their way.
pub(crate) fn first_merge_on(rng: &mut Rng, side: usize, moves: usize, tries: usize) -> Board {
    let (top, mut start) = (pick(rng, &[128, 1024, 1024]), Board::empty(side));
    let others = (1..).map(|halvings| top >> halvings).take_while(|&tile| tile > 1);
    let count = rng.usize(4..=11).min(side * side - 1);
    start
        .cells
        .iter_mut()
        .zip([top, top].into_iter().chain(others).take(count))
        .for_each(|(cell, tile)| *cell = tile);
    rng.shuffle(&mut start.cells);
    let next = |best: Option<&Board>| {
        let mut board = best.unwrap_or(&start).clone();
        for _ in 0..rng.usize(1..=2) {
            board.cells.swap(rng.usize(..side * side), rng.usize(..side * side));
        }
        board
    };
    let needed = |board: &Board| (1..=moves).find(|&made| best_within(board, made) > top);
    climb(tries, moves, next, needed).unwrap_or(start)
}
