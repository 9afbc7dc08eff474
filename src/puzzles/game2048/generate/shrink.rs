//! Ways to make a board simpler.

use super::{STATEMENT, answer, scattered};
use crate::harness::{Pass, Shape, Shrink, Size, rng_at};
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::{Board, Rules};
use crate::puzzles::game2048::lines::{best_within, play};
use crate::puzzles::layout::{Crop, ever_smaller_groups};
use crate::puzzles::symmetry::Symmetry;

impl Shrink for Rules {
    type Case = Board;

    fn size(board: &Board) -> Size {
        Size { side: board.side, items: board.tiles().count() }
    }

    /// Few moves to read first, then low tiles, then tiles near the top left. A tile of 1 counts
    /// as worst, because the statement does not allow it.
    fn clutter(self, board: &Board) -> u64 {
        let cost = |(cell, &tile): (usize, &u32)| match tile {
            0 => 0,
            1 => 1 << 50,
            _ => (u64::from(tile.ilog2()) << 20) + cell as u64,
        };
        // Moves are counted only on a board that is small enough to be read.
        let best = (board.side <= 6).then(|| best_within(board, self.moves()));
        let moves = best
            .and_then(|best| (0..self.moves()).find(|&moves| best_within(board, moves) == best));
        ((moves.unwrap_or(self.moves()) as u64) << 40)
            + board.cells.iter().enumerate().map(cost).sum::<u64>()
    }

    fn passes(self) -> Vec<Pass<Board>> {
        vec![
            Pass::edit("drop a value", |board| {
                by_value(board, |tile, value| if tile == value { 0 } else { tile })
            }),
            Pass::edit("crop", |Board { side, cells }| {
                Crop::all(side).map(move |crop| Board {
                    side: crop.rows.len(),
                    cells: crop.apply(side, &cells),
                })
            }),
            Pass::edit("drop tiles", |board: Board| {
                ever_smaller_groups(filled(&board))
                    .map(move |group| edited(&board, group.into_iter().map(|cell| (cell, 0))))
            }),
            Pass::edit("play a move", |board| Direction::ALL.map(|way| play(&board, &[way]))),
            Pass::edit("start at two", |board: Board| {
                let smallest = board.tiles().min().unwrap_or(2);
                [board.map_tiles(|tile| tile / smallest * 2)]
            }),
            Pass::edit("lower values", |board| {
                by_value(board, |tile, value| if tile >= value { tile / 2 } else { tile })
            }),
            Pass::edit("lower a tile", |board: Board| {
                let cells = filled(&board).into_iter();
                cells.map(move |cell| edited(&board, [(cell, board.cells[cell] / 2)]))
            }),
            Pass::edit("turn", |board: Board| {
                Symmetry::all().map(move |way| board.transformed(way))
            }),
            Pass::edit("shift a tile", shifted),
            Pass::search("same answer", move |board| same_answer(self, &board)),
            Pass::search("small boards", move |board| small_boards(self, Self::size(&board))),
        ]
    }
}

fn filled(board: &Board) -> Vec<usize> {
    (0..board.cells.len()).filter(|&cell| board.cells[cell] != 0).collect()
}

fn edited(board: &Board, edits: impl IntoIterator<Item = (usize, u32)>) -> Board {
    let mut edited = board.clone();
    edits.into_iter().for_each(|(cell, tile)| edited.cells[cell] = tile);
    edited
}

/// One board for each value on this one, with `change` made to every tile.
fn by_value(board: Board, change: fn(u32, u32) -> u32) -> impl Iterator<Item = Board> {
    let values: std::collections::BTreeSet<u32> = board.tiles().collect();
    values.into_iter().map(move |value| board.map_tiles(|tile| change(tile, value)))
}

fn shifted(board: Board) -> impl Iterator<Item = Board> {
    let side = board.side;
    let nearer = move |cell: usize| {
        [cell.checked_sub(side), cell.checked_sub(1)].map(|to| Some((cell, to?)))
    };
    let mut hops: Vec<_> = filled(&board).into_iter().flat_map(nearer).flatten().collect();
    hops.retain(|&(_, to)| board.cells[to] == 0);
    hops.into_iter().map(move |(cell, to)| edited(&board, [(cell, 0), (to, board.cells[cell])]))
}

/// A failure may need nothing but a large answer.
fn same_answer(rules: Rules, board: &Board) -> impl Iterator<Item = Board> + use<> {
    let (wanted, mut rng) = (best_within(board, rules.moves()), rng_at(0, board.side as u64));
    (1..board.side.min(9)).filter_map(move |side| {
        let shape = Shape { side: Some(side), pieces: None };
        answer::try_for_answer(rules, &mut rng, shape, wanted.into()).ok()
    })
}

/// Edits seldom reach the smallest failing board, since every tile of a chain depends on the
/// others. Small boards are few, so drawing fresh ones works better.
fn small_boards(rules: Rules, Size { side, items }: Size) -> impl Iterator<Item = Board> {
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
        (..=2, _) | (_, ..=3) => 100,
        (3, 4) => 500,
        (3, _) => 2500,
        _ => 200,
    }
}
