//! The traits that are enough to fuzz a puzzle and to minimize what fails.

use std::fmt::Display;
use std::hash::Hash;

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
    pub(crate) fn prefers(self, answer: Answer, other: Answer) -> bool {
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

    /// The minimizer keeps a candidate only if it is smaller, or as small and less cluttered.
    fn size(case: &Self::Case) -> Size;

    /// Breaks ties between cases of one size: less is easier to read.
    fn clutter(self, _case: &Self::Case) -> u64 {
        0
    }

    /// The ways to propose simpler cases, boldest first.
    fn passes(self) -> Vec<Pass<Self::Case>>;
}

pub(crate) type Candidates<Case> = Box<dyn Iterator<Item = Case>>;

/// A named way to propose simpler cases.
pub struct Pass<Case> {
    pub(crate) name: &'static str,
    pub(crate) is_search: bool,
    pub(crate) propose: Box<dyn Fn(Case) -> Candidates<Case>>,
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
    pub(crate) fn mapped<Other: 'static>(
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

/// A puzzle with its rules chosen: which steps a case allows, and what they lead to.
pub trait Puzzle: Shrink {
    /// One move.
    type Step: Copy;
    /// What machines must agree on after each step.
    type State: Clone + PartialEq;

    /// The puzzle's name in reports.
    fn name(self) -> &'static str;

    /// The steps that may follow the first `made`, numbered by `choice` from 0. Where there is
    /// no first one, play is over. A lockstep tries every choice.
    fn step(
        self,
        case: &Self::Case,
        state: &Self::State,
        made: usize,
        choice: usize,
    ) -> Option<Self::Step>;

    /// Names the last step of `path`, which is not empty.
    fn describe(self, _case: &Self::Case, path: &[Self::Step]) -> String {
        format!("step {}", path.len())
    }

    /// A state as reports show it.
    fn draw(state: &Self::State) -> String;

    /// The same, for a puzzle whose states mean little without their case.
    fn draw_in(self, _case: &Self::Case, state: &Self::State) -> String {
        Self::draw(state)
    }

    /// About how many cells a plain search of this case goes over. It sets how long
    /// [`Machine::answer`] may take before that is a hang; without it, a minute.
    fn search_cost(self, _case: &Self::Case) -> Option<u64> {
        None
    }

    /// Which score is the best.
    fn goal(self) -> Goal {
        Goal::Most
    }

    /// The answer if play stopped here. Where this is given, the best score of any state is
    /// the answer that machines are held to, the reference included.
    fn score(self, _case: &Self::Case, _state: &Self::State, _made: usize) -> Option<Answer> {
        None
    }

    /// A 64-bit hash of all that decides how play goes on. Where this is given, play stops at a
    /// state that was met after no more steps, since nothing new can follow.
    fn fingerprint(self, _case: &Self::Case, _state: &Self::State, _made: usize) -> Option<u64> {
        None
    }

    /// The law that a step breaks, if any. Laws catch engines that are wrong alike.
    fn broken_law(
        self,
        _case: &Self::Case,
        _before: &Self::State,
        _step: Self::Step,
        _after: &Self::State,
    ) -> Option<&'static str> {
        None
    }
}

/// Anything that plays: a reference, a fast back end, a planted fault or your own engine.
pub trait Machine<P: Puzzle> {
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
