//! Boards with a given answer.

use fastrand::Rng;

use super::{STATEMENT, aimed, mixes};
use crate::puzzle::{Answer, Range, Shape};
use crate::puzzles::game2048::board::{Board, Rules, STATEMENT_EXPONENT};
use crate::puzzles::game2048::lines::best_within;
use crate::puzzles::game2048::text::breach;
use crate::puzzles::layout::MAX_SIDE;
use crate::puzzles::{pick, pick_size};

const ATTEMPTS: usize = 3000;

/// A rectangle crowded with the largest tile: the only way to the highest answers.
pub(super) fn crowded(rng: &mut Rng, side: usize, exponent: u32) -> Board {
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

pub(crate) fn with_answer(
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
            _ if wanted <= 4 => mixes::ladder(rng, side, wanted as usize / 2, &STATEMENT),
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
    (0..ATTEMPTS)
        .find_map(attempt)
        .ok_or_else(|| format!("none of {ATTEMPTS} boards had it; try a larger --size"))
}
