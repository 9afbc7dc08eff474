//! An exhaustive check, cut into parts that threads can share.

use super::Faults;

/// A puzzle whose engines can be compared exhaustively.
pub(crate) trait Prove: Faults {
    fn proofs(self, fault: Option<Self::Model>, bound: Bound) -> Vec<Proof>;
}

/// How far the enumeration goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Small boards only, in about a second.
    Quick,
    Full,
}

/// Checks one part: the number of cases covered, or a witness against the claim.
type Part = dyn Fn(u64) -> Result<u64, String> + Send + Sync;

pub(crate) struct Proof {
    pub(crate) title: &'static str,
    pub(crate) covers: String,
    pub(crate) assumes: &'static str,
    pub(crate) parts: u64,
    pub(crate) check_part: Box<Part>,
}
