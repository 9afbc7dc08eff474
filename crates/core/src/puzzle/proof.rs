//! An exhaustive check, cut into parts that threads can share.

/// How far an enumeration goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Small cases only, in about a second.
    Quick,
    /// As far as a few minutes reach.
    Full,
}

/// An exhaustive check, cut into parts that threads can share.
pub struct Proof {
    /// The claim.
    pub title: &'static str,
    /// The cases that are tried.
    pub covers: String,
    /// What must hold for those cases to stand for any others.
    pub assumes: &'static str,
    /// How many parts there are.
    pub parts: u64,
    /// Checks one part: the number of cases covered, or a witness against the claim.
    pub check_part: Box<dyn Fn(u64) -> Result<u64, String> + Send + Sync>,
}

/// Exhaustive checks of the engines.
pub trait Proofs {
    /// Exhaustive checks of the engines, for `prove`.
    fn proofs(&self, _bound: Bound) -> Vec<Proof> {
        Vec::new()
    }
}
