//! Runs the real search with every bound at its tightest, and checks each slide that it passes over.

use twinboard_core::spec::extras::watched;

use super::grid::{Grid, tile_of};
use super::kernel::Kernel;
use super::search::{Listener, best_above};
use crate::game2048::board::Board;
use crate::game2048::{Array, Engine, Stack};
use crate::grid::direction::Direction;

struct Auditor {
    slides_rows: bool,
    boards_left: u32,
    is_stopped: bool,
    false_claim: Option<String>,
}

/// The search is told that half of `tile` is reached, and must still find the tile.
pub(super) fn false_claim<K: Kernel>(
    kernel: K,
    board: &Board,
    moves: u8,
    tile: u32,
    boards: u32,
) -> Option<String> {
    let (slides_rows, known) = (K::SLIDES_ROWS, tile.ilog2() as u8);
    let mut auditor =
        Auditor { slides_rows, boards_left: boards, is_stopped: false, false_claim: None };
    let best = best_above(kernel, &Grid::pack(board), moves, known, &mut auditor);
    let is_cut_off = best <= known && !auditor.is_stopped;
    auditor.false_claim.or_else(|| {
        let reached = tile_of(best);
        is_cut_off.then(|| format!("with {moves} moves left, nothing beats {reached}"))
    })
}

impl Listener for Auditor {
    fn goes_on(&mut self) -> bool {
        self.is_stopped |= self.boards_left == 0;
        self.boards_left = self.boards_left.saturating_sub(1);
        !self.is_stopped
    }

    fn skips(&mut self, grid: &Grid, mirror: bool, same: &Grid) {
        let side =
            [grid.height, grid.width, same.height, same.width].into_iter().fold(1, usize::max);
        // Each line runs along a row, from the wall that the slide pushes towards.
        let unpack = |grid: &Grid, mirror: bool| {
            Board::from_fn(side, |(line, step)| {
                let step = if mirror { side - 1 - step } else { step };
                let (row, column) = if self.slides_rows { (line, step) } else { (step, line) };
                tile_of(grid.rows[row].0[column])
            })
        };
        let (before, claimed) = (unpack(grid, mirror), unpack(same, false));
        let refutes = |name: &str, engine: &dyn Engine| {
            watched(name, &before, 0, || engine.slide(&before, Direction::Left)) != claimed
        };
        // No lockstep has seen this board, so one reference's word is not enough.
        if refutes("array", &Array) && refutes("stack", &Stack) {
            let [before, claimed] = [before, claimed].map(|board| board.rows_text());
            let claim =
                format!("a move need not be tried, since\n{before}pushed left is\n{claimed}");
            self.false_claim.get_or_insert(claim);
        }
    }
}
