//! A disagreement together with its case.

use std::fmt;

use super::disagreement::Disagreement;
use crate::puzzle::Spec;
use crate::text::count;

/// The extension of the file that holds the cases to run before the one beside it.
pub const EARLIER: &str = "before";

/// A case on which two engines differ, an invariant fails, or an engine panics.
///
/// It displays as a report with the input, both answers, and the first step that differs.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample {
    puzzle: &'static str,
    input: String,
    earlier: Box<[String]>,
    disagreement: Box<Disagreement>,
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

    /// The cases that must run before it, in order, for an engine that keeps something between
    /// cases. Usually there are none.
    pub fn earlier(&self) -> &[String] {
        &self.earlier
    }

    /// The engine at fault, where a vote, an invariant or a panic shows which that is.
    pub fn engine(&self) -> Option<&str> {
        self.disagreement.engine()
    }

    /// The answer of the engines that agree, or else of the reference. It is 0 where a budget ran
    /// out before it was known.
    pub fn expected(&self) -> i64 {
        self.disagreement.numbers()[0]
    }

    /// The other engine's answer. It equals [`Self::expected`] when only states differ, and
    /// after a panic.
    pub fn actual(&self) -> i64 {
        self.disagreement.numbers()[1]
    }

    /// Those two answers as they are printed, for a puzzle whose answers are text.
    pub fn outputs(&self) -> Option<[&str; 2]> {
        self.disagreement.answers.as_ref().map(|both| both.each_ref().map(String::as_str))
    }

    pub fn new<P: Spec>(puzzle: P, input: impl fmt::Display, disagreement: Disagreement) -> Self {
        let mut input = input.to_string();
        input.extend((!input.ends_with('\n')).then_some('\n'));
        Self {
            puzzle: puzzle.about().name,
            input,
            earlier: Box::default(),
            disagreement: disagreement.into(),
        }
    }

    pub(crate) fn after(self, earlier: Vec<String>) -> Self {
        Self { earlier: earlier.into(), ..self }
    }

    pub(crate) fn unrepeated(mut self) -> Self {
        self.disagreement.is_unrepeated = true;
        self
    }

    pub(crate) fn disagreement(&self) -> &Disagreement {
        &self.disagreement
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} on this {} case:", self.disagreement.verdict(), self.puzzle)?;
        f.write_str(&self.input)?;
        match self.outputs() {
            Some([expected, actual]) if expected.contains('\n') || actual.contains('\n') => {
                writeln!(f, "expected:\n{expected}\nactual:\n{actual}")?
            }
            Some([expected, actual]) => writeln!(f, "expected {expected}, actual {actual}")?,
            None => {}
        }
        write!(f, "{}{}", earlier_text(&self.earlier), self.disagreement)
    }
}

/// Says that a failure needs these cases before it, and shows a few.
pub fn earlier_text(earlier: &[String]) -> String {
    const SHOWN: usize = 3;
    if earlier.is_empty() {
        return String::new();
    }
    let more = if earlier.len() > SHOWN { "...\n" } else { "" };
    format!(
        "It passes alone: an engine keeps something between cases. It fails after {}:\n{}{more}\n",
        count(earlier.len() as u64, "earlier case"),
        earlier[..earlier.len().min(SHOWN)].join("\n")
    )
}

/// The same as `Display`, so that `unwrap` and `?` in a test print the report.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
