//! Why the stack-game engines can be believed: laws, proofs and the suite.

pub(super) mod laws;
pub(super) mod prove;
#[cfg(test)]
mod tests;
pub(super) mod ways;
