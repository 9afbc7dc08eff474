//! Boards with a given answer.

use fastrand::Rng;

use super::{STATEMENT, aimed, mixes};
use crate::harness::{Answer, Range, Shape};
use crate::puzzles::game2048::board::{Board, Rules, STATEMENT_EXPONENT};
use crate::puzzles::game2048::lines::{best_within, play};
use crate::puzzles::game2048::text::breach;
use crate::puzzles::layout::MAX_SIDE;
use crate::puzzles::{Direction, pick, pick_size};

const ATTEMPTS: usize = 600;
const CLIMBS: usize = 60;
const CLIMB_STEPS: usize = 4000;

/// A rectangle crowded with the largest tile: the only way to the highest answers.
pub(crate) fn crowded(rng: &mut Rng, side: usize, exponent: u32) -> Board {
    let span = |rng: &mut Rng| {
        let length = rng.usize(1..=side).max(rng.usize(1..=side));
        let start = rng.usize(..=side - length);
        start..start + length
    };
    let (rows, columns) = if rng.bool() { (span(rng), span(rng)) } else { (0..side, 0..side) };
    let percent = pick(rng, &[40, 70, 90, 97, 100]);
    let lesser = [0, 0, 1 << (exponent - 1), 1 << rng.u32(1..exponent)];
    let lesser = &lesser[..rng.usize(1..=lesser.len())];
    Board::from_fn(side, |(row, column)| {
        let inside = rows.contains(&row) && columns.contains(&column);
        if inside && rng.u8(..100) < percent { 1 << exponent } else { pick(rng, lesser) }
    })
}

#[cfg(any(test, feature = "cli"))]
pub(crate) fn with_answer(
    rules: Rules,
    rng: &mut Rng,
    shape: Shape,
    answer: Answer,
) -> Result<Board, String> {
    const ROUNDS: usize = 10;
    let first = try_for_answer(rules, rng, shape, answer);
    (1..ROUNDS).fold(first, |found, _| found.or_else(|_| try_for_answer(rules, rng, shape, answer)))
}

/// One round of `with_answer`, which takes a fraction of a second.
pub(crate) fn try_for_answer(
    rules: Rules,
    rng: &mut Rng,
    shape: Shape,
    answer: Answer,
) -> Result<Board, String> {
    let ceiling =
        |side: usize| 1 << (STATEMENT_EXPONENT + (side * side).ilog2().min(rules.moves() as u32));
    let largest_side = shape.side.unwrap_or(MAX_SIDE);
    let most: u32 = ceiling(largest_side);
    let wanted = (u32::try_from(answer).ok())
        .filter(|tile| tile.is_power_of_two() && (2..=most).contains(tile))
        .ok_or_else(|| {
            format!("up to N={largest_side} an answer is a power of two from 2 to {most}")
        })?;
    let smallest_side = (1..=MAX_SIDE).find(|&side| ceiling(side) >= wanted).unwrap_or(MAX_SIDE);
    let attempt = |index: usize| {
        let side = shape.side.unwrap_or_else(|| pick_size(rng, smallest_side.max(3), MAX_SIDE));
        let board = match index % 4 {
            _ if wanted <= 4 => mixes::ladder(rng, side, wanted as usize / 2, 0, &STATEMENT),
            0 | 1 if wanted < 1 << 14 => {
                aimed(rules, rng, Range::Statement, Shape { side: Some(side), ..shape })
            }
            _ => crowded(rng, side, STATEMENT_EXPONENT),
        };
        // Scaling every tile scales the answer; tiles that get too small are dropped.
        let reached = u64::from(best_within(&board, rules.moves()));
        let scaled =
            board.map_tiles(|tile| (u64::from(tile) * u64::from(wanted) / reached) as u32 & !1);
        let fits = breach(&scaled, Range::Statement).is_none()
            && best_within(&scaled, rules.moves()) == wanted;
        fits.then_some(scaled)
    };
    let drawn = (0..ATTEMPTS).find_map(attempt);
    let found = drawn.or_else(|| (0..CLIMBS).find_map(|_| climb(rules, rng, largest_side, wanted)));
    found.ok_or_else(|| "the search gave up; try a larger --size".to_owned())
}

/// The highest answers on a small board need lesser tiles in just the right places. This edits
/// a board, and keeps the edits under which one random plan gathers no less.
fn climb(rules: Rules, rng: &mut Rng, side: usize, wanted: u32) -> Option<Board> {
    let plan: Vec<Direction> = (0..rules.moves()).map(|_| pick(rng, &Direction::ALL)).collect();
    let gathered =
        |board: &Board| play(board, &plan).tiles().map(|tile| u64::from(tile).pow(2)).sum::<u64>();
    let mut board = crowded(rng, side, STATEMENT_EXPONENT);
    let mut most = gathered(&board);
    for _ in 0..CLIMB_STEPS {
        let mut edited = board.clone();
        for _ in 0..rng.usize(1..=3) {
            edited.cells[rng.usize(..side * side)] = pick(rng, &[0, 2, 4, 512, 1024, 1024, 1024]);
        }
        let score = gathered(&edited);
        if score >= most {
            (board, most) = (edited, score);
        }
    }
    (best_within(&board, rules.moves()) == wanted).then_some(board)
}
