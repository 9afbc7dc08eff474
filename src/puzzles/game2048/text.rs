//! Reads a board, and knows the two ranges.

use std::str::FromStr;

use super::board::{Board, MAX_EXPONENT, Rules, STATEMENT_EXPONENT};
use crate::harness::{self, Range};
use crate::puzzles::layout::MAX_SIDE;
use crate::text::{Numbers, ParseError};

pub(crate) fn read(numbers: &mut Numbers) -> Result<Board, ParseError> {
    let side = numbers.take_up_to(MAX_SIDE, "the board size N")?;
    let mut board = Board::empty(side);
    numbers.take_rows(side, side, |numbers, row| {
        for column in 0..side {
            board[(row, column)] = numbers.take(
                |value| u32::try_from(value).ok().filter(|&v| v == 0 || is_tile(v)),
                || {
                    let (row, column, max) = (row + 1, column + 1, 1 << MAX_EXPONENT);
                    format!(
                        "the tile at row {row}, column {column}: 0 or a power of two up to {max}"
                    )
                },
            )?;
        }
        Ok(())
    })?;
    Ok(board)
}

fn is_tile(value: u32) -> bool {
    value.is_power_of_two() && value <= 1 << MAX_EXPONENT
}

pub(crate) fn breach(board: &Board, range: Range) -> Option<String> {
    if let Some(tile) = board.tiles().find(|&tile| !is_tile(tile)) {
        return Some(format!("{tile} is not a power of two up to 2^{MAX_EXPONENT}"));
    }
    if range == Range::Harness {
        return None;
    }
    let allowed = 2..=1 << STATEMENT_EXPONENT;
    match board.tiles().find(|tile| !allowed.contains(tile)) {
        Some(tile) => Some(format!("it has a tile of {tile}, and tiles are 2 to 1024")),
        None => (board.largest() == 0).then(|| "it has no tile".to_owned()),
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        harness::parse::<Rules>(text.as_bytes()).map(|parsed| parsed.case)
    }
}
