//! Ways to make a board simpler.

use std::collections::BTreeSet;

use twinboard_core::spec::extras::{Pass, rng_at};

use super::aimed::scattered;
use super::answer;
use super::mixes::STATEMENT;
use crate::game2048::board::{Board, Rules};
use crate::game2048::lines::{best_within, play};
use crate::grid::direction::Direction;
use crate::grid::symmetry::Symmetry;

/// Few moves to read first, then low tiles, then tiles near the top left. A tile of 1 counts
/// as worst, because the statement does not allow it.
pub(crate) fn complexity(rules: Rules, board: &Board) -> u64 {
    let cost = |(cell, &tile): (usize, &u32)| match tile {
        0 => 0,
        1 => 1 << 50,
        _ => (u64::from(tile.ilog2()) << 20) + cell as u64,
    };
    // Moves are counted only on a board that is small enough to be read.
    let best = (board.side <= 6).then(|| best_within(board, rules.moves()));
    let moves =
        best.and_then(|best| (0..rules.moves()).find(|&moves| best_within(board, moves) == best));
    ((moves.unwrap_or(rules.moves()) as u64) << 40)
        + board.cells.iter().enumerate().map(cost).sum::<u64>()
}

pub(crate) fn passes(rules: Rules) -> [Pass<Board>; 6] {
    [
        Pass::edit("play a move", |board| Direction::ALL.map(|way| play(&board, &[way]))),
        Pass::edit("start at two", |board: Board| {
            let smallest = board.tiles().min().unwrap_or(2);
            [board.map_tiles(|tile| tile / smallest * 2)]
        }),
        Pass::edit("lower values", |board: Board| {
            let values = board.tiles().collect::<BTreeSet<_>>().into_iter();
            values
                .map(move |from| board.map_tiles(|tile| if tile < from { tile } else { tile / 2 }))
        }),
        Pass::edit("turn", |board: Board| {
            Symmetry::others().map(move |way| board.transformed(way))
        }),
        Pass::search("same answer", move |board| same_answer(rules, &board)),
        Pass::search("small boards", move |board| small_boards(rules, &board)),
    ]
}

/// A failure may need nothing but a large answer.
fn same_answer(rules: Rules, board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (wanted, mut rng) = (best_within(board, rules.moves()), rng_at(0, board.side as u64));
    (1..board.side.min(9)).filter_map(move |side| {
        answer::try_for_answer(rules, &mut rng, Some(side), wanted.into()).ok()
    })
}

/// Edits seldom reach the smallest failing board, since every tile of a chain depends on the
/// others. Small boards are few, so drawing fresh ones works better.
fn small_boards(rules: Rules, board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (side, items) = (board.side, board.tiles().count());
    let mut rng = rng_at(side as u64, items as u64);
    // A light sweep comes first, since a slow program gets only the start of this list.
    let sweep = move |share: usize| {
        let sizes =
            (1..=5).flat_map(|side| (1..=16.min(side * side)).map(move |tiles| (side, tiles)));
        let smaller = sizes.take_while(move |&size| size < (side, items));
        smaller.flat_map(move |size| std::iter::repeat_n(size, draws_for(size).div_ceil(share)))
    };
    sweep(60)
        .chain(sweep(if rules == Rules::EASY { 1 } else { 20 }))
        .map(move |(side, tiles)| scattered(&mut rng, side, tiles, &STATEMENT))
}

/// The rarest witnesses at N=3 are about one in several hundred of the boards drawn.
fn draws_for(size: (usize, usize)) -> usize {
    match size {
        (3, 3 | 4) => 500,
        (..=2, _) | (_, ..=3) => 100,
        (3, _) => 2500,
        _ => 200,
    }
}
