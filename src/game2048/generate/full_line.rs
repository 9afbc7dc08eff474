//! Boards that are decided at the far end of a full line.
//!
//! A buffer or a loop that is one too short goes wrong only there, and often in one direction
//! only. The opposite move merges the same pair, so the later moves have to rule that one out.

use twinboard_core::spec::extras::{Rng, pick};

use super::chain;
use super::mixes::Exponents;
use crate::game2048::board::{Board, Rules};
use crate::game2048::lines::{best_within, line_cells, play};
use crate::grid::direction::Direction;

/// A board whose five-move answer needs `first` to merge the last two tiles of a full line.
pub(crate) struct FullLine {
    pub(crate) board: Board,
    first: Direction,
    /// Its cells, from the wall that `first` pushes towards.
    line: Vec<usize>,
}

/// Draws one board, and keeps it if it is decided there.
pub(crate) fn attempt(
    rng: &mut Rng,
    side: usize,
    first: Direction,
    exponents: &Exponents,
) -> Option<FullLine> {
    let anywhere = rng.usize(..side);
    let line: Vec<usize> = line_cells(side, pick(rng, &[side - 1, anywhere]), first)
        .map(|(row, column)| row * side + column)
        .collect();
    let percent_filled = pick(rng, &[20, 60, 100]);
    let is_filled: Vec<bool> = (0..side * side)
        .map(|cell| line.contains(&cell) || rng.u8(..100) < percent_filled)
        .collect();
    let plan: Vec<Direction> = [first]
        .into_iter()
        .chain((1..Rules::EASY.moves()).map(|_| pick(rng, &Direction::ALL)))
        .collect();
    let board = chain::around_hero(rng, side, line[side - 1], &is_filled, &plan, exponents);
    Some(FullLine { board, first, line }).filter(FullLine::decides)
}

impl FullLine {
    fn decides(&self) -> bool {
        let (board, first) = (&self.board, self.first);
        let Some(&[before_last, last]) = self.line.last_chunk() else {
            return false;
        };
        if board.cells[before_last] != board.cells[last] {
            return false;
        }
        let best_from = |moved: &Board| best_within(moved, Rules::EASY.moves() - 1);
        let best = best_from(&play(board, &[first]));
        // The first move as it comes out if the last tile is lost, or only fails to merge.
        let mut lost = board.clone();
        lost.cells[last] = 0;
        let lost = play(&lost, &[first]);
        let mut unmerged = lost.clone();
        let free = self.line.iter().find(|&&cell| lost.cells[cell] == 0).unwrap_or(&last);
        unmerged.cells[*free] = board.cells[last];
        let other_moves = Direction::ALL
            .into_iter()
            .filter(|&step| step != first)
            .map(|step| play(board, &[step]));
        [lost, unmerged].into_iter().chain(other_moves).all(|moved| best_from(&moved) < best)
    }

    /// The board without the tiles that it does not need.
    pub(crate) fn thinned(mut self) -> Board {
        for cell in 0..self.board.cells.len() {
            let tile = std::mem::take(&mut self.board.cells[cell]);
            if tile > 0 && (self.line.contains(&cell) || !self.decides()) {
                self.board.cells[cell] = tile;
            }
        }
        self.board
    }
}
