//! Why the 2048 engines can be believed: invariants, proofs and the suite.

pub(crate) mod audit;
pub(crate) mod invariants;
#[cfg(test)]
mod tests;
