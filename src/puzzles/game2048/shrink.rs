//! Ways to make a board simpler.

use fastrand::Rng;

use super::board::{Board, Rules};
use super::generate;
use super::lines::{best_within, play};
use crate::puzzle::Shape;
use crate::puzzles::Direction;
use crate::puzzles::layout::{Crop, ever_smaller_groups};
use crate::puzzles::symmetry::Symmetry;

/// Low tiles first, then tiles near the top left. A tile of 1 counts as high, because the
/// statement does not allow it.
pub(super) fn clutter(board: &Board) -> u64 {
    let cost = |(cell, &tile): (usize, &u32)| match tile {
        0 => 0,
        1 => 1 << 40,
        _ => (u64::from(tile.ilog2()) << 20) + cell as u64,
    };
    board.cells.iter().enumerate().map(cost).sum()
}

pub(super) fn steps(board: &Board) -> impl Iterator<Item = Board> {
    let side = board.side;
    let crops = Crop::all(side)
        .map(move |crop| Board { side: crop.rows.len(), cells: crop.apply(side, &board.cells) });
    let filled = move || (0..side * side).filter(|&cell| board.cells[cell] != 0);
    let edited = |edits: &[(usize, u32)]| {
        let mut edited = board.clone();
        for &(cell, tile) in edits {
            edited.cells[cell] = tile;
        }
        edited
    };
    let removals = ever_smaller_groups(filled().collect())
        .map(move |group| edited(&group.into_iter().map(|cell| (cell, 0)).collect::<Vec<_>>()));
    let later_states = Direction::ALL.into_iter().map(|direction| play(board, &[direction]));

    let mut values: Vec<u32> = board.tiles().collect();
    values.sort_unstable();
    values.dedup();
    let smallest = values.first().copied().unwrap_or(2);
    let starting_at_two = board.map_tiles(|tile| tile / smallest * 2);
    let without_value = (values.clone().into_iter())
        .map(|value| board.map_tiles(|tile| if tile == value { 0 } else { tile }));
    let lowered_together = (values.into_iter())
        .map(|value| board.map_tiles(|tile| if tile >= value { tile / 2 } else { tile }));
    let lowered_alone = filled().map(move |cell| edited(&[(cell, board.cells[cell] / 2)]));
    let shifted = filled().flat_map(move |cell| {
        let nearer = [cell.checked_sub(side), cell.checked_sub(1)].into_iter().flatten();
        let free = nearer.filter(|&target| board.cells[target] == 0);
        free.map(move |target| edited(&[(cell, 0), (target, board.cells[cell])]))
    });

    (without_value.chain(crops).chain(removals).chain(later_states))
        .chain([starting_at_two])
        .chain(lowered_together)
        .chain(lowered_alone)
        .chain(Symmetry::all().map(|symmetry| board.transformed(symmetry)))
        .chain(shifted)
}

/// Edits seldom reach the smallest failing board, since every tile of a chain depends on the
/// others. Small boards are few, so drawing fresh ones works better.
pub(super) fn lookalikes(rules: Rules, board: &Board, mut rng: Rng) -> impl Iterator<Item = Board> {
    let (side, tiles) = (board.side, board.tiles().count());
    let answer = best_within(board, rules.moves());
    // A failure may need nothing but a large answer.
    let same_answer: Vec<Board> = (1..side.min(9))
        .map(|side| Shape { side: Some(side), pieces: None })
        .filter_map(|shape| generate::try_for_answer(rules, &mut rng, shape, answer.into()).ok())
        .collect();
    // A light sweep comes first, since a slow program gets only the start of this list.
    let sweep = move |share: usize| {
        let sizes =
            (1..=5).flat_map(|side| (1..=16.min(side * side)).map(move |tiles| (side, tiles)));
        let smaller = sizes.take_while(move |&size| size < (side, tiles));
        smaller.flat_map(move |size| std::iter::repeat_n(size, draws_for(size).div_ceil(share)))
    };
    let fresh = sweep(60)
        .chain(sweep(if rules == Rules::EASY { 1 } else { 20 }))
        .map(move |(side, tiles)| generate::scattered(&mut rng, side, tiles, &generate::STATEMENT));
    same_answer.into_iter().chain(fresh)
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
