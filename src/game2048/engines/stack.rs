//! The `stack` reference engine: a tile waits on a stack until the next one merges or flushes it.

use crate::game2048::Engine;
use crate::game2048::board::{Board, Rules, Tile};
use crate::grid::direction::Direction;

/// The reference engine that holds the waiting tile on a stack.
#[derive(Debug, Clone, Copy)]
pub struct Stack;

impl Engine for Stack {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        slide_lines(board, direction, slide_line)
    }

    /// A search of its own, so that a mutant in the default one would show.
    fn solve(&self, board: &Board, rules: Rules) -> u32 {
        let mut best = 0;
        let mut pending = vec![(board.clone(), 0)];
        while let Some((board, made)) = pending.pop() {
            best = best.max(board.largest());
            if made < rules.moves() {
                for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left]
                {
                    pending.push((self.slide(&board, direction), made + 1));
                }
            }
        }
        best
    }
}

/// The tiles of `line` after a slide towards index 0, nearest the wall first.
pub(crate) fn slide_line<T: Tile>(line: &[T]) -> Vec<T> {
    let mut settled = Vec::with_capacity(line.len());
    let mut waiting: Vec<T> = Vec::new();
    for &tile in line.iter().filter(|tile| !tile.is_empty()) {
        match waiting.pop() {
            Some(held) if held.equals(tile) => settled.push(held.doubled()),
            Some(held) => {
                settled.push(held);
                waiting.push(tile);
            }
            None => waiting.push(tile),
        }
    }
    settled.append(&mut waiting);
    settled
}

/// Applies `routine` to every row or column, reversed where the wall is at the far end.
pub(crate) fn slide_lines(
    board: &Board,
    direction: Direction,
    mut routine: impl FnMut(&[u32]) -> Vec<u32>,
) -> Board {
    let along_rows = matches!(direction, Direction::Left | Direction::Right);
    let mut walk: Vec<usize> = (0..board.side).collect();
    if matches!(direction, Direction::Right | Direction::Down) {
        walk.reverse();
    }
    let mut result = Board::empty(board.side);
    let mut tiles = vec![0; board.side];
    for line in 0..board.side {
        let cells = walk.iter().map(|&step| if along_rows { (line, step) } else { (step, line) });
        tiles.iter_mut().zip(cells.clone()).for_each(|(tile, cell)| *tile = board[cell]);
        for (cell, tile) in cells.zip(routine(&tiles)) {
            result[cell] = tile;
        }
    }
    result
}
