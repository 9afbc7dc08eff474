//! The suite's boards at the boundaries of the statement.

use twinboard_core::spec::extras::{Boundary, Rng, pick};

use super::answer::with_answer;
use super::full_line::FullLine;
use super::mixes::STATEMENT;
use super::{chain, full_line, mixes};
use crate::game2048::board::{Board, Rules};
use crate::game2048::lines::{best_within, line_cells};
use crate::grid::direction::Direction;
use crate::grid::direction::Direction::{Left, Up};
use crate::grid::layout::MAX_SIDE;

pub(crate) fn boards(rules: Rules, rng: &mut Rng) -> Vec<Boundary<Board>> {
    // Many values and no gaps leave a pruned search the least to cut.
    let costliest = Board::from_fn(MAX_SIDE, |_| 2 << rng.u32(..6));
    let mut cases = vec![("full-n20".to_owned(), costliest)];
    for exponent in 1..=18 {
        let of_side = |side| with_answer(rules, rng, Some(side), 1 << exponent).ok();
        let board = [3, 4, 8, 12, 16, MAX_SIDE].into_iter().find_map(of_side);
        cases.extend(board.map(|board| (format!("answer-{}", 1 << exponent), board)));
    }
    for side in [1, 2, 3, MAX_SIDE] {
        cases.push((format!("all-1024-n{side}"), Board::from_fn(side, |_| 1024)));
        let mut lone = Board::empty(side);
        lone[(side - 1, side - 1)] = 8;
        cases.push((format!("one-tile-n{side}"), lone));
    }
    for side in [2, 3, 4] {
        let mut boards = std::iter::repeat_with(|| mixes::nothing_merges(rng, side, &STATEMENT));
        let full = boards.find(|board| board.tiles().count() == side * side);
        cases.extend(full.map(|board| (format!("stuck-n{side}"), board)));
    }
    for edge in Direction::ALL {
        let board = mixes::one_pair_on_edge(rng, MAX_SIDE, edge, &STATEMENT);
        cases.push((format!("deciding-pair-{edge}-edge"), board));
    }
    for (name, direction) in [("row", Left), ("column", Up)] {
        let line = |tile_at: &dyn Fn(usize) -> u32| {
            let mut board = Board::empty(MAX_SIDE);
            for (step, cell) in line_cells(MAX_SIDE, MAX_SIDE - 1, direction).enumerate() {
                board[cell] = tile_at(step);
            }
            board
        };
        cases.push((format!("ten-pairs-in-last-{name}"), line(&|step| 2 << (step / 2))));
        let far_apart = line(&|step| if step % (MAX_SIDE - 1) == 0 { 256 } else { 0 });
        cases.push((format!("pair-far-apart-in-last-{name}"), far_apart));
    }
    // Mutants are too slow to try on large ten-move boards, so the cover chooses none of those.
    for side in
        [7, 8, 9, 10, 11, 13, 16, 17, 19, MAX_SIDE].into_iter().filter(|_| rules == Rules::HARD)
    {
        let mut boards = std::iter::repeat_with(|| {
            let plan: Vec<Direction> =
                (0..rules.moves()).map(|_| pick(rng, &Direction::ALL)).collect();
            chain::following(rng, side, &plan, &STATEMENT)
        });
        let tight = |board: &Board| {
            best_within(board, rules.moves()) > best_within(board, rules.moves() - 1)
        };
        cases.extend(boards.find(tight).map(|board| (format!("every-move-counts-n{side}"), board)));
    }
    if rules == Rules::EASY {
        // These tell apart the searches that go too deep.
        for moves in rules.moves() + 2..=Rules::HARD.moves() + 1 {
            let boards = std::iter::repeat_with(|| {
                let plan: Vec<Direction> = (0..moves).map(|_| pick(rng, &Direction::ALL)).collect();
                let side = pick(rng, &[3, 3, 3, 4]);
                chain::following(rng, side, &plan, &STATEMENT)
            });
            let tight = boards
                .take(100_000)
                .filter(|board| best_within(board, moves) > best_within(board, moves - 1));
            let board = tight.min_by_key(|board| (board.side, board.tiles().count()));
            cases.extend(board.map(|board| (format!("would-need-{moves}-moves"), board)));
        }
        for first in Direction::ALL {
            // As sparse as can be found: a slow program leaves no time to shrink it.
            let found =
                (0..3000).filter_map(|_| full_line::attempt(rng, MAX_SIDE, first, &STATEMENT));
            let board = found.map(FullLine::thinned).min_by_key(|board| board.tiles().count());
            cases.extend(board.map(|board| (format!("end-of-full-line-{first}"), board)));
        }
    }
    cases.into_iter().map(|(name, board)| Boundary::named(name, board)).collect()
}
