//! The `sublist` reference engine: a list for each cell; a move splits off a tail and appends it.

use super::game::{Colour, Engine, Game, Piece, Rules};
use crate::puzzles::Direction;

/// The reference engine that keeps a list of pieces in each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sublist {
    /// The colours; its own list of pieces is empty.
    board: Game,
    rules: Rules,
    /// By row, then column; each list runs from bottom to top.
    lists: Vec<Vec<Vec<usize>>>,
    cells: Vec<(usize, usize)>,
    directions: Vec<Direction>,
}

impl Sublist {
    /// The game before its first turn.
    pub fn new(game: &Game, rules: Rules) -> Self {
        let mut lists = vec![vec![Vec::new(); game.side]; game.side];
        let mut from_the_bottom = game.pieces.clone();
        from_the_bottom.sort_by_key(|piece| piece.level);
        for piece in from_the_bottom {
            lists[piece.row][piece.column].push(piece.number);
        }
        Self {
            board: game.with_pieces([]),
            rules,
            lists,
            cells: game.pieces.iter().map(Piece::cell).collect(),
            directions: game.pieces.iter().map(|piece| piece.direction).collect(),
        }
    }

    /// The cell ahead of `piece` and its colour, unless it is blue or off the board.
    fn open_cell_ahead(&self, piece: usize) -> Option<((usize, usize), Colour)> {
        let (row, column) = self.cells[piece];
        let (row, column) = match self.directions[piece] {
            Direction::Right => (row, column + 1),
            Direction::Left => (row, column.checked_sub(1)?),
            Direction::Up => (row.checked_sub(1)?, column),
            Direction::Down => (row + 1, column),
        };
        let colour = self.board.colour(row, column)?;
        (colour != Colour::Blue).then_some(((row, column), colour))
    }
}

impl Engine for Sublist {
    fn step(&mut self, piece: usize) -> bool {
        let (row, column) = self.cells[piece];
        let below = self.lists[row][column].iter().take_while(|&&other| other != piece).count();
        if self.rules.bottom_only() && below > 0 {
            return false;
        }
        if self.open_cell_ahead(piece).is_none() {
            self.directions[piece] = match self.directions[piece] {
                Direction::Right => Direction::Left,
                Direction::Left => Direction::Right,
                Direction::Up => Direction::Down,
                Direction::Down => Direction::Up,
            };
        }
        let Some((target, colour)) = self.open_cell_ahead(piece) else {
            return false;
        };
        let mut tail = self.lists[row][column].split_off(below);
        if colour == Colour::Red {
            tail.reverse();
        }
        for &moved in &tail {
            self.cells[moved] = target;
        }
        let list = &mut self.lists[target.0][target.1];
        list.append(&mut tail);
        list.len() >= 4
    }

    /// Read from the lists, so that a piece left behind or lost shows.
    fn state(&self) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(self.cells.len());
        for (row, lists) in self.lists.iter().enumerate() {
            for (column, list) in lists.iter().enumerate() {
                for (level, &number) in list.iter().enumerate() {
                    let direction = self.directions[number];
                    pieces.push(Piece { number, row, column, level, direction });
                }
            }
        }
        pieces
    }

    fn answer(&mut self) -> i32 {
        for turn in 1..=1000 {
            for piece in 0..self.cells.len() {
                if self.step(piece) {
                    return turn;
                }
            }
        }
        -1
    }
}
