//! What fuzz bytes mean as a board.
//!
//! For `Arbitrary`, byte 0 is the side; then comes one byte for each cell, in growth order, so one changed byte
//! is one changed cell. Missing bytes are empty cells.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::puzzles::game2048::board::{Board, MAX_EXPONENT};
use crate::puzzles::layout::{MAX_SIDE, cells_by_growth, side_from_byte};

/// Bytes below this choose among 0, 2, 4 and 8, so that random mutations make merges.
const ANY_TILE: u8 = 128;

impl<'a> Arbitrary<'a> for Board {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let mut board = Self::empty(side_from_byte(u8::arbitrary(bytes)?));
        for cell in cells_by_growth(board.side) {
            board[cell] = tile_of(u8::arbitrary(bytes)?);
        }
        Ok(board)
    }
}

fn tile_of(byte: u8) -> u32 {
    match byte {
        ..ANY_TILE => 1 << (byte % 4) & !1,
        _ => 1 << (u32::from(byte - ANY_TILE) % (MAX_EXPONENT + 1)),
    }
}

/// The cells alone: the board is the smallest that has room for them.
pub(crate) fn decode(bytes: &[u8]) -> Board {
    let mut board = Board::empty((bytes.len().saturating_sub(1).isqrt() + 1).min(MAX_SIDE));
    cells_by_growth(board.side).zip(bytes).for_each(|(cell, &byte)| board[cell] = tile_of(byte));
    board
}

/// The fewest bytes that [`decode`] to `board`.
pub(crate) fn encode(board: &Board) -> Vec<u8> {
    let cell_byte =
        |cell| board[cell].checked_ilog2().map_or(0, |exponent| ANY_TILE + exponent as u8);
    let mut bytes: Vec<u8> = cells_by_growth(board.side).map(cell_byte).collect();
    let last_tile = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
    bytes.truncate(1 + last_tile.max((board.side - 1).pow(2)));
    bytes
}
