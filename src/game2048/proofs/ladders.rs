//! The packed search's cuts, on every board where its bounds are exact.

use twinboard_core::spec::extras::Proof;

use crate::game2048::board::{Board, Rules};
use crate::game2048::lines::line_cells;
use crate::game2048::properties::audit;
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;

pub(super) fn proof() -> Proof {
    let check_side = |part: u64| {
        let (side, mut cases) = (part as usize + 2, 0);
        for rungs in 1..=Rules::HARD.moves().min(side - 1) {
            for (line, way) in (0..side).flat_map(|line| Direction::ALL.map(|way| (line, way))) {
                let mut board = Board::empty(side);
                for (cell, rung) in
                    line_cells(side, line, way).zip([1].into_iter().chain(1..=rungs))
                {
                    board[cell] = 1 << rung;
                }
                audit::cuts(&board).map_err(|found| format!("{board}{found}"))?;
                cases += 1;
            }
        }
        Ok(cases)
    };
    Proof {
        title: "no cut of the packed search rules out a ladder",
        covers: format!(
            "2 2 4 8 and so on, of every length up to ten merges, in every line and direction of every N up to {MAX_SIDE}, with each number of moves up to ten"
        ),
        assumes: "nothing; on other boards the cuts are audited by verify and the fuzzer, and not proved",
        parts: MAX_SIDE as u64 - 1,
        check_part: Box::new(check_side),
    }
}
