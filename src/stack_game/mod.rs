//! The stack game (problem 17837) and its sibling where only bottom pieces move (17780).

mod check;
pub(crate) mod engines;
pub(crate) mod explain;
pub(crate) mod faults;
pub(crate) mod features;
pub(crate) mod game;
pub(crate) mod generate;
pub(crate) mod narration;
pub(crate) mod position;
pub(crate) mod proofs;
mod properties;
mod spec;

pub use check::{check_engine, compare, machine};
pub use engines::{Index, Packed, Sublist};
pub use game::{Colour, Engine, Game, InvalidGame, Piece, Rules};
pub use position::Position;
