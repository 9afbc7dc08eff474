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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Differs,
    BreaksLaw,
    Panics,
}

/// Where two machines part ways, a law fails, or a machine panics.
///
/// It displays as that step, with both sides by name.
#[derive(Clone, PartialEq, Eq)]
pub struct Disagreement {
    pub(crate) kind: Kind,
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
        Self { kind: Kind::Differs, step: step.into(), sides, expected: 0, actual: 0 }
    }

    pub(crate) fn law(law: impl fmt::Display, first: Side, second: Side) -> Self {
        Self { kind: Kind::BreaksLaw, ..Self::at(format!("law: {law}"), first, second) }
    }

    pub(crate) fn panic(step: impl Into<String>, context: Side, culprit: Side) -> Self {
        Self { kind: Kind::Panics, ..Self::at(step, context, culprit) }
    }

    pub(crate) fn with_answers(self, expected: Answer, actual: Answer) -> Self {
        Self { expected, actual, ..self }
    }

    pub(crate) fn changes_answer(&self) -> bool {
        self.expected != self.actual
    }

    /// The verdict's name.
    pub(crate) fn verdict(&self) -> &'static str {
        match self.kind {
            Kind::Panics => "runtime-error",
            _ if self.changes_answer() => "wrong-answer",
            _ => "diverged",
        }
    }

    /// Whether a smaller case with this disagreement still shows what `original` did.
    pub(crate) fn stands_for(&self, original: &Self) -> bool {
        (self.kind == Kind::Panics) == (original.kind == Kind::Panics)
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
