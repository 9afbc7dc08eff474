//! Boards with a given answer.

use twinboard_core::Cases;
use twinboard_core::spec::extras::{Rng, Wanted, climb, pick, pick_size};
use twinboard_core::spec::{Answer, Range};

use super::mixes::{STATEMENT, crowded};
use super::{aimed, mixes};
use crate::game2048::board::{Board, Rules, STATEMENT_EXPONENT};
use crate::game2048::lines::{best_within, play};
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;

const ATTEMPTS: usize = 600;
const CLIMBS: usize = 60;
const CLIMB_STEPS: usize = 4000;

pub(crate) fn with_answer(
    rules: Rules,
    rng: &mut Rng,
    side: Option<usize>,
    answer: Answer,
) -> Result<Board, String> {
    const ROUNDS: usize = 10;
    let first = try_for_answer(rules, rng, side, answer);
    (1..ROUNDS).fold(first, |found, _| found.or_else(|_| try_for_answer(rules, rng, side, answer)))
}

/// One round of `with_answer`, which takes a fraction of a second.
pub(crate) fn try_for_answer(
    rules: Rules,
    rng: &mut Rng,
    side: Option<usize>,
    answer: Answer,
) -> Result<Board, String> {
    let ceiling =
        |side: usize| 1 << (STATEMENT_EXPONENT + (side * side).ilog2().min(rules.moves() as u32));
    let largest_side = side.unwrap_or(MAX_SIDE);
    let most: u32 = ceiling(largest_side);
    let wanted = (u32::try_from(answer).ok())
        .filter(|tile| tile.is_power_of_two() && (2..=most).contains(tile))
        .ok_or_else(|| {
            format!("up to N={largest_side} an answer is a power of two from 2 to {most}")
        })?;
    let smallest_side = (1..=MAX_SIDE).find(|&side| ceiling(side) >= wanted).unwrap_or(MAX_SIDE);
    let attempt = |index: usize| {
        let side = side.unwrap_or_else(|| pick_size(rng, smallest_side.max(3), MAX_SIDE));
        let board = match index % 4 {
            _ if wanted <= 4 => mixes::ladder(rng, side, wanted as usize / 2, 0, &STATEMENT),
            0 | 1 if wanted < 1 << 14 => {
                aimed::board(rules, rng, Wanted::any(Range::Statement).side(side))
            }
            _ => crowded(rng, side, STATEMENT_EXPONENT),
        };
        // Scaling every tile scales the answer; tiles that get too small are dropped.
        let reached = u64::from(best_within(&board, rules.moves()));
        let scaled =
            board.map_tiles(|tile| (u64::from(tile) * u64::from(wanted) / reached) as u32 & !1);
        let fits =
            Cases::new(rules).contains(&scaled) && best_within(&scaled, rules.moves()) == wanted;
        fits.then_some(scaled)
    };
    let drawn = (0..ATTEMPTS).find_map(attempt);
    let found =
        drawn.or_else(|| (0..CLIMBS).find_map(|_| gather(rules, rng, largest_side, wanted)));
    found.ok_or_else(|| "the search gave up; try a larger --size".to_owned())
}

/// The highest answers on a small board need lesser tiles in just the right places. This edits
/// a board, and keeps the edits under which one random plan gathers no less.
fn gather(rules: Rules, rng: &mut Rng, side: usize, wanted: u32) -> Option<Board> {
    let plan: Vec<Direction> = (0..rules.moves()).map(|_| pick(rng, &Direction::ALL)).collect();
    let gathered =
        |board: &Board| Some(play(board, &plan).tiles().map(|it| u64::from(it).pow(2)).sum());
    let next = |best: Option<&Board>| {
        let mut edited = best.cloned().unwrap_or_else(|| crowded(rng, side, STATEMENT_EXPONENT));
        for _ in 0..rng.usize(1..=3) {
            edited.cells[rng.usize(..side * side)] = pick(rng, &[0, 2, 4, 512, 1024, 1024, 1024]);
        }
        edited
    };
    let board = climb(CLIMB_STEPS, u64::MAX, next, gathered)?;
    (best_within(&board, rules.moves()) == wanted).then_some(board)
}
