//! The one trait that declares a puzzle.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use fastrand::Rng;

use super::about::About;
use super::chance::hash_of;
use super::disagreement::Disagreement;
use super::engine::Engines;
use super::fault::Model;
use super::guard::{Call, Moment, Work, calling, watch};
use super::panics::aside;
use super::picture::{Frame, Scenery, View};
use super::proof::{Bound, Proof};
use super::puzzle::{Answer, Goal, Machine, Pass, Puzzle, Shrink, Size};
use super::schema::field::Range;
use super::schema::fit::Wanted;
use super::schema::input::{Case, Input};
use super::schema::part::Schema;
use super::schema::shrink;
use super::situations::{Facts, Families};

/// A puzzle: the shape of its input, two engines, and the steps on which they are compared.
///
/// That gives it every command of a [`Cli`](crate::Cli), [`Cases`](crate::Cases) and a
/// [fuzz target](crate::fuzz_target). The provided methods are extras, and
/// [the module](crate::spec) says what each adds.
pub trait Spec: Copy + Send + Sync + 'static {
    /// An input: [`Input`], or a type of your own.
    type Case: Case;
    /// What engines must agree on after each step.
    type State: Clone + Eq + Hash + Debug + 'static;
    /// One move. `explain --moves` knows it by the first letter of its text.
    type Step: Copy + Display;
    /// [`NoMistakes`](crate::spec::NoMistakes), or the forms of the mistakes that people make.
    type Mistake: Model<Self>;

    /// The shape of the input.
    const SCHEMA: Schema;
    /// Which answer of any state is the answer of the case.
    const GOAL: Goal = Goal::Most;
    /// The facts that [`Self::observe`] tells.
    const FAMILIES: Families = &[];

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

    /// The same puzzle with a rule changed, which its fuzz target plays too.
    fn sibling(self) -> Option<Self> {
        None
    }

    /// The answer, as quickly as it can be had. By default, the last engine's.
    fn solve(self, case: &Self::Case) -> Answer {
        let mut engine = self.engines().pop().expect("a puzzle has engines");
        let name = engine.name().to_owned();
        watch(&|_| name.clone(), Some(case), Work::UNKNOWN, || {
            calling(Call::new(0, Moment::Answer));
            engine.answer(case)
        })
    }

    /// About how many cells a plain solution goes over. By default, a hundred for each value.
    fn cost(self, case: &Self::Case) -> u64 {
        100 * case.to_input().value_count() as u64
    }

    /// A hash of all that decides how play goes on, or `None` to go on regardless. Play stops at
    /// one that was met after no more steps. By default it is of the state and `made`.
    fn repeat_key(self, _case: &Self::Case, state: &Self::State, made: usize) -> Option<u64> {
        Some(hash_of((state, made)))
    }

    /// The law that a step breaks, if any. Laws catch engines that are wrong alike.
    fn step_law(
        self,
        _case: &Self::Case,
        _before: &Self::State,
        _step: Self::Step,
        _after: &Self::State,
    ) -> Option<&'static str> {
        None
    }

    /// Holds a machine to any law that needs further steps.
    ///
    /// # Errors
    /// The law that it breaks.
    fn machine_law(self, _: &mut dyn Machine<Self>, _: &Self::Case) -> Result<(), Disagreement> {
        Ok(())
    }

    /// Holds each shortcut of a fast engine to its own claim. An unsound one seldom changes an
    /// answer, so comparing answers does not find it.
    ///
    /// # Errors
    /// The claim that is false, [`blaming`](Disagreement::blaming) the engine.
    fn audit(self, _case: &Self::Case) -> Result<(), Disagreement> {
        Ok(())
    }

    /// Cases whose answers follow from this one's, such as its mirror images. The first two are
    /// checked as laws. Those with the same answer serve as edits, and to question a program.
    fn twins(self, _case: &Self::Case, _answer: Answer) -> impl Iterator<Item = Twin<Self::Case>> {
        std::iter::empty()
    }

    /// A case aimed at the rules. One that is out of range is drawn again.
    fn generate(self, rng: &mut Rng, wanted: Wanted) -> Self::Case {
        Self::Case::from_input(&Input::draw(Self::SCHEMA, rng, wanted))
    }

    /// A case with this answer, or why there is none. With `None`, generated cases are searched.
    fn with_answer(self, _: &mut Rng, _: Wanted, _: Answer) -> Option<Result<Self::Case, String>> {
        None
    }

    /// A case like this one. With `None`, one of the schema's own edits is made.
    fn mutate(self, _rng: &mut Rng, _case: &Self::Case) -> Option<Self::Case> {
        None
    }

    /// The ways to propose simpler cases, boldest first, given the `usual` ones of the schema.
    fn shrink_passes(self, usual: Vec<Pass<Self::Case>>) -> Vec<Pass<Self::Case>> {
        usual
    }

    /// Breaks ties between cases of one size: less is easier to read.
    fn untidiness(self, case: &Self::Case) -> u64 {
        case.to_input().clutter()
    }

    /// What `gen --suite --rebuild` printed. Without it, the suite is a few generated cases.
    fn stored_suite(self) -> &'static str {
        ""
    }

    /// Cases at the boundaries of the statement, for a rebuilt suite.
    fn boundaries(self, _rng: &mut Rng) -> Vec<Boundary<Self::Case>> {
        Vec::new()
    }

    /// Tells the facts of each thing that happens along `steps`, or with `None` in the play that
    /// decides the answer. They are counted as situations, and guide the fuzzer.
    fn observe(self, _: &Self::Case, _steps: Option<&[Self::Step]>, _see: &mut dyn FnMut(Facts)) {}

    /// Tells how a case turns out, as numbers below 512. The fuzzer compares a whole case that
    /// turns out in a new way. By default, that is the answer or its magnitude.
    fn outcomes(self, case: &Self::Case, see: &mut dyn FnMut(usize)) {
        see(match self.solve(case).saturating_add(1).unsigned_abs() {
            small @ ..64 => small as usize,
            large => 64 + large.ilog2() as usize,
        });
    }

    /// Exhaustive checks of the engines, for `prove`.
    fn proofs(self, _bound: Bound) -> Vec<Proof> {
        Vec::new()
    }

    /// The aspects of a state that programs hold in their variables, each with its name.
    fn views(self, _case: &Self::Case, _state: &Self::State) -> Vec<(&'static str, View)> {
        Vec::new()
    }

    /// What a picture calls a thing of the views, which may be of one of their kinds.
    fn label(self, thing: usize, _kind: Option<usize>) -> String {
        (thing + 1).to_string()
    }

    /// The case that starts from this state, if there is one. It shows a wrong move at once.
    fn resume(self, _case: &Self::Case, _state: &Self::State) -> Option<Self::Case> {
        None
    }

    /// A state as text, where its case is not at hand.
    fn sketch(state: &Self::State) -> String {
        format!("{state:?}")
    }

    /// A state as reports show it.
    fn draw_state(self, _case: &Self::Case, state: &Self::State) -> String {
        Self::sketch(state)
    }

    /// Names the last step of `path`, which is not empty.
    fn name_step(self, _case: &Self::Case, path: &[Self::Step]) -> String {
        let last = &path[path.len().saturating_sub(12)..];
        let names: Vec<String> = last.iter().map(ToString::to_string).collect();
        let earlier = if last.len() < path.len() { "..., " } else { "" };
        format!("{} {} ({earlier}{})", self.about().round_name, path.len(), names.join(", "))
    }

    /// The line of `explain --trace` for the state after `path`: the steps made, the last of
    /// them, and the views.
    fn trace(self, case: &Self::Case, path: &[Self::Step], state: &Self::State) -> String {
        let step = path.last().map_or("start".to_owned(), ToString::to_string);
        let mut words: Vec<String> =
            self.views(case, state).iter().map(|(_, view)| view.to_string()).collect();
        words.extend(words.is_empty().then(|| format!("{state:?}")));
        format!("{} {step} {}", path.len(), words.join(" "))
    }

    /// The board that frames are drawn on. Without it, a frame is [`Self::draw_state`]'s text.
    fn scenery(self, _case: &Self::Case) -> Option<Scenery> {
        None
    }

    /// Fills in the frame for the last step of `path`, from the states before and after it. At
    /// the start the path is empty. A faulty program's states are drawn by this too.
    fn picture(self, _: &Self::Case, _path: &[Self::Step], _: [&Self::State; 2], _: &mut Frame) {}

    /// The play that `explain` shows. With `None`, a shortest one that gives the answer.
    fn steps_to_show(self, _case: &Self::Case) -> Option<Vec<Self::Step>> {
        None
    }

    /// A sentence on where `steps` leave the play, and the round from which it repeats for ever.
    fn conclusion(self, _: &Self::Case, _steps: &[Self::Step]) -> Option<(String, Option<u32>)> {
        None
    }

    /// Why an answer that is better than the right one cannot be reached.
    fn refute(self, _case: &Self::Case, _claimed: Answer) -> Option<String> {
        None
    }
}

