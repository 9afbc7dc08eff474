//! The stack game (problem 17837) and its sibling where only bottom pieces move (17780).

pub(crate) mod engines;
mod evidence;
mod game;
mod generate;
mod position;
mod spec;
mod teach;

pub use engines::{Index, Packed, Sublist};
pub use game::{Colour, Engine, Game, InvalidGame, Piece, Rules};
pub use position::Position;
