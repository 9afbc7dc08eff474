//! Mistakes in 2048, and explanations of a board.

mod catalogue;
pub(crate) mod line;
pub(super) mod mistake;
mod model;
mod repair_templates;
mod routines;
pub(super) mod search;
#[cfg(test)]
mod tests;
