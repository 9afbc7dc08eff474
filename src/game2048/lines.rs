//! Lines and move sequences, for generators, proofs and explanations. No engine uses this.

use twinboard_core::spec::extras::{hash_of, watched};

use super::board::{Board, Rules};
use super::engines::{Engine, Packed};
use crate::grid::direction::Direction;
use crate::grid::symmetry::Symmetry;

/// The cells of one row or column, starting at the wall that `direction` pushes towards.
pub(crate) fn line_cells(
    side: usize,
    line: usize,
    direction: Direction,
) -> impl Iterator<Item = (usize, usize)> {
    (0..side).map(move |step| match direction {
        Direction::Left => (line, step),
        Direction::Right => (line, side - 1 - step),
        Direction::Up => (step, line),
        Direction::Down => (side - 1 - step, line),
    })
}

pub(crate) fn play(board: &Board, moves: &[Direction]) -> Board {
    let engine = Packed::default();
    let slide =
        |board: Board, &way| watched(engine.name(), &board, 0, || engine.slide(&board, way));
    moves.iter().fold(board.clone(), slide)
}

/// The cells that a search of every sequence goes over.
pub(crate) fn search_cost(board: &Board, moves: usize) -> u64 {
    (4 << (2 * moves)) / 3 * board.cells.len() as u64
}

/// The fast engine goes no deeper than the hard puzzle does.
pub(crate) fn best_within(board: &Board, moves: usize) -> u32 {
    let after = |way| best_within(&play(board, &[way]), moves - 1);
    match moves <= Rules::HARD.moves() {
        true => {
            let (engine, cost) = (Packed::default(), search_cost(board, moves));
            watched(engine.name(), board, cost, || engine.solve(board, Rules { moves }))
        }
        false => Direction::ALL.map(after).into_iter().fold(0, u32::max),
    }
}

/// A shortest sequence that reaches the best tile. `best` gives that tile for a state and a
/// number of moves.
pub(crate) fn shortest_winner(
    board: &Board,
    moves: usize,
    slide: impl Fn(&Board, Direction) -> Board,
    best: impl Fn(&Board, usize) -> u32,
) -> Vec<Direction> {
    const READING_ORDER: [Direction; 4] =
        [Direction::Left, Direction::Up, Direction::Right, Direction::Down];
    let target = best(board, moves);
    let needed = (0..moves).find(|&fewer| best(board, fewer) == target).unwrap_or(moves);
    let mut state = board.clone();
    let choose = |left: usize| {
        let mut options =
            READING_ORDER.into_iter().map(|direction| (direction, slide(&state, direction)));
        let (direction, next) = options.find(|(_, next)| best(next, left) == target)?;
        state = next;
        Some(direction)
    };
    (0..needed).rev().map_while(choose).collect()
}

/// A shortest winning sequence. Unlike the one that is shown, it favours no direction.
pub(crate) fn any_winner(rules: Rules, board: &Board) -> Vec<Direction> {
    let pose = Symmetry::nth(hash_of(board) as u8);
    let slide = |board: &Board, direction| play(board, &[pose.direction(direction)]);
    let moves = shortest_winner(board, rules.moves(), slide, best_within);
    moves.into_iter().map(|direction| pose.direction(direction)).collect()
}

/// How many sequences of exactly `moves` moves reach `target`, counting no further than `cap`.
pub(crate) fn count_winners(board: &Board, moves: usize, target: u32, cap: usize) -> usize {
    if board.largest() >= target {
        return cap.min(1 << (2 * moves));
    }
    if best_within(board, moves) < target {
        return 0;
    }
    Direction::ALL.into_iter().fold(0, |found, direction| match cap - found {
        0 => found,
        room => found + count_winners(&play(board, &[direction]), moves - 1, target, room),
    })
}

/// The cells and the tiles that a slide made by merging, read off the two boards. After a wrong
/// slide whose lines do not add up in order, only tiles that are new to their line count.
pub(crate) fn merges(before: &Board, after: &Board, direction: Direction) -> Vec<(usize, u32)> {
    let mut merges = Vec::new();
    for line in 0..before.side {
        let cells = || line_cells(before.side, line, direction);
        let old = || cells().map(|cell| before[cell]).filter(|&tile| tile > 0);
        let mut sources = old();
        for (row, column) in cells().filter(|&cell| after[cell] > 0) {
            let (tile, mut sum, mut taken) = (after[(row, column)], 0, 0);
            while sum < tile
                && let Some(source) = sources.next()
            {
                (sum, taken) = (sum + source, taken + 1);
            }
            let is_merge = (taken > 1 && sum == tile) || old().all(|other| other != tile);
            merges.extend(is_merge.then_some((row * before.side + column, tile)));
        }
    }
    merges.sort_unstable();
    merges
}
