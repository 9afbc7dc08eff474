//! Why the stack-game engines can be believed: laws, proofs and the suite.

pub(super) mod laws;
#[cfg(feature = "cli")]
mod prove;
#[cfg(test)]
mod tests;
