//! What a puzzle may add to its declaration. Every method has a default.

use fastrand::Rng;

use super::Spec;
use super::engine::{Answer, Machine};
use super::features::{Families, Features};
use super::picture::Pictures;
use super::proof::Proofs;
use crate::compare::disagreement::Disagreement;
use crate::minimize::pass::Pass;
use crate::schema::fit::Wanted;
use crate::schema::input::{Case, Input};

/// The opt-in traits of a puzzle, as in `Extras { invariants: self, ..Extras::NONE }`.
pub struct Extras<'a, P: Spec> {
    /// A quicker way to the answer.
    pub solver: &'a dyn Solver<P>,
    /// Checks that catch engines which are wrong alike.
    pub invariants: &'a dyn Invariants<P>,
    /// Cases that chance seldom gives, and smaller counterexamples.
    pub generator: &'a dyn Generator<P>,
    /// A chosen suite, and feedback for the fuzzer.
    pub coverage: &'a dyn Coverage<P>,
    /// Boards and sentences for `explain`, and what `check` needs to watch a program.
    pub pictures: &'a dyn Pictures<P>,
    /// Exhaustive checks, for `prove`.
    pub proofs: &'a dyn Proofs,
    /// The same puzzle with a rule changed, which its fuzz target plays too.
    pub sibling: Option<P>,
}

struct Defaults;

impl<P: Spec> Solver<P> for Defaults {}
impl<P: Spec> Invariants<P> for Defaults {}
impl<P: Spec> Generator<P> for Defaults {}
impl<P: Spec> Coverage<P> for Defaults {}
impl<P: Spec> Pictures<P> for Defaults {}
impl Proofs for Defaults {}

impl<P: Spec> Extras<'_, P> {
    /// The default of everything.
    pub const NONE: Self = Self {
        solver: &Defaults,
        invariants: &Defaults,
        generator: &Defaults,
        coverage: &Defaults,
        pictures: &Defaults,
        proofs: &Defaults,
        sibling: None,
    };
}

/// A quicker way to the answer, and what a plain way costs.
pub trait Solver<P: Spec> {
    /// The answer, as quickly as it can be had. With `None`, the last engine is asked.
    fn solve(&self, _case: &P::Case) -> Option<Answer> {
        None
    }

    /// About how many cells a plain solution goes over. By default, a hundred for each value.
    fn cost(&self, case: &P::Case) -> u64 {
        100 * case.to_input().value_count() as u64
    }
}

/// What holds of any right engine. It catches engines that are wrong alike.
pub trait Invariants<P: Spec> {
    /// The invariant that a step breaks, if any. Invariants catch engines that are wrong alike.
    fn step_invariant(
        &self,
        _case: &P::Case,
        _before: &P::State,
        _step: P::Step,
        _after: &P::State,
    ) -> Option<&'static str> {
        None
    }

    /// Holds a machine to any invariant that needs further steps.
    ///
    /// # Errors
    /// The invariant that it breaks.
    fn engine_invariant(&self, _: &mut dyn Machine<P>, _: &P::Case) -> Result<(), Disagreement> {
        Ok(())
    }

    /// Holds each shortcut of a fast engine to its own claim. An unsound one seldom changes an
    /// answer, so comparing answers does not find it.
    ///
    /// # Errors
    /// The claim that is false, [`blaming`](Disagreement::blaming) the engine.
    fn audit(&self, _case: &P::Case) -> Result<(), Disagreement> {
        Ok(())
    }

    /// Cases whose answers follow from this one's, such as its mirror images. The first two are
    /// checked. Those with the same answer serve as edits, and to question a program.
    fn related_cases(&self, _case: &P::Case, _answer: Answer) -> RelatedCases<P::Case> {
        Box::new(std::iter::empty())
    }
}

/// Cases that chance seldom gives, and further ways to shrink one.
pub trait Generator<P: Spec> {
    /// A case aimed at the rules. One that is out of range is drawn again.
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> P::Case {
        P::Case::from_input(&Input::draw(P::SCHEMA, rng, wanted))
    }

    /// A case with this answer, or why there is none. With `None`, generated cases are searched.
    fn with_answer(&self, _: &mut Rng, _: Wanted, _: Answer) -> Option<Result<P::Case, String>> {
        None
    }

    /// A case like this one. With `None`, one of the schema's own edits is made.
    fn mutate(&self, _rng: &mut Rng, _case: &P::Case) -> Option<P::Case> {
        None
    }

    /// The ways to propose simpler cases, boldest first, given the `usual` ones of the schema.
    fn shrink_passes(&self, usual: Vec<Pass<P::Case>>) -> Vec<Pass<P::Case>> {
        usual
    }

    /// Breaks ties between cases of one size: less is easier to read.
    fn complexity(&self, case: &P::Case) -> u128 {
        case.to_input().complexity()
    }
}

/// What the cases should exercise: a stored suite, and the features that guide the fuzzer.
pub trait Coverage<P: Spec> {
    /// What `gen --suite --rebuild` printed. Without it, the suite is a few generated cases.
    fn stored_suite(&self) -> &'static str {
        ""
    }

    /// Cases at the boundaries of the statement, for a rebuilt suite.
    fn boundaries(&self, _rng: &mut Rng) -> Vec<Boundary<P::Case>> {
        Vec::new()
    }

    /// The features that [`Self::observe`] tells.
    fn families(&self) -> Families {
        &[]
    }

    /// Tells the features of each thing that happens along `steps`, or with `None` in the play that
    /// decides the answer. They are counted as situations, and guide the fuzzer.
    fn observe(&self, _: &P::Case, _steps: Option<&[P::Step]>, _see: &mut dyn FnMut(Features)) {}

    /// How a case turns out, as numbers below 512. The fuzzer compares a whole case that turns out
    /// in a new way. With `None`, that is the answer or its magnitude.
    fn outcomes(&self, _case: &P::Case) -> Option<Vec<usize>> {
        None
    }
}

/// What [`Invariants::related_cases`] returns. The cases are made as they are needed.
pub type RelatedCases<Case> = Box<dyn Iterator<Item = Related<Case>>>;

/// A case whose answer follows from another's, by a metamorphic relation.
#[derive(Debug, Clone)]
pub struct Related<Case> {
    /// Why, such as "mirroring a game keeps its answer".
    pub invariant: &'static str,
    /// The changed case.
    pub case: Case,
    /// Its answer.
    pub answer: Answer,
}

/// A case at a boundary of the statement.
#[derive(Debug, Clone)]
pub struct Boundary<Case> {
    /// Its name in the suite.
    pub name: String,
    /// The case.
    pub case: Case,
    /// The ways in which it reaches the boundary, each as some features. The suite takes enough cases
    /// of one name to have every way, and every case that lists none.
    pub ways: Vec<Features>,
}

impl<Case> Boundary<Case> {
    /// A case that the suite takes whatever else it has.
    pub fn named(name: impl Into<String>, case: Case) -> Self {
        Self { name: name.into(), case, ways: Vec::new() }
    }
}
