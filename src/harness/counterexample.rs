//! A disagreement together with its case.

use std::fmt;

use super::disagreement::Disagreement;
use super::minimize::shrink_disagreement;
use super::puzzle::Puzzle;

/// A case on which two engines differ, a law fails, or an engine panics.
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

    /// The other engine's answer. It equals [`Self::expected`] when only states differ, and
    /// after a panic.
    pub fn actual(&self) -> i64 {
        self.disagreement.actual
    }

    pub(crate) fn new<P: Puzzle>(
        puzzle: P,
        input: impl fmt::Display,
        disagreement: Disagreement,
    ) -> Self {
        Self::named(puzzle.name(), input, disagreement)
    }

    pub(crate) fn named(
        puzzle: &'static str,
        input: impl fmt::Display,
        disagreement: Disagreement,
    ) -> Self {
        let mut input = input.to_string();
        input.extend((!input.ends_with('\n')).then_some('\n'));
        Self { puzzle, input, disagreement }
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} on this {} case:", self.disagreement.verdict(), self.puzzle)?;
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

/// Runs `compare` on one case, and minimizes a failure. A wrong answer stays a wrong answer, and
/// a panic a panic.
///
/// # Errors
/// The smallest case found on which `compare` fails.
pub fn check<P: Puzzle, T>(
    puzzle: P,
    case: &P::Case,
    compare: impl FnMut(&P::Case) -> Result<T, Disagreement>,
) -> Result<T, Counterexample> {
    check_within(puzzle, case, &|_| true, compare)
}

/// As [`check`], among the cases that `allows` accepts.
pub(crate) fn check_within<P: Puzzle, T>(
    puzzle: P,
    case: &P::Case,
    allows: &dyn Fn(&P::Case) -> bool,
    mut compare: impl FnMut(&P::Case) -> Result<T, Disagreement>,
) -> Result<T, Counterexample> {
    compare(case).map_err(|found| {
        let shrunk = shrink_disagreement(puzzle, case.clone(), found, allows, &mut |case| {
            compare(case).err()
        });
        Counterexample::new(puzzle, shrunk.case, shrunk.failure)
    })
}
