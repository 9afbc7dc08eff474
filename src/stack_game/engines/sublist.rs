//! The `sublist` reference engine: a list for each cell; a move splits off a tail and appends it.

use super::machine::Shows;
use crate::grid::direction::Direction;
use crate::stack_game::game::{Colour, Engine, Game, Piece, Rules};

type Cell = (usize, usize);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Entry {
    number: usize,
    direction: Direction,
}

/// The reference engine that keeps a list of pieces in each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sublist {
    /// The colours; its own list of pieces is empty.
    board: Game,
    rules: Rules,
    /// Row by row; each list runs from bottom to top.
    lists: Vec<Vec<Entry>>,
    cells: Vec<Cell>,
}

impl Sublist {
    /// The game before its first turn.
    pub fn new(game: &Game, rules: Rules) -> Self {
        let mut lists = vec![Vec::new(); game.side * game.side];
        let mut from_the_bottom = game.pieces.clone();
        from_the_bottom.sort_by_key(|piece| piece.level);
        for Piece { number, row, column, direction, .. } in from_the_bottom {
            lists[row * game.side + column].push(Entry { number, direction });
        }
        let cells = game.pieces.iter().map(Piece::cell).collect();
        Self { board: game.with_pieces([]), rules, lists, cells }
    }

    /// The turn on which the game ends, unless that is after `limit`.
    pub(crate) fn ending(&mut self, limit: u32) -> Option<u32> {
        for turn in 1..=limit {
            for piece in 0..self.cells.len() {
                if self.step(piece) {
                    return Some(turn);
                }
            }
        }
        None
    }

    fn list_of(&self, (row, column): Cell) -> usize {
        row * self.board.side + column
    }

    /// The piece as its cell's list has it. One that a mutant has lost is left out of the state.
    #[inline]
    fn find(&self, number: usize) -> Option<Piece> {
        let (row, column) = self.cells[number];
        let list = &self.lists[self.list_of((row, column))];
        let level = list.iter().position(|entry| entry.number == number)?;
        Some(Piece { number, row, column, level, direction: list[level].direction })
    }

    /// The next cell in `direction` and its colour, unless it is blue or off the board.
    fn open_neighbour(&self, (row, column): Cell, direction: Direction) -> Option<(Cell, Colour)> {
        let (row, column) = match direction {
            Direction::Right => (row, column + 1),
            Direction::Left => (row, column.checked_sub(1)?),
            Direction::Up => (row.checked_sub(1)?, column),
            Direction::Down => (row + 1, column),
        };
        let colour = self.board.colour(row, column)?;
        (colour != Colour::Blue).then_some(((row, column), colour))
    }
}

impl Shows for Sublist {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..self.cells.len()).filter_map(|number| self.find(number))
    }
}

impl Engine for Sublist {
    fn step(&mut self, piece: usize) -> bool {
        let Piece { row, column, level, mut direction, .. } =
            self.find(piece).expect("every piece is in its cell's list");
        if self.rules.bottom_only() && level > 0 {
            return false;
        }
        let here = self.list_of((row, column));
        if self.open_neighbour((row, column), direction).is_none() {
            direction = match direction {
                Direction::Right => Direction::Left,
                Direction::Left => Direction::Right,
                Direction::Up => Direction::Down,
                Direction::Down => Direction::Up,
            };
            self.lists[here][level].direction = direction;
        }
        let Some((target, colour)) = self.open_neighbour((row, column), direction) else {
            return false;
        };
        let there = self.list_of(target);
        let [from, to] =
            self.lists.get_disjoint_mut([here, there]).expect("a move leaves its cell");
        let tail = &mut from[level..];
        if colour == Colour::Red {
            tail.reverse();
        }
        for &moved in &*tail {
            self.cells[moved.number] = target;
            to.push(moved);
        }
        from.truncate(level);
        to.len() >= 4
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces().collect()
    }

    fn answer(&mut self) -> i32 {
        self.ending(1000).map_or(-1, |turn| turn as i32)
    }
}
