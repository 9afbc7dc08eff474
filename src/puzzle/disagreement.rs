//! The first point at which two engines, or an engine and a law, part ways.

use std::fmt;

use super::Answer;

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

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Disagreement {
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
        Self { step: step.into(), sides: Box::new([reference, other]), expected: 0, actual: 0 }
    }

    pub(crate) fn with_answers(self, expected: Answer, actual: Answer) -> Self {
        Self { expected, actual, ..self }
    }

    /// Requires two named answers to be equal.
    pub(crate) fn unless_equal(
        step: &str,
        (reference, expected): (&str, Answer),
        (other, actual): (&str, Answer),
    ) -> Result<(), Self> {
        if expected == actual {
            return Ok(());
        }
        let found = Self::at(step, Side::new(reference, expected), Side::new(other, actual));
        Err(found.with_answers(expected, actual))
    }

    pub(crate) fn changes_answer(&self) -> bool {
        self.expected != self.actual
    }
}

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
