//! How big a case is, and the ways to propose simpler ones.

use std::fmt::Display;
use std::hash::Hash;

use fastrand::Rng;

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
    fn complexity(self, _case: &Self::Case) -> u128 {
        0
    }

    /// The ways to propose simpler cases, boldest first.
    fn passes(self) -> Vec<Pass<Self::Case>>;

    /// A random case like this one. Such cases are searched for a failure that shows sooner.
    fn neighbour(self, _case: &Self::Case, _rng: &mut Rng) -> Option<Self::Case> {
        None
    }
}

/// A plan that comes to nothing still has its place, so that a pass can be taken up there again.
pub(crate) type Candidates<Case> = Box<dyn Iterator<Item = Option<Case>>>;

/// A named way to propose simpler cases.
pub struct Pass<Case> {
    pub name: &'static str,
    pub is_search: bool,
    /// Given a case, and how many candidates to skip.
    pub(crate) propose: Box<dyn Fn(Case, usize) -> Candidates<Case>>,
}

impl<Case: 'static> Pass<Case> {
    /// Proposes edits of the failing case. Edits are repeated until none helps.
    pub fn edit<I>(name: &'static str, propose: impl Fn(Case) -> I + 'static) -> Self
    where
        I: IntoIterator<Item = Case, IntoIter: 'static>,
    {
        let propose = Box::new(move |case, done| {
            Box::new(propose(case).into_iter().skip(done).map(Some)) as _
        });
        Self { name, is_search: false, propose }
    }

    /// Proposes fresh, smaller cases that may fail alike. Searches run only when no edit helps.
    pub fn search<I>(name: &'static str, propose: impl Fn(Case) -> I + 'static) -> Self
    where
        I: IntoIterator<Item = Case, IntoIter: 'static>,
    {
        Self { is_search: true, ..Self::edit(name, propose) }
    }

    /// As [`Self::edit`], where a plan is much cheaper than the case that it makes.
    pub(crate) fn planned<Plan: 'static, Plans: Iterator<Item = Plan> + 'static>(
        name: &'static str,
        plans: fn(&Case) -> Plans,
        apply: fn(&Case, Plan) -> Option<Case>,
    ) -> Self {
        let propose = move |case, done| {
            Box::new(plans(&case).skip(done).map(move |plan| apply(&case, plan))) as _
        };
        Self { name, is_search: false, propose: Box::new(propose) }
    }

    pub(crate) fn candidates(&self, case: Case) -> impl Iterator<Item = Case> + use<Case> {
        (self.propose)(case, 0).flatten()
    }

    /// The same pass on a part of something else, or on another form of it.
    #[doc(hidden)]
    pub fn mapped<Other: 'static>(
        self,
        there: fn(&Other) -> Case,
        back: fn(&Other, Case) -> Other,
    ) -> Pass<Other> {
        let Self { name, is_search, propose } = self;
        let mapped = move |other, done| {
            Box::new(propose(there(&other), done).map(move |it| Some(back(&other, it?)))) as _
        };
        Pass { name, is_search, propose: Box::new(mapped) }
    }
}
