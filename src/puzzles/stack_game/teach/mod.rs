//! Mistakes in the stack game, and explanations of a game.

mod catalogue;
mod cycle_check;
pub(super) mod explain;
pub(super) mod facts;
mod mends;
pub(super) mod mistake;
mod model;
mod narration;
pub(super) mod table;
