//! The one trait that declares a puzzle.

pub mod about;
mod boards;
pub mod engine;
pub mod extras;
pub mod fault;
pub mod features;
pub mod picture;
pub mod proof;
pub mod simulation;

use std::fmt::{Debug, Display};
use std::hash::Hash;

use about::About;
use engine::{Answer, Engines, Goal};
use extras::Extras;
use fastrand::Rng;
use fault::Model;

use crate::cases::rng::hash_of;
use crate::cases::{generate, suite};
use crate::compare::lockstep::Lockstep;
use crate::guard::panics::try_helper;
use crate::guard::{Call, Moment, Work, calling, watch};
use crate::minimize::pass::{Pass, Shrink, Size};
use crate::schema::choices::Range;
use crate::schema::declared::Schema;
use crate::schema::input::Case;
use crate::schema::shrink;

/// A puzzle: the shape of its input, two engines, and the steps on which they are compared.
///
/// That gives it every command of a `Cli`, [`Cases`](crate::Cases) and a
/// [fuzz target](crate::fuzz_target).
pub trait Spec: Copy + Send + Sync + 'static {
    /// An input: [`Input`](crate::spec::Input), or a type of your own.
    type Case: Case;
    /// What engines must agree on after each step.
    type State: Clone + Eq + Hash + Debug + 'static;
    /// One move. `explain --moves` knows it by the first letter of its text.
    type Step: Copy + Display;
    /// [`NoMistakes`](crate::spec::NoMistakes), or the variants of the mistakes that people make.
    type Mistake: Model<Self>;

    /// The shape of the input.
    const SCHEMA: Schema;
    /// Which answer of any state is the answer of the case.
    const GOAL: Goal = Goal::Most;

    /// Its names and limits.
    fn about(self) -> About;

    /// Two independent references, and then any fast engines.
    fn engines(self) -> Engines<Self>;

    /// The steps that may follow the first `made`, numbered by `choice` from 0. Where there is
    /// no first one, play is over. Every choice is tried.
    fn next_step(
        self,
        case: &Self::Case,
        state: &Self::State,
        made: usize,
        choice: usize,
    ) -> Option<Self::Step>;

    /// The answer if play stopped here, if it may.
    fn answer_at(self, case: &Self::Case, state: &Self::State, made: usize) -> Option<Answer>;

    /// Why `range` forbids a case that the schema allows, if it does.
    fn forbids(_case: &Self::Case, _range: Range) -> Option<String> {
        None
    }

    /// A hash of all that decides how play goes on, or `None` to go on regardless. Play stops at
    /// one that was met after no more steps. By default it is of the state and `made`.
    fn repeat_key(self, _case: &Self::Case, state: &Self::State, made: usize) -> Option<u64> {
        Some(hash_of((state, made)))
    }

    /// The opt-in traits that the puzzle implements.
    #[inline]
    fn extras(&self) -> Extras<'_, Self> {
        Extras::NONE
    }
}

impl<P: Spec> Shrink for P {
    type Case = P::Case;

    fn size(case: &P::Case) -> Size {
        case.to_input().size()
    }

    fn complexity(self, case: &P::Case) -> u128 {
        self.extras().generator.complexity(case)
    }

    fn neighbour(self, case: &P::Case, rng: &mut Rng) -> Option<P::Case> {
        Some(generate::mutate(self, rng, case))
    }

    fn passes(self) -> Vec<Pass<P::Case>> {
        let usual = shrink::passes()
            .into_iter()
            .map(|pass| pass.mapped(Case::to_input, |_, it| P::Case::from_input(&it)));
        let mut passes = self.extras().generator.shrink_passes(usual.collect());
        // A stored suite has the least witness of each known fault, which chance may not draw.
        if !self.extras().coverage.stored_suite().is_empty() {
            passes.push(Pass::search("suite cases", move |case| {
                let size = Self::size(&case);
                suite::cases(self).into_iter().filter(move |it| Self::size(it) < size)
            }));
        }
        passes
    }
}

/// The answer, as quickly as it can be had: by the puzzle's solver, or else by its last engine.
pub fn solve<P: Spec>(puzzle: P, case: &P::Case) -> Answer {
    puzzle.extras().solver.solve(case).unwrap_or_else(|| {
        let mut engine = puzzle.engines().pop().expect("a puzzle has engines");
        let name = engine.name().to_owned();
        watch(&|_| name.clone(), Some(case), Work::UNKNOWN, || {
            calling(Call::new(0, Moment::Answer));
            engine.answer(case)
        })
    })
}

/// The same as it is printed.
pub fn output<P: Spec>(puzzle: P, case: &P::Case) -> String {
    match solve(puzzle, case) {
        answer if engine::may_be_hash(answer) => {
            Lockstep::of(puzzle, puzzle.engines()).spelled(case, answer).trim_end().to_owned()
        }
        answer => answer.to_string(),
    }
}

/// What a plain solution does on a case, unless working that out panics.
pub fn cost<P: Spec>(puzzle: P, case: &P::Case) -> Option<u64> {
    try_helper("a cost", || puzzle.extras().solver.cost(case))
}

/// Names the last step of `path`, which is not empty.
pub fn name_step<P: Spec>(puzzle: P, case: &P::Case, path: &[P::Step]) -> String {
    puzzle.extras().pictures.name_step(case, path).unwrap_or_else(|| {
        let last = &path[path.len().saturating_sub(12)..];
        let names: Vec<String> = last.iter().map(ToString::to_string).collect();
        let earlier = if last.len() < path.len() { "..., " } else { "" };
        format!("{} {} ({earlier}{})", puzzle.about().round_name, path.len(), names.join(", "))
    })
}
