//! Chooses a recipe for each board.

use twinboard_core::spec::Range;
use twinboard_core::spec::extras::{Rng, Wanted, pick, pick_size};

use super::mixes::{Exponents, STATEMENT};
use super::{chain, edges, full_line, mixes, quiet};
use crate::game2048::board::{Board, MAX_EXPONENT, Rules};
use crate::game2048::lines::best_within;
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;

pub(crate) fn board(rules: Rules, rng: &mut Rng, wanted: Wanted) -> Board {
    let range = wanted.range;
    let exponents = match range {
        Range::Harness if rng.bool() => 0..=MAX_EXPONENT,
        _ => STATEMENT,
    };
    let side = wanted.side.unwrap_or_else(|| match rng.u8(..40) {
        0 => 1,
        1 | 2 => 2,
        // Ten moves on a large board cost a thousand times as much as five.
        8.. if rules == Rules::HARD => rng.usize(3..=6),
        // A program shows only its answer, and that hides most on the largest boards.
        3..8 if rules == Rules::EASY && range == Range::Statement => {
            rng.usize(15..=22).min(MAX_SIDE)
        }
        _ => pick_size(rng, 3, MAX_SIDE),
    });
    if range == Range::Harness && rng.u8(..6) == 0 {
        let side = wanted.side.unwrap_or_else(|| rng.usize(side..2 * MAX_SIDE).min(MAX_SIDE));
        return edges::board(rng, side);
    }
    let plan: Vec<Direction> = (0..rules.moves()).map(|_| pick(rng, &Direction::ALL)).collect();
    // The lockstep sees every board, so the harness range needs none of the costly recipes.
    let recipes = if range == Range::Statement { 50 } else { 20 };
    let mut board = match rng.u8(..recipes) {
        0..=4 | 14 => mixes::swarm(rng, side, &exponents),
        5..=7 => {
            let tiles = rng.usize(2..=4 * rules.moves()).min(side * side);
            scattered(rng, side, tiles, &exponents)
        }
        8 => mixes::runs(rng, side, &exponents),
        9 => mixes::nothing_merges(rng, side, &exponents),
        10 => {
            let edge = pick(rng, &Direction::ALL);
            mixes::one_pair_on_edge(rng, side, edge, &exponents)
        }
        11 => mixes::crowded(rng, side, *exponents.end()),
        15 | 20 | 21 if rules == Rules::EASY => {
            // Buffers are sized for the largest board, so that is where they overflow.
            let side = wanted.side.unwrap_or(pick(rng, &[side, MAX_SIDE]));
            let found = (0..20).find_map(|_| full_line::attempt(rng, side, plan[0], &exponents));
            found.map_or_else(|| chain::following(rng, side, &plan, &exponents), |line| line.board)
        }
        22 if (3..=6).contains(&side) => {
            let moves = rng.usize(3..=rules.moves());
            quiet::first_merge_on(rng, side, moves, 60)
        }
        22..28 if rules == Rules::EASY || side <= 6 => {
            chain::one_move_short(rng, side, &plan, &exponents)
        }
        28.. if rules == Rules::EASY => chain::narrowed(rng, side, &plan, &exponents, 25),
        28.. if side <= 5 => chain::narrowed(rng, side, &plan, &exponents, 8),
        _ => chain::following(rng, side, &plan, &exponents),
    };
    if range == Range::Statement && board.largest() == 0 {
        board[(rng.usize(..side), rng.usize(..side))] = 1 << rng.u32(STATEMENT);
    }
    board
}

/// A board with at most `tiles` tiles of a few close values. Where it can, it takes one whose
/// best tile needs four or five moves: on the others too many sequences tie.
pub(crate) fn scattered(rng: &mut Rng, side: usize, tiles: usize, exponents: &Exponents) -> Board {
    let moves_too_few = pick(rng, &[3, 4, 4]);
    let mut board = Board::empty(side);
    for _ in 0..if side > 2 && tiles > 4 { 20 } else { 1 } {
        board = match rng.u8(..4) {
            0 => mixes::few_values(rng, side, tiles, exponents),
            spare => mixes::ladder(
                rng,
                side,
                tiles,
                usize::from(spare % 3 > 0).min(tiles - 1),
                exponents,
            ),
        };
        if best_within(&board, moves_too_few) < best_within(&board, 5) {
            break;
        }
    }
    board
}
