//! What the harness needs of a puzzle. Everything below `puzzles` is generic over this.

mod disagreement;
mod fault;
mod proof;
pub(crate) mod replay;

use std::fmt::Display;
use std::hash::Hash;
use std::time::Duration;

use fastrand::Rng;

pub(crate) use disagreement::{Disagreement, Side};
pub(crate) use fault::Fault;
pub(crate) use proof::{Bound, Proof};

use crate::text::{self, Numbers, ParseError};
use replay::Explanation;

/// What a solution prints. Wider than any right answer, so that wrong ones fit too.
pub(crate) type Answer = i64;

/// A puzzle's names and its limits on the judge.
pub(crate) struct Info {
    pub(crate) name: &'static str,
    pub(crate) problem_number: &'static str,
    pub(crate) description: &'static str,
    /// What [`Size::items`] counts.
    pub(crate) item: &'static str,
    /// A variation of another puzzle; commands without a puzzle leave it out.
    pub(crate) is_sibling: bool,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit_mb: u64,
    pub(crate) fuzz_targets: &'static [&'static str],
    /// The built-in suite, in the format of `harness::suite`.
    pub(crate) suite: &'static str,
}

/// Which cases are allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Range {
    /// What the problem statement promises: all that an outside program may be given.
    Statement,
    /// All that the engines handle.
    Harness,
}

/// How big a case is. The order is the minimizer's: the board's side counts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub(crate) side: usize,
    pub(crate) items: usize,
}

/// The dimensions that a user asked for; the generator picks the others.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) side: Option<usize>,
    pub(crate) pieces: Option<usize>,
}

/// One engine's way from a case to its answer.
pub(crate) struct Solver<Case> {
    pub(crate) name: &'static str,
    pub(crate) solve: Box<dyn Fn(&Case) -> Answer>,
}

/// A puzzle with its rules chosen.
pub(crate) trait Puzzle: Copy + Send + Sync + 'static {
    /// An input. It displays in the statement's exact format.
    type Case: Clone + Eq + Hash + Display + Send + Sync;
    /// One concrete form of a mistake.
    type Model: Copy + Send + Sync;

    fn info(self) -> &'static Info;

    /// Reads a case in the harness range.
    fn read(numbers: &mut Numbers) -> Result<Self::Case, ParseError>;
    /// What puts `case` outside `range`, if anything does.
    fn breach(case: &Self::Case, range: Range) -> Option<String>;
    fn size(case: &Self::Case) -> Size;

    /// The answer by the fastest engine.
    fn solve(self, case: &Self::Case) -> Answer;
    /// Every engine that runs on this machine.
    fn solvers(self) -> Vec<Solver<Self::Case>>;
    /// Runs the engines in lockstep and checks the laws. A fault takes the second engine's place.
    fn compare(self, case: &Self::Case, fault: Option<Self::Model>) -> Result<(), Disagreement>;

    fn faults(self) -> Vec<Fault<Self::Model>>;
    fn solve_wrongly(self, case: &Self::Case, fault: Self::Model) -> Answer;
    /// Whether a plain search of this case takes too long to be repeated for many faults.
    fn is_costly(self, _case: &Self::Case) -> bool {
        false
    }

    /// Says why the statement has no case of this shape.
    fn check_shape(shape: Shape) -> Result<(), String>;
    /// A case aimed at the rules.
    fn generate(self, rng: &mut Rng, range: Range, shape: Shape) -> Self::Case;
    /// Uniform sizes and uniform cells in the statement range: the baseline for scores.
    fn generate_uniform(rng: &mut Rng) -> Self::Case;
    /// A case in the statement range with this answer, or why none was found.
    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Self::Case, String>;
    /// Named cases at the boundaries of the statement, for the suite.
    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Self::Case)>;

    /// Breaks ties between cases of one size: less is easier to read.
    fn clutter(self, case: &Self::Case) -> u64;
    /// Edits of `case` that may be simpler, boldest first.
    fn shrink_steps(self, case: &Self::Case) -> impl Iterator<Item = Self::Case>;
    /// Fresh cases, smaller than `case`, that may fail as it does. Empty when none is smaller.
    fn smaller_lookalikes(
        self,
        case: &Self::Case,
        range: Range,
        rng: Rng,
    ) -> impl Iterator<Item = Self::Case>;

    /// The cases that the fuzz target `target` goes through for these bytes.
    fn decode_artifact(self, target: &str, bytes: &[u8]) -> Vec<Self::Case>;
    /// Bytes that start `target` on this case, for its corpus.
    fn encode_artifact(self, target: &str, case: &Self::Case, rng: &mut Rng) -> Vec<u8>;

    fn proofs(self, fault: Option<Self::Model>, bound: Bound) -> Vec<Proof>;

    /// What happens in `case`, beside what happens under `fault`.
    fn explain(self, case: &Self::Case, fault: Option<Self::Model>) -> Explanation;
    /// One plain line for each step, to diff against a solution's debug output.
    fn trace(self, case: &Self::Case, fault: Option<Self::Model>) -> Vec<String>;
}

/// Reads a whole text as one case. Returns it with notes about what was skipped.
pub(crate) fn parse<P: Puzzle>(bytes: &[u8]) -> Result<(P::Case, Vec<String>), ParseError> {
    let (text, _) = text::decode(bytes);
    let mut numbers = Numbers::new(&text);
    let case = P::read(&mut numbers)?;
    let notes = numbers.finish(format_args!("a whole case with N={}", P::size(&case).side))?;
    Ok((case, notes))
}

/// The generator for item `index` of a seeded stream. It depends on no other item, so threads
/// may take items in any order.
pub(crate) fn rng_at(seed: u64, index: u64) -> Rng {
    let stream = Rng::with_seed(seed).u64(..);
    Rng::with_seed(Rng::with_seed(stream ^ index).u64(..))
}
