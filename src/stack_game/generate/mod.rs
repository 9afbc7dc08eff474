//! Games aimed at the rules of the stack game.

pub(crate) mod aim;
pub(super) mod aimed;
pub(super) mod boundary;
pub(crate) mod boundary_cases;
pub(crate) mod ending;
pub(crate) mod mixes;
pub(super) mod mutate;
pub(super) mod shrink;
#[cfg(test)]
mod tests;
