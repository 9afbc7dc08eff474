//! Types and geometry that the built-in puzzles share. No rule lives here.

pub(crate) mod direction;
pub(crate) mod layout;
pub(crate) mod symmetry;
