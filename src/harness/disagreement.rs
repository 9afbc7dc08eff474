//! The first point at which two engines, or an engine and a law, part ways.

use std::fmt;

use super::puzzle::Answer;
use super::verdict::Verdict;

/// One party to a disagreement, and the state it reached.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) state: String,
}

impl Side {
    pub(crate) fn new(name: &str, state: impl fmt::Display) -> Self {
        Self { name: name.to_owned(), state: state.to_string() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breach {
    Differs,
    BreaksLaw,
    Panics,
}

/// Where two machines part ways, a law fails, or a machine panics.
///
/// It displays as that step, with both sides by name.
#[derive(Clone, PartialEq, Eq)]
pub struct Disagreement {
    pub(crate) kind: Breach,
    /// The first step that differs, such as "move 2 of left, up".
    pub(crate) step: String,
    /// The reference's state and the other one.
    pub(crate) sides: Box<[Side; 2]>,
    pub(crate) expected: Answer,
    pub(crate) actual: Answer,
}

impl Disagreement {
    /// States that differ. The answers are equal until [`Self::with_answers`] says otherwise.
    pub(crate) fn at(step: impl Into<String>, reference: Side, other: Side) -> Self {
        let sides = Box::new([reference, other]);
        Self { kind: Breach::Differs, step: step.into(), sides, expected: 0, actual: 0 }
    }

    /// A broken law, with two things that it says are equal, each after its name.
    pub fn law(
        law: impl fmt::Display,
        first: (&str, impl fmt::Display),
        second: (&str, impl fmt::Display),
    ) -> Self {
        let (first, second) = (Side::new(first.0, first.1), Side::new(second.0, second.1));
        Self { kind: Breach::BreaksLaw, ..Self::at(format!("law: {law}"), first, second) }
    }

    pub(crate) fn panic(step: impl Into<String>, context: Side, culprit: Side) -> Self {
        Self { kind: Breach::Panics, ..Self::at(step, context, culprit) }
    }

    pub(crate) fn with_answers(self, expected: Answer, actual: Answer) -> Self {
        Self { expected, actual, ..self }
    }

    pub(crate) fn changes_answer(&self) -> bool {
        self.expected != self.actual
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match self.kind {
            Breach::Panics => Verdict::RuntimeError,
            _ if self.changes_answer() => Verdict::WrongAnswer,
            _ => Verdict::Diverged,
        }
    }

    /// Whether a smaller case with this disagreement still shows what `original` did.
    pub(crate) fn stands_for(&self, original: &Self) -> bool {
        (self.kind == Breach::Panics) == (original.kind == Breach::Panics)
            && (self.changes_answer() || !original.changes_answer())
    }
}

/// The same as `Display`, so that `unwrap` in a test prints the step.
impl fmt::Debug for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Disagreement {}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "first difference: {}", self.step)?;
        for side in self.sides.iter() {
            write!(f, "\n{}:", side.name)?;
            for line in side.state.lines() {
                write!(f, "\n  {line}")?;
            }
        }
        Ok(())
    }
}
