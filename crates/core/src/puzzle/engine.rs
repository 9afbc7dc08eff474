//! What an engine is, and how to make one of three functions.

use std::any::TypeId;
use std::borrow::Borrow;
use std::hash::Hash;

use super::Spec;
use crate::cases::rng::hash_of;

/// What a solution prints. Wider than any right answer, so that wrong ones fit too.
pub type Answer = i64;

/// Which score of any state is the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The highest.
    Most,
    /// The lowest.
    Least {
        /// The answer where no state has a score.
        otherwise: Answer,
    },
}

impl Goal {
    /// Whether `answer` claims more than `other` does.
    #[inline]
    pub fn prefers(self, answer: Answer, other: Answer) -> bool {
        match self {
            Self::Most => answer > other,
            Self::Least { otherwise } => {
                answer != otherwise && (other == otherwise || answer < other)
            }
        }
    }

    pub(crate) fn otherwise(self) -> Option<Answer> {
        if let Self::Least { otherwise } = self { Some(otherwise) } else { None }
    }
}

/// Anything that plays: a reference, a fast back end, a planted fault or your own engine.
pub trait Machine<P: Spec> {
    /// The machine's name in reports.
    fn name(&self) -> &str;

    /// Forgets any earlier case, and sets this one up.
    fn start(&mut self, case: &P::Case);

    /// Takes one step of the case that was started.
    fn step(&mut self, step: P::Step);

    /// The state after the last step, or at the start.
    fn state(&self) -> &P::State;

    /// Solves a case by the machine's own search or loop, whatever was started.
    fn answer(&mut self, case: &P::Case) -> Answer;

    /// Goes back to the state after `made` steps, and says whether it could. A machine that
    /// cannot is started again and given those steps.
    fn rewind(&mut self, _made: usize) -> bool {
        false
    }

    /// A hash of what the machine holds beyond its state: `Some(0)` for nothing. Unless every
    /// machine gives one, states that repeat are compared again.
    fn memory(&self) -> Option<u64> {
        None
    }
}

/// A puzzle's engines: two independent references, and then any fast ones.
pub type Engines<P> = Vec<Box<dyn Machine<P>>>;

/// Lists machines as [`Engines`](crate::spec::Engines).
#[macro_export]
macro_rules! engines {
    ($($machine:expr),+ $(,)?) => {
        vec![$(Box::new($machine) as Box<dyn $crate::spec::Machine<_>>),+]
    };
}

/// A machine from the state at the start, the state after a step, and a search of its own for
/// the answer. Its `Inner` state is the puzzle's, or holds more and lends that.
pub fn engine<P: Spec, Inner: Borrow<P::State> + Hash + 'static>(
    name: &str,
    start: impl Fn(&P::Case) -> Inner,
    step: impl Fn(&P::Case, &Inner, P::Step) -> Inner,
    answer: impl Fn(&P::Case) -> Answer,
) -> impl Machine<P> {
    Stepping { name, start, step, answer, case: None, states: Vec::new() }
}

struct Stepping<'a, Case, Inner, Start, Step, Solve> {
    name: &'a str,
    start: Start,
    step: Step,
    answer: Solve,
    case: Option<Case>,
    /// At the start, and after each step so far.
    states: Vec<Inner>,
}

const NOT_STARTED: &str = "the machine was started";

impl<P, Inner, Start, Step, Solve> Machine<P> for Stepping<'_, P::Case, Inner, Start, Step, Solve>
where
    P: Spec,
    Inner: Borrow<P::State> + Hash + 'static,
    Start: Fn(&P::Case) -> Inner,
    Step: Fn(&P::Case, &Inner, P::Step) -> Inner,
    Solve: Fn(&P::Case) -> Answer,
{
    fn name(&self) -> &str {
        self.name
    }

    fn start(&mut self, case: &P::Case) {
        self.states.clear();
        self.states.reserve(16);
        self.states.push((self.start)(case));
        self.case = Some(case.clone());
    }

    fn step(&mut self, step: P::Step) {
        let (case, last) = self.case.as_ref().zip(self.states.last()).expect(NOT_STARTED);
        self.states.push((self.step)(case, last, step));
    }

    fn state(&self) -> &P::State {
        self.states.last().expect(NOT_STARTED).borrow()
    }

    fn answer(&mut self, case: &P::Case) -> Answer {
        (self.answer)(case)
    }

    fn rewind(&mut self, made: usize) -> bool {
        self.states.truncate(made + 1);
        true
    }

    fn memory(&self) -> Option<u64> {
        let is_all_shown = TypeId::of::<Inner>() == TypeId::of::<P::State>();
        Some(if is_all_shown { 0 } else { hash_of(self.states.last()) })
    }
}
