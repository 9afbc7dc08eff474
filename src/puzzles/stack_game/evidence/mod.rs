//! Why the stack-game engines can be believed: laws, proofs and the suite.

pub(super) mod audit;
pub(super) mod branches;
pub(super) mod laws;
mod loops;
pub(super) mod prove;
#[cfg(test)]
mod tests;
pub(super) mod ways;
