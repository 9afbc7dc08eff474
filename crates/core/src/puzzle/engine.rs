//! What an engine is, and how to make one of three functions.

use std::any::TypeId;
use std::borrow::Borrow;
use std::hash::Hash;

use super::Spec;
use crate::cases::rng::hash_of;

/// What a solution prints. Wider than any right answer, so that wrong ones fit too.
pub type Answer = i64;

/// The number that stands for a printed text: itself if it is one, or else a hash of its words.
pub fn answer_of(output: &str) -> Answer {
    let number = output.trim().parse().ok().filter(|it: &Answer| it.to_string() == output.trim());
    number.unwrap_or_else(|| hash_of(Vec::from_iter(output.split_whitespace())) as Answer)
}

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

    /// What the machine prints, where that is text of any shape. Its [`answer`](Self::answer) is
    /// then the [`answer_of`] that text.
    fn output(&mut self, _case: &P::Case) -> Option<String> {
        None
    }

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
    let answer = move |case: &P::Case| Reply::Number(answer(case));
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
    Solve: Fn(&P::Case) -> Reply,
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
        match (self.answer)(case) {
            Reply::Number(answer) => answer,
            Reply::Text(text) => answer_of(&text),
        }
    }

    fn output(&mut self, case: &P::Case) -> Option<String> {
        if let Reply::Text(text) = (self.answer)(case) { Some(text) } else { None }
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

/// As [`engine`], with an answer that is any text. [`Spec::answer_at`] then gives `None`.
pub fn engine_with_output<P: Spec, Inner: Borrow<P::State> + Hash + 'static>(
    name: &str,
    start: impl Fn(&P::Case) -> Inner,
    step: impl Fn(&P::Case, &Inner, P::Step) -> Inner,
    output: impl Fn(&P::Case) -> String,
) -> impl Machine<P> {
    let answer = move |case: &P::Case| Reply::Text(output(case));
    Stepping { name, start, step, answer, case: None, states: Vec::new() }
}

enum Reply {
    Number(Answer),
    Text(String),
}

/// Whether an answer may stand for a text. No plain answer of that size is common.
pub(crate) fn may_be_hash(answer: Answer) -> bool {
    answer.unsigned_abs() > u32::MAX.into()
}

/// Sorts answers into fewer than 200 classes: small numbers, magnitudes, and groups of texts.
pub fn answer_class(answer: Answer) -> usize {
    match answer.saturating_add(1).unsigned_abs() {
        small @ ..64 => small as usize,
        hash if hash >> 52 > 0 => 128 + hash as usize % 64,
        large => 64 + large.ilog2() as usize,
    }
}
