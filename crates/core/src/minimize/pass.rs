//! How big a case is, and the ways to propose simpler ones.

use std::fmt::Display;
use std::hash::Hash;

/// How big a case is. The order is the minimizer's: the side counts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// The main dimension, such as the side of a board.
    pub side: usize,
    /// How many things the case holds, such as tiles or pieces.
    pub items: usize,
}

/// How the cases of a puzzle get simpler.
pub trait Shrink: Copy + Send + Sync + 'static {
    /// An input. It displays as text that can be pasted into a file.
    type Case: Clone + Eq + Hash + Display + Send + Sync + 'static;

    /// The minimizer keeps a candidate only if it is smaller, or as small and less complex.
    fn size(case: &Self::Case) -> Size;

    /// Breaks ties between cases of one size: less is easier to read.
    fn complexity(self, _case: &Self::Case) -> u64 {
        0
    }

    /// The ways to propose simpler cases, boldest first.
    fn passes(self) -> Vec<Pass<Self::Case>>;
}

pub(crate) type Candidates<Case> = Box<dyn Iterator<Item = Case>>;

/// A named way to propose simpler cases.
pub struct Pass<Case> {
    pub name: &'static str,
    pub is_search: bool,
    pub propose: Box<dyn Fn(Case) -> Candidates<Case>>,
}

impl<Case> Pass<Case> {
    /// Proposes edits of the failing case. Edits are repeated until none helps.
    pub fn edit<I>(name: &'static str, propose: impl Fn(Case) -> I + 'static) -> Self
    where
        I: IntoIterator<Item = Case, IntoIter: 'static>,
    {
        let propose = Box::new(move |case| Box::new(propose(case).into_iter()) as _);
        Self { name, is_search: false, propose }
    }

    /// Proposes fresh, smaller cases that may fail alike. Searches run only when no edit helps.
    pub fn search<I>(name: &'static str, propose: impl Fn(Case) -> I + 'static) -> Self
    where
        I: IntoIterator<Item = Case, IntoIter: 'static>,
    {
        Self { is_search: true, ..Self::edit(name, propose) }
    }

    /// The same pass on cases of another type. `back` may refuse a candidate.
    pub fn mapped<Other: 'static>(
        self,
        there: fn(&Other) -> Case,
        back: fn(Case) -> Option<Other>,
    ) -> Pass<Other>
    where
        Case: 'static,
    {
        let Self { name, is_search, propose } = self;
        Pass { is_search, ..Pass::edit(name, move |case| propose(there(&case)).filter_map(back)) }
    }
}
