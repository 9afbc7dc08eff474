//! The easy case of a puzzle: one with no choices to make.

use std::borrow::Borrow;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use super::Spec;
use super::about::About;
use super::engine::{Answer, Engines, Machine, answer_of};
use super::extras::Extras;
use super::fault::NoMistakes;
use super::picture::{Frame, Pictures};
use crate::schema::declared::{Schema, text};
use crate::schema::input::Input;

/// Engines that go on for longer are asked for their answers, and so are found to hang.
const MOST_STEPS: usize = 2_000_000;

/// A puzzle that has one step to take, again and again, until it ends. Every one is a [`Spec`].
pub trait Simulation: Copy + Send + Sync + 'static {
    /// What the engines must agree on after each step. Its grids are drawn as boards.
    type State: Clone + Eq + Hash + Debug + 'static;

    /// Its name on the command line.
    const NAME: &'static str;
    /// Its input, in the text form that `docs/input-formats.md` describes.
    const FORMAT: &'static str;

    /// Two independent engines, each made by [`Self::engine`], and then any others.
    fn simulators(self) -> Engines<Self>;

    /// An engine from the state at the start, a step that says whether another follows, and the
    /// answer at the end. Its `Inner` state is the puzzle's, or holds more and lends that.
    fn engine<Inner: Borrow<Self::State>, Printed: Display>(
        name: &str,
        start: fn(&Input) -> Inner,
        step: fn(&Input, &mut Inner) -> bool,
        answer: fn(&Input, &Inner) -> Printed,
    ) -> impl Machine<Self> {
        Simulator::<Self, _, _> { name, start, step, answer, play: None }
    }
}

/// A simulation's state, and whether it has ended.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Progress<State> {
    state: State,
    has_ended: bool,
}

impl<State: Debug> Debug for Progress<State> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}{}", self.state, if self.has_ended { " (the end)" } else { "" })
    }
}

impl<S: Simulation> Spec for S {
    type Case = Input;
    type State = Progress<S::State>;
    type Step = &'static str;
    type Mistake = NoMistakes;

    const SCHEMA: Schema = &[text(S::FORMAT)];

    fn about(self) -> About {
        About::new(S::NAME)
    }

    fn engines(self) -> Engines<Self> {
        self.simulators()
    }

    fn next_step(
        self,
        _: &Input,
        now: &Self::State,
        made: usize,
        choice: usize,
    ) -> Option<&'static str> {
        (choice == 0 && !now.has_ended && made < MOST_STEPS).then_some("step")
    }

    fn answer_at(self, _: &Input, _: &Self::State, _: usize) -> Option<Answer> {
        None
    }

    fn repeat_key(self, _: &Input, _: &Self::State, _: usize) -> Option<u64> {
        None
    }

    fn extras(&self) -> Extras<'_, Self> {
        Extras { pictures: &Numbered, ..Extras::NONE }
    }
}

/// Steps that are all alike go by their numbers alone.
struct Numbered;

impl<S: Simulation> Pictures<S> for Numbered {
    fn name_step(&self, _: &Input, path: &[&str]) -> Option<String> {
        Some(format!("step {}", path.len()))
    }

    fn picture(&self, _: &Input, _: &[&str], _: [&Progress<S::State>; 2], frame: &mut Frame) {
        frame.sentence.clear();
    }
}

struct Simulator<'a, S: Simulation, Inner, Printed> {
    name: &'a str,
    start: fn(&Input) -> Inner,
    step: fn(&Input, &mut Inner) -> bool,
    answer: fn(&Input, &Inner) -> Printed,
    play: Option<(Input, Inner, Progress<S::State>)>,
}

impl<S: Simulation, Inner: Borrow<S::State>, Printed: Display> Machine<S>
    for Simulator<'_, S, Inner, Printed>
{
    fn name(&self) -> &str {
        self.name
    }

    fn start(&mut self, case: &Input) {
        let inner = (self.start)(case);
        let shown = Progress { state: inner.borrow().clone(), has_ended: false };
        self.play = Some((case.clone(), inner, shown));
    }

    fn step(&mut self, _: &str) {
        let (case, inner, shown) = self.play.as_mut().expect("the machine was started");
        shown.has_ended = !(self.step)(case, inner);
        shown.state.clone_from((*inner).borrow());
    }

    fn state(&self) -> &Progress<S::State> {
        &self.play.as_ref().expect("the machine was started").2
    }

    fn answer(&mut self, case: &Input) -> Answer {
        answer_of(&self.output(case).unwrap_or_default())
    }

    fn output(&mut self, case: &Input) -> Option<String> {
        let mut inner = (self.start)(case);
        while (self.step)(case, &mut inner) {}
        Some((self.answer)(case, &inner).to_string())
    }
}
