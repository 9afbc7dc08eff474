//! Why the stack-game engines can be believed: invariants, proofs and the suite.

pub(super) mod audit;
pub(super) mod branches;
pub(super) mod invariants;
pub(crate) mod loops;
#[cfg(test)]
mod tests;
