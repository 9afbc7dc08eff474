//! Games aimed at the rules of the stack game.

pub(super) mod aim;
pub(super) mod aimed;
pub(super) mod boundary;
pub(super) mod ending;
pub(super) mod mixes;
pub(super) mod mutate;
pub(super) mod shrink;
#[cfg(test)]
mod tests;
