//! The `index` reference engine: each piece has a cell and a level, and a move is arithmetic.

use super::machine::Shows;
use crate::grid::direction::Direction;
use crate::stack_game::game::{Colour, Engine, Game, Piece, Rules};

/// The reference engine that keeps no list in any cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Index {
    /// The colours; its own list of pieces is empty.
    board: Game,
    rules: Rules,
    pieces: Vec<Piece>,
}

/// Each direction with its change of row and column.
const STRIDES: [(Direction, isize, isize); 4] = [
    (Direction::Right, 0, 1),
    (Direction::Down, 1, 0),
    (Direction::Left, 0, -1),
    (Direction::Up, -1, 0),
];

impl Index {
    /// The game before its first turn.
    pub fn new(game: &Game, rules: Rules) -> Self {
        let pieces = game.pieces.clone();
        Self { board: game.with_pieces([]), rules, pieces }
    }

    /// The turn on which the game ends, unless that is after `limit`.
    pub(crate) fn ending(&mut self, limit: u32) -> Option<u32> {
        let count = self.pieces.len();
        let last_move = (0..limit as usize * count).find(|made| self.step(made % count));
        last_move.map(|made| (made / count + 1) as u32)
    }

    fn height(&self, cell: (usize, usize)) -> usize {
        self.pieces.iter().filter(|piece| piece.cell() == cell).count()
    }
}

impl Shows for Index {
    fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied()
    }
}

impl Engine for Index {
    fn step(&mut self, number: usize) -> bool {
        let mover = self.pieces[number];
        if mover.level != 0 && self.rules == Rules::BOTTOM_ONLY {
            return false;
        }
        // Clockwise from the mover's own direction: that one, then the one half a circle on.
        let compass = STRIDES.iter().cycle().skip_while(|stride| stride.0 != mover.direction);
        for &(direction, down, right) in compass.step_by(2).take(2) {
            self.pieces[number].direction = direction;
            let row = mover.row.wrapping_add_signed(down);
            let column = mover.column.wrapping_add_signed(right);
            let reversed = match self.board.colour(row, column) {
                Some(Colour::White) => false,
                Some(Colour::Red) => true,
                Some(Colour::Blue) | None => continue,
            };
            let carried = self.height(mover.cell()) - mover.level;
            let base = self.height((row, column));
            for piece in &mut self.pieces {
                if piece.cell() == mover.cell() && piece.level >= mover.level {
                    let rank = piece.level - mover.level;
                    piece.level = base + if reversed { carried - 1 - rank } else { rank };
                    (piece.row, piece.column) = (row, column);
                }
            }
            return base + carried > 3;
        }
        false
    }

    fn state(&self) -> Vec<Piece> {
        self.pieces.clone()
    }

    fn answer(&mut self) -> i32 {
        self.ending(1000).map_or(-1, |turn| turn as i32)
    }
}
