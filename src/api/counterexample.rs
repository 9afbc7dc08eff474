//! A disagreement as a value, with its case already minimized.

use std::fmt;

use crate::harness::campaign::Stream;
use crate::harness::minimize::shrink_disagreement;
use crate::harness::suite;
use crate::harness::verdict::Verdict;
use crate::puzzle::{Disagreement, Puzzle, Range};

/// A case on which two engines differ, or on which a law fails.
///
/// It displays as a report with the input, both answers, and the first step that differs.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample {
    puzzle: &'static str,
    input: String,
    disagreement: Disagreement,
}

impl Counterexample {
    /// The puzzle's name on the command line.
    pub fn puzzle(&self) -> &str {
        self.puzzle
    }

    /// The case, in the statement's input format.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The reference engine's answer.
    pub fn expected(&self) -> i64 {
        self.disagreement.expected
    }

    /// The other engine's answer. It equals [`Self::expected`] when only states differ.
    pub fn actual(&self) -> i64 {
        self.disagreement.actual
    }

    pub(super) fn new<P: Puzzle>(
        puzzle: P,
        input: impl fmt::Display,
        disagreement: Disagreement,
    ) -> Self {
        Self { puzzle: puzzle.info().name, input: input.to_string(), disagreement }
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} on this {} case:", Verdict::of(&self.disagreement), self.puzzle)?;
        writeln!(f, "{}expected {}, actual {}", self.input, self.expected(), self.actual())?;
        write!(f, "{}", self.disagreement)
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test print the report.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}

/// Runs `compare` on one case, and minimizes a failure.
pub(super) fn check_case<P: Puzzle>(
    puzzle: P,
    case: &P::Case,
    compare: impl Fn(&P::Case) -> Result<(), Disagreement>,
) -> Result<(), Counterexample> {
    if let Some(breach) = P::breach(case, Range::Harness) {
        panic!("not a valid case: {breach}");
    }
    compare(case).map_err(|found| {
        let shrunk = shrink_disagreement(puzzle, case.clone(), found, None, compare);
        Counterexample::new(puzzle, shrunk.case, shrunk.failure)
    })
}

/// Runs `compare` on the suite and then on `generated` cases, all in the statement range.
pub(super) fn check_many<P: Puzzle>(
    puzzle: P,
    generated: u64,
    compare: impl Fn(&P::Case) -> Result<(), Disagreement>,
) -> Result<(), Counterexample> {
    let stream = Stream { puzzle, listed: suite::cases(puzzle), seed: 0, range: Range::Statement };
    let total = generated.saturating_add(stream.listed.len() as u64);
    (0..total).try_for_each(|index| check_case(puzzle, &stream.case(index), &compare))
}
