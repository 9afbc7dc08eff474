//! The built-in puzzles. They use only what any other crate can.

mod direction;
pub(crate) mod game2048;
mod layout;
pub(crate) mod marbles;
pub(crate) mod stack_game;
mod symmetry;
mod tables;

pub use direction::Direction;
