//! What fuzz bytes mean as a board.
//!
//! Byte 0 is the side; then comes one byte for each cell, in growth order, so one changed byte
//! is one changed cell. Missing bytes are empty cells. With moves, twelve bytes for them come
//! first. A change here changes the meaning of every saved artifact.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};

use super::board::{Board, MAX_EXPONENT};
use super::lines::play;
use super::{Array, Engine};
use crate::puzzles::Direction;
use crate::puzzles::layout::{cells_by_growth, side_from_byte};

const MAX_MOVES: usize = 12;
/// Bytes below this choose among 0, 2, 4 and 8, so that random mutations make merges.
const ANY_TILE: u8 = 128;

impl<'a> Arbitrary<'a> for Board {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut board = Self::empty(side_from_byte(u8::arbitrary(bytes)?));
        for cell in cells_by_growth(board.side) {
            board[cell] = match u8::arbitrary(bytes)? {
                byte @ ..ANY_TILE => 1 << (byte % 4) & !1,
                byte => 1 << (u32::from(byte - ANY_TILE) % (MAX_EXPONENT + 1)),
            };
        }
        Ok(board)
    }
}

/// The bytes that decode to `board`.
pub(super) fn encode(board: &Board) -> Vec<u8> {
    let cell_byte =
        |cell| board[cell].checked_ilog2().map_or(0, |exponent| ANY_TILE + exponent as u8);
    [board.side as u8 - 1].into_iter().chain(cells_by_growth(board.side).map(cell_byte)).collect()
}

/// A board and up to twelve moves: the input of the `slide_2048` target.
#[derive(Clone)]
pub struct Slides {
    pub(crate) board: Board,
    pub(crate) moves: Vec<Direction>,
}

impl Slides {
    /// The bytes for `board` with a full set of random moves.
    pub(super) fn encode(board: &Board, rng: &mut fastrand::Rng) -> Vec<u8> {
        (0..MAX_MOVES).map(|_| rng.u8(..4)).chain(encode(board)).collect()
    }

    /// The board before each move. Any failing slide starts from one of these.
    pub(crate) fn boards(&self) -> Vec<Board> {
        (0..self.moves.len().max(1)).map(|made| play(&self.board, &self.moves[..made])).collect()
    }
}

impl<'a> Arbitrary<'a> for Slides {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let slots = <[u8; MAX_MOVES]>::arbitrary(bytes)?;
        let board = Board::arbitrary(bytes)?;
        // A fifth value leaves a slot out. Play stops when a tile outgrows the harness range,
        // so that every failure can be saved as a text case.
        let mut state = board.clone();
        let moves = (slots.into_iter())
            .filter_map(|slot| Direction::ALL.get(usize::from(slot % 5)).copied())
            .take_while(|&direction| {
                let in_range = state.largest() <= 1 << MAX_EXPONENT;
                state = Array.slide(&state, direction);
                in_range
            })
            .collect();
        Ok(Self { board, moves })
    }
}

impl fmt::Debug for Slides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}moves: {:?}", self.board, self.moves)
    }
}
