//! The `packed` engine: fixed arrays, a stack in one word, and exact cycle detection.

use super::game::{Colour, Engine, Game, Piece, Rules};
use crate::puzzles::Direction;
use crate::puzzles::layout::MAX_SIDE;

/// Rows have a blue border, so the edge of the board needs no test of its own.
const STRIDE: usize = MAX_SIDE + 2;
/// A power of two above `STRIDE` squared: indexes are taken modulo this, and need no check.
const CELLS: usize = 512;
/// Right, left, up and down, modulo `CELLS`. Opposites differ in the lowest bit.
const STEPS: [usize; 4] = [1, CELLS - 1, CELLS - STRIDE, STRIDE];
/// Pieces are numbered from 1 here, in four bits.
const SLOTS: usize = 16;

/// All that decides how a game goes on from the start of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Position {
    cells: [u16; SLOTS],
    /// Four times the level: where the piece is in its stack's word.
    shifts: [u8; SLOTS],
    directions: [u8; SLOTS],
}

/// The fast engine. It allocates nothing, and stops when the game repeats.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packed {
    colours: [Colour; CELLS],
    /// Four bits for each piece, the bottom one lowest.
    stacks: [u32; CELLS],
    position: Position,
    count: usize,
    bottom_only: bool,
}

impl Packed {
    /// The game before its first turn.
    #[inline]
    pub fn new(game: &Game, rules: Rules) -> Self {
        let mut packed = Self {
            colours: [Colour::Blue; CELLS],
            stacks: [0; CELLS],
            position: Position { cells: [0; SLOTS], shifts: [0; SLOTS], directions: [0; SLOTS] },
            count: game.pieces.len(),
            bottom_only: rules.bottom_only(),
        };
        for (row, colours) in game.colours.chunks(game.side).enumerate() {
            packed.colours[(row + 1) * STRIDE + 1..][..game.side].copy_from_slice(colours);
        }
        for piece in &game.pieces {
            let (slot, cell) = (piece.number + 1, (piece.row + 1) * STRIDE + piece.column + 1);
            packed.stacks[cell] |= (slot as u32) << (4 * piece.level);
            packed.position.cells[slot] = cell as u16;
            packed.position.shifts[slot] = 4 * piece.level as u8;
            packed.position.directions[slot] = piece.direction as u8;
        }
        packed
    }

    /// The turn on which the game ends, unless that is never or after `horizon`.
    pub(super) fn ending(&mut self, horizon: u32) -> Option<u32> {
        // Brent's method: compare with one saved position, and save anew at growing intervals.
        // Whole positions are compared, so a match is a proof that the game repeats.
        let (mut saved, mut next_save) = (self.position, 4);
        for turn in 1..=horizon {
            if self.play_turn() {
                return Some(turn);
            }
            if self.position == saved {
                return None;
            }
            if turn == next_save {
                (saved, next_save) = (self.position, 2 * turn + 8);
            }
        }
        None
    }

    /// Returns whether the game ended.
    #[inline(always)]
    pub(super) fn play_turn(&mut self) -> bool {
        (0..self.count).any(|piece| self.step(piece))
    }

    pub(super) fn piece(&self, number: usize) -> Piece {
        let cell = usize::from(self.position.cells[number + 1]);
        Piece {
            number,
            row: cell / STRIDE - 1,
            column: cell % STRIDE - 1,
            level: usize::from(self.position.shifts[number + 1] / 4),
            direction: Direction::ALL[usize::from(self.position.directions[number + 1])],
        }
    }

    /// How many pieces share the cell of this one, itself included.
    pub(super) fn height_at(&self, number: usize) -> usize {
        used_bits(self.stacks[usize::from(self.position.cells[number + 1])]) as usize / 4
    }
}

#[inline(always)]
fn used_bits(stack: u32) -> u32 {
    (2 * stack + 1).ilog2().next_multiple_of(4)
}

impl Engine for Packed {
    #[inline(always)]
    fn step(&mut self, piece: usize) -> bool {
        let Position { cells, shifts, directions } = &mut self.position;
        let slot = (piece + 1) % SLOTS;
        let (from, shift) = (usize::from(cells[slot]) % CELLS, shifts[slot]);
        if self.bottom_only && shift != 0 {
            return false;
        }
        let ahead = |direction: u8| (from + STEPS[usize::from(direction) % 4]) % CELLS;
        let direction =
            directions[slot] ^ u8::from(self.colours[ahead(directions[slot])] == Colour::Blue);
        directions[slot] = direction;
        let to = ahead(direction);
        let colour = self.colours[to];
        if colour == Colour::Blue {
            return false;
        }
        let mut carried = self.stacks[from] >> shift;
        self.stacks[from] ^= carried << shift;
        if carried < 16 && self.stacks[to] == 0 {
            // Most moves: a lone piece onto an empty cell.
            (self.stacks[to], cells[slot], shifts[slot]) = (carried, to as u16, 0);
            return false;
        }
        if colour == Colour::Red {
            let three_reversed = carried >> 8 | carried & 0xf0 | (carried & 0xf) << 8;
            carried = three_reversed >> (12 - used_bits(carried));
        }
        let base = used_bits(self.stacks[to]);
        self.stacks[to] |= carried << base;
        // A missing rider is slot 0, which is put back afterwards.
        for offset in [0, 4, 8] {
            let rider = (carried >> offset) as usize % SLOTS;
            (cells[rider], shifts[rider]) = (to as u16, (base + offset) as u8);
        }
        (cells[0], shifts[0]) = (0, 0);
        self.stacks[to] >> 12 != 0
    }

    fn state(&self) -> Vec<Piece> {
        (0..self.count).map(|number| self.piece(number)).collect()
    }

    fn answer(&mut self) -> i32 {
        self.ending(1000).map_or(-1, |turn| turn as i32)
    }
}
