//! Why the 2048 engines can be believed: laws, proofs and the suite.

pub(crate) mod audit;
pub(crate) mod laws;
pub(super) mod prove;
#[cfg(test)]
mod tests;
pub(super) mod ways;
