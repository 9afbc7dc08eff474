//! Boards that are drawn in one go, without playing them.

use std::ops::RangeInclusive;

use twinboard_core::spec::extras::{Rng, pick, swarm_urn};

use crate::game2048::board::{Board, STATEMENT_EXPONENT};
use crate::game2048::lines::line_cells;
use crate::grid::direction::Direction;
use crate::grid::layout;
use crate::grid::layout::MAX_SIDE;

/// The powers of two that starting tiles may have.
pub(crate) type Exponents = RangeInclusive<u32>;

pub(crate) const STATEMENT: Exponents = 1..=STATEMENT_EXPONENT;

/// A few neighbouring values: with many, tiles seldom meet their equals.
fn close_tiles(rng: &mut Rng, exponents: &Exponents) -> Vec<u32> {
    let span = pick(rng, &[1, 2, 2, 3, 3, 4, 5, 9]);
    let low = rng.u32(*exponents.start()..=exponents.end() - span);
    (low..=low + span).map(|exponent| 1 << exponent).collect()
}

pub(crate) fn swarm(rng: &mut Rng, side: usize, exponents: &Exponents) -> Board {
    let tiles = close_tiles(rng, exponents);
    let urn = swarm_urn(rng, &tiles);
    let percent_filled = pick(rng, &[5, 15, 30, 50, 70, 90, 100, 100]);
    Board::from_fn(side, |_| if rng.u8(..100) < percent_filled { pick(rng, &urn) } else { 0 })
}

fn scatter(rng: &mut Rng, side: usize, exponents: Vec<u32>) -> Board {
    let mut board = Board::empty(side);
    for (cell, exponent) in board.cells.iter_mut().zip(exponents) {
        *cell = 1 << exponent;
    }
    rng.shuffle(&mut board.cells);
    board
}

pub(crate) fn few_values(rng: &mut Rng, side: usize, tiles: usize, exponents: &Exponents) -> Board {
    let values = close_tiles(rng, exponents);
    let exponents = (0..tiles).map(|_| pick(rng, &values).ilog2()).collect();
    scatter(rng, side, exponents)
}

/// Tiles that add up to one power of two, so that the best answer needs every one of them, but
/// for `spares` small ones that get in the way.
pub(crate) fn ladder(
    rng: &mut Rng,
    side: usize,
    tiles: usize,
    spares: usize,
    exponents: &Exponents,
) -> Board {
    let (low, high) = (*exponents.start(), *exponents.end());
    let mut parts = vec![high];
    let style = rng.u8(..3);
    for _ in 1..tiles - spares {
        // The parts are in falling order: splitting the first evens them, the last makes a ladder.
        let index = match style {
            0 if rng.bool() => 0,
            1 if rng.bool() => parts.len() - 1,
            _ => rng.usize(..parts.len()),
        };
        if parts[index] > low {
            parts[index] -= 1;
            parts.push(parts[index]);
            parts.sort_unstable_by(|a, b| b.cmp(a));
        }
    }
    let smallest = parts[parts.len() - 1];
    for _ in 0..spares {
        parts.push((smallest + pick(rng, &[0, 0, 1, 1, 2])).saturating_sub(1).clamp(low, high));
    }
    let slack = parts.iter().map(|part| part - low).min().unwrap_or(0);
    let lowered = rng.u32(0..=slack);
    scatter(rng, side, parts.into_iter().map(|part| part - lowered).collect())
}

/// One to three lines filled with runs of equal tiles, for many merges in one slide.
pub(crate) fn runs(rng: &mut Rng, side: usize, exponents: &Exponents) -> Board {
    let tiles = close_tiles(rng, exponents);
    let direction = pick(rng, &Direction::ALL);
    let longest = pick(rng, &[2, 3, 4, 8, MAX_SIDE, 4 * MAX_SIDE]);
    let mut board = Board::empty(side);
    for _ in 0..rng.usize(1..=3) {
        let (mut tile, mut left) = (0, 0);
        for cell in line_cells(side, rng.usize(..side), direction) {
            if left == 0 {
                (tile, left) = (pick(rng, &tiles), rng.usize(2..=longest));
            }
            board[cell] = tile;
            left -= 1;
        }
    }
    board
}

/// A full board on which no tile touches its equal.
fn stuck(rng: &mut Rng, side: usize, exponents: &Exponents) -> Board {
    let mut board = Board::empty(side);
    for (row, column) in layout::cells(side) {
        let above = row.checked_sub(1).map(|row| board[(row, column)]);
        let beside = column.checked_sub(1).map(|column| board[(row, column)]);
        while [Some(0), above, beside].contains(&Some(board[(row, column)])) {
            board[(row, column)] = 1 << rng.u32(exponents.clone());
        }
    }
    board
}

/// Either a stuck board, or a loose one whose tiles all differ.
pub(crate) fn nothing_merges(rng: &mut Rng, side: usize, exponents: &Exponents) -> Board {
    if rng.bool() {
        return stuck(rng, side, exponents);
    }
    let distinct = exponents.clone().filter(|_| rng.bool()).collect();
    scatter(rng, side, distinct)
}

/// Small tiles everywhere, and the only two large ones in the line along the wall `edge`.
pub(crate) fn one_pair_on_edge(
    rng: &mut Rng,
    side: usize,
    edge: Direction,
    exponents: &Exponents,
) -> Board {
    let (low, high) = (*exponents.start(), *exponents.end());
    let mut board = stuck(rng, side, &(low..=low + 3));
    if side > 1 {
        let anywhere = rng.usize(..side - 1);
        let first = pick(rng, &[0, side - 2, anywhere]);
        for line in [first, first + 1] {
            for cell in line_cells(side, line, edge).take(1) {
                board[cell] = 1 << high;
            }
        }
    }
    board
}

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
