//! What fuzz bytes mean as a board.
//!
//! Byte 0 is the side; then comes one byte for each cell, in growth order, so one changed byte
//! is one changed cell. Missing bytes are empty cells.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::puzzles::game2048::board::{Board, MAX_EXPONENT};
use crate::puzzles::layout::{cells_by_growth, side_from_byte};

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
#[cfg(feature = "cli")]
pub(crate) fn encode(board: &Board) -> Vec<u8> {
    let cell_byte =
        |cell| board[cell].checked_ilog2().map_or(0, |exponent| ANY_TILE + exponent as u8);
    [board.side as u8 - 1].into_iter().chain(cells_by_growth(board.side).map(cell_byte)).collect()
}
