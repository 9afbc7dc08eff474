//! Why the stack-game engines can be believed: laws, proofs and the suite.

mod fuzz;
pub(super) mod laws;
#[cfg(feature = "cli")]
mod prove;
pub(crate) mod situations;
#[cfg(feature = "cli")]
pub(super) mod slips;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod ways;