/// A case whose answer follows from another's.
#[derive(Debug, Clone)]
pub struct Twin<Case> {
    /// Why, such as "mirroring a game keeps its answer".
    pub law: &'static str,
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
    /// The ways in which it reaches the boundary, each as some facts. The suite takes enough cases
    /// of one name to have every way, and every case that lists none.
    pub ways: Vec<Facts>,
}

impl<Case> Boundary<Case> {
    /// A case that the suite takes whatever else it has.
    pub fn named(name: impl Into<String>, case: Case) -> Self {
        Self { name: name.into(), case, ways: Vec::new() }
    }
}

impl<P: Spec> Shrink for P {
    type Case = P::Case;

    fn size(case: &P::Case) -> Size {
        case.to_input().size()
    }

    fn clutter(self, case: &P::Case) -> u64 {
        self.untidiness(case)
    }

    fn passes(self) -> Vec<Pass<P::Case>> {
        let legal = |input: Input| match input.breach(Range::Harness) {
            None => Some(P::Case::from_input(&input)),
            Some(_) => None,
        };
        let usual = shrink::passes().into_iter().map(|pass| pass.mapped(Case::to_input, legal));
        self.shrink_passes(usual.collect())
    }
}

impl<P: Spec> Puzzle for P {
    type Step = P::Step;
    type State = P::State;

