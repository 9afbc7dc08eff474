//! Mistakes in the stack game, and explanations of a game.

mod catalogue;
mod cycle_check;
pub(crate) mod mistake;
mod model;
mod repair_templates;
pub(crate) mod table;
