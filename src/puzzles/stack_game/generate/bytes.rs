//! What fuzz bytes mean as a game.
//!
//! Three bytes for each of ten pieces whether used or not, then one byte for each cell in growth
//! order. So every byte has a fixed job, and one changed byte is one changed piece or cell.
//! `Arbitrary` reads N and K from two bytes before those; our own targets, from the length.

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::puzzles::Direction;
use crate::puzzles::layout::{MAX_SIDE, cells_by_growth, side_from_byte};
use crate::puzzles::stack_game::game::{Colour, Game, MAX_PIECES, Piece};

/// A fixed scramble of the bytes after N and K. A fuzzer's first inputs are a few bytes long and
/// the rest reads as zeros; unscrambled, that is a white board with every piece in one row.
fn scramble() -> impl FnMut(u8) -> u8 {
    let mut state: u32 = 1;
    move |byte| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        byte ^ (state >> 24) as u8
    }
}

impl<'a> Arbitrary<'a> for Game {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let [side, count] = <[u8; 2]>::arbitrary(bytes)?;
        Self::of_size(side_from_byte(side), 1 + usize::from(count) % MAX_PIECES, bytes)
    }
}

impl Game {
    fn of_size(side: usize, count: usize, bytes: &mut Unstructured) -> Result<Self> {
        let count = count.min(side * side);
        let mut scramble = scramble();
        let slots = <[[u8; 3]; MAX_PIECES]>::arbitrary(bytes)?.map(|slot| slot.map(&mut scramble));
        let mut game = Self { side, colours: vec![Colour::White; side * side], pieces: Vec::new() };
        for (number, slot) in slots[..count].iter().enumerate() {
            let [row, column, direction] = slot.map(usize::from);
            // Scaled, not taken modulo N, so that a piece stays near its place when N changes.
            let mut cell = row * side / 256 * side + column * side / 256;
            while game.is_occupied((cell / side, cell % side)) {
                cell = (cell + 1) % (side * side);
            }
            game.pieces.push(Piece::alone(
                number,
                (cell / side, cell % side),
                Direction::ALL[direction % 4],
            ));
        }
        for (row, column) in cells_by_growth(side) {
            // Blue gets one value in five: with a third, most pieces are walled in.
            game.colours[row * side + column] =
                Colour::ALL[usize::from(scramble(u8::arbitrary(bytes)?)) % 5 % 3];
        }
        Ok(game)
    }
}

/// The length of a game of this side with one piece. Each further piece adds a byte of padding.
fn length_at(side: usize) -> usize {
    3 * MAX_PIECES + side * side + (MAX_PIECES - 1) * (side - 1)
}

pub(crate) fn decode(bytes: &[u8]) -> Game {
    let side =
        (2..=MAX_SIDE).take_while(|&side| length_at(side) <= bytes.len()).last().unwrap_or(1);
    let count = (1 + bytes.len().saturating_sub(length_at(side))).min(MAX_PIECES);
    Game::of_size(side, count, &mut Unstructured::new(bytes)).expect("missing bytes read as zeros")
}

/// The fewest bytes that [`decode`] to `game`.
pub(crate) fn encode(game: &Game) -> Vec<u8> {
    let scaled = |index: usize| (index * 256).div_ceil(game.side) as u8;
    let mut bytes = Vec::new();
    for piece in &game.pieces {
        bytes.extend([scaled(piece.row), scaled(piece.column), piece.direction as u8]);
    }
    bytes.resize(3 * MAX_PIECES, 0);
    bytes.extend(
        cells_by_growth(game.side)
            .map(|(row, column)| game.colours[row * game.side + column] as u8),
    );
    let mut scramble = scramble();
    bytes.iter_mut().for_each(|byte| *byte = scramble(*byte));
    bytes.resize(length_at(game.side) + game.pieces.len() - 1, 0);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Generate, Range, Shape, rng_at};
    use crate::puzzles::stack_game::Rules;

    #[test]
    fn a_corpus_file_decodes_to_its_game() {
        for index in 0..200 {
            let game = Rules::EVERY_PIECE.generate(
                &mut rng_at(1, index),
                Range::Harness,
                Shape::default(),
            );
            assert_eq!(decode(&encode(&game)), game);
        }
    }

    #[test]
    fn two_bytes_already_give_every_colour() {
        let game = Game::arbitrary_take_rest(Unstructured::new(&[5, 9])).unwrap();
        assert!(Colour::ALL.iter().all(|colour| game.colours.contains(colour)));
    }
}
