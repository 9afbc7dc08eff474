//! What an engine says after a move, in a variant that is compared without sorting.

use std::fmt;

use super::game::{MAX_PIECES, Piece, label, stacks};
use crate::grid::direction::Direction;

/// A piece's level, column, row and direction, a byte each from the lowest.
pub(crate) type Place = u32;

pub(crate) const MISSING: Place = Place::MAX;

/// Where every piece is after a move, and whether that move ended the game.
#[derive(Debug, Clone, Eq, Hash)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "it compares every field")]
pub struct Position {
    /// By the pieces' numbers.
    pub(crate) places: [Place; MAX_PIECES],
    /// How many pieces were listed. A piece listed twice, or with no such number, shows only here.
    pub(crate) listed: usize,
    pub(crate) has_ended: bool,
}

/// The derived one calls `memcmp`, which costs a lockstep a twentieth of its time.
impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let Self { places, listed, has_ended } = self;
        let differences = places.iter().zip(&other.places).fold(0, |all, (a, b)| all | (a ^ b));
        differences == 0 && (*listed, *has_ended) == (other.listed, other.has_ended)
    }
}

impl Position {
    /// The position that has these pieces, in any order.
    #[inline]
    pub fn new(pieces: impl IntoIterator<Item = Piece>, has_ended: bool) -> Self {
        let mut position = Self { places: [MISSING; MAX_PIECES], listed: 0, has_ended };
        pieces.into_iter().for_each(|Piece { number, row, column, level, direction }| {
            position.listed += 1;
            if let Some(place) = position.places.get_mut(number) {
                let mut parts = [level, column, row];
                if (level | column | row) > 0x7f {
                    parts = parts.map(|part| part.min(0x7f));
                }
                *place = (parts[0] | parts[1] << 8 | parts[2] << 16 | (direction as usize) << 24)
                    as Place;
            }
        });
        position
    }

    /// The pieces, in the order of their numbers.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let piece = |(number, place): (usize, &Place)| {
            let [level, column, row, direction] = place.to_le_bytes().map(usize::from);
            Some(Piece { number, row, column, level, direction: *Direction::ALL.get(direction)? })
        };
        self.places.iter().enumerate().filter_map(piece)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pieces: Vec<Piece> = self.pieces().collect();
        for stack in stacks(&pieces) {
            let describe = |(level, piece): (usize, &Piece)| match piece.level {
                own if own == level => label(piece),
                own => format!("{} (at level {own})", label(piece)),
            };
            let labels: Vec<String> = stack.iter().enumerate().map(describe).collect();
            writeln!(
                f,
                "row {}, column {}: {}",
                stack[0].row + 1,
                stack[0].column + 1,
                labels.join(" ")
            )?;
        }
        if self.listed > pieces.len() {
            writeln!(
                f,
                "and {} with a number that is taken or too high",
                self.listed - pieces.len()
            )?;
        }
        f.write_str(if self.has_ended { "the game ends" } else { "" })
    }
}
