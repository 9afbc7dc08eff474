//! Reads a game, and knows the two ranges.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::game::{Colour, Game, MAX_PIECES, Piece, Rules};
use crate::harness::{self, Range};
use crate::puzzles::Direction;
use crate::puzzles::layout::MAX_SIDE;
use crate::text::{Numbers, ParseError};

pub(crate) fn sides(range: Range) -> RangeInclusive<usize> {
    match range {
        Range::Statement => 4..=12,
        Range::Harness => 1..=MAX_SIDE,
    }
}

pub(crate) fn piece_counts(range: Range) -> RangeInclusive<usize> {
    match range {
        Range::Statement => 4..=MAX_PIECES,
        Range::Harness => 1..=MAX_PIECES,
    }
}

pub(crate) fn read(numbers: &mut Numbers) -> Result<Game, ParseError> {
    let side = numbers.take_up_to(MAX_SIDE, "the board size N")?;
    let count = numbers.take_up_to(MAX_PIECES.min(side * side), "the number of pieces K")?;
    let mut game =
        Game { side, colours: vec![Colour::White; side * side], pieces: Vec::with_capacity(count) };
    numbers.take_rows(side, side, |numbers, row| {
        for (column, colour) in game.colours[row * side..][..side].iter_mut().enumerate() {
            *colour = numbers.take(
                |value| Colour::ALL.get(usize::try_from(value).ok()?).copied(),
                move || {
                    let (row, column) = (row + 1, column + 1);
                    format!("the colour at row {row}, column {column}: 0 white, 1 red or 2 blue")
                },
            )?;
        }
        Ok(())
    })?;
    numbers.take_rows(count, 3, |numbers, _| {
        game.pieces.push(read_next_piece(numbers, &game)?);
        Ok(())
    })?;
    Ok(game)
}

fn read_next_piece(numbers: &mut Numbers, game: &Game) -> Result<Piece, ParseError> {
    let number = game.pieces.len() + 1;
    let row = numbers.take_up_to(game.side, format_args!("the row of piece {number}"))?;
    let column = numbers.take_up_to(game.side, format_args!("the column of piece {number}"))?;
    let cell = (row - 1, column - 1);
    if let Some(other) = game.pieces.iter().position(|other| other.cell() == cell) {
        let found = format!("pieces {} and {number} both at row {row}, column {column}", other + 1);
        return Err(numbers.reject(&found, "every piece on a cell of its own"));
    }
    let direction = numbers.take(
        |value| Direction::ALL.into_iter().find(|way| way.number() as i64 == value),
        || format!("the direction of piece {number}: 1 right, 2 left, 3 up or 4 down"),
    )?;
    Ok(Piece::alone(number - 1, cell, direction))
}

pub(crate) fn breach(game: &Game, range: Range) -> Option<String> {
    let outside = |name: &str, value: usize, allowed: RangeInclusive<usize>| {
        let (low, high) = (allowed.start(), allowed.end());
        (!allowed.contains(&value)).then(|| format!("{name} is {value}, not {low} to {high}"))
    };
    let shares_a_cell = |piece: &Piece| {
        game.pieces[..piece.number].iter().any(|other| other.cell() == piece.cell())
    };
    outside("N", game.side, sides(range))
        .or_else(|| outside("K", game.pieces.len(), piece_counts(range)))
        .or_else(|| {
            game.pieces.iter().any(shares_a_cell).then(|| "two pieces share a cell".to_owned())
        })
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        harness::parse::<Rules>(text.as_bytes()).map(|parsed| parsed.case)
    }
}