    fn name(self) -> &'static str {
        self.about().name
    }

    fn search_cost(self, case: &P::Case) -> Option<u64> {
        aside("a cost", || self.cost(case))
    }

    fn goal(self) -> Goal {
        P::GOAL
    }

    #[inline]
    fn step(self, case: &P::Case, state: &P::State, made: usize, choice: usize) -> Option<P::Step> {
        self.next_step(case, state, made, choice)
    }

    fn describe(self, case: &P::Case, path: &[P::Step]) -> String {
        self.name_step(case, path)
    }

    fn draw(state: &P::State) -> String {
        P::sketch(state)
    }

    fn draw_in(self, case: &P::Case, state: &P::State) -> String {
        self.draw_state(case, state)
    }

    #[inline]
    fn score(self, case: &P::Case, state: &P::State, made: usize) -> Option<Answer> {
        self.answer_at(case, state, made)
    }

    #[inline]
    fn fingerprint(self, case: &P::Case, state: &P::State, made: usize) -> Option<u64> {
        self.repeat_key(case, state, made)
    }

    #[inline]
    fn broken_law(
        self,
        case: &P::Case,
        before: &P::State,
        step: P::Step,
        after: &P::State,
    ) -> Option<&'static str> {
        self.step_law(case, before, step, after)
    }
}
