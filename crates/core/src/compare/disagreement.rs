//! The first point at which two engines, or an engine and an invariant, part ways.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::verdict::Verdict;
use crate::guard::Stall;
use crate::puzzle::engine::{Answer, answer_of};

/// One party to a disagreement, and the state it reached.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    pub name: String,
    pub state: String,
}

impl Side {
    pub fn new(name: &str, state: impl fmt::Display) -> Self {
        Self { name: name.to_owned(), state: state.to_string() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breach {
    Differs,
    BreaksInvariant,
    Panics,
    /// A hang, a crash or a hunger for memory.
    Stalls(Verdict),
}

/// The engine at fault, and those that outvote it. There are none where it blames itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub(crate) engine: String,
    pub(crate) majority: Vec<String>,
}

/// Where two machines part ways, an invariant fails, or a machine panics.
///
/// It displays as that step, with both sides by name.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disagreement {
    pub kind: Breach,
    /// The first step that differs, such as "move 2 of left, up".
    pub step: String,
    /// The number of each choice that leads there, unless only the answers differ.
    pub choices: Vec<u32>,
    /// The reference's state and the other one.
    pub sides: Box<[Side; 2]>,
    /// The expected answer and the other one, as they are printed, if they were worked out.
    pub answers: Option<Box<[String; 2]>>,
    pub blame: Option<Box<Blame>>,
    /// Whether another run has failed to show it again.
    pub is_unrepeated: bool,
}

impl Disagreement {
    /// States that differ.
    pub(crate) fn at(step: impl Into<String>, reference: Side, other: Side) -> Self {
        let sides = Box::new([reference, other]);
        let (choices, answers, blame, is_unrepeated) = Default::default();
        let (kind, step) = (Breach::Differs, step.into());
        Self { kind, step, choices, sides, answers, blame, is_unrepeated }
    }

    /// A broken invariant, with two things that it says are equal, each after its name.
    pub fn invariant(
        invariant: impl fmt::Display,
        first: (&str, impl fmt::Display),
        second: (&str, impl fmt::Display),
    ) -> Self {
        let (first, second) = (Side::new(first.0, first.1), Side::new(second.0, second.1));
        Self {
            kind: Breach::BreaksInvariant,
            ..Self::at(format!("invariant: {invariant}"), first, second)
        }
    }

    pub(crate) fn panic(step: impl Into<String>, context: Side, culprit: Side) -> Self {
        let engine = culprit.name.clone();
        Self { kind: Breach::Panics, ..Self::at(step, context, culprit) }.blaming(&engine)
    }

    /// For a failure that needs no vote.
    pub fn blaming(self, engine: &str) -> Self {
        let blame = Blame { engine: engine.to_owned(), majority: Vec::new() };
        Self { blame: Some(blame.into()), ..self }
    }

    pub fn engine(&self) -> Option<&str> {
        self.blame.as_ref().map(|blame| &*blame.engine)
    }

    pub fn is_stall(&self) -> bool {
        matches!(self.kind, Breach::Stalls(_))
    }

    pub fn with_answers(self, expected: impl ToString, actual: impl ToString) -> Self {
        let answers = [expected.to_string(), actual.to_string()].map(|it| it.trim_end().to_owned());
        Self { answers: Some(answers.into()), ..self }
    }

    /// Both answers as numbers, which are 0 if they were not worked out.
    pub fn numbers(&self) -> [Answer; 2] {
        self.answers.as_ref().map_or([0; 2], |both| both.each_ref().map(|it| answer_of(it)))
    }

    pub fn changes_answer(&self) -> bool {
        self.numbers()[0] != self.numbers()[1]
    }

    pub fn verdict(&self) -> Verdict {
        match self.kind {
            _ if self.is_unrepeated => Verdict::Flaky,
            Breach::Panics => Verdict::RuntimeError,
            Breach::Stalls(verdict) => verdict,
            _ if self.changes_answer() => Verdict::WrongAnswer,
            _ => Verdict::Diverged,
        }
    }

    /// Whether a smaller case with this disagreement still shows what `original` did.
    pub(crate) fn stands_for(&self, original: &Self) -> bool {
        (self.kind == Breach::Panics) == (original.kind == Breach::Panics)
            && self.is_stall() == original.is_stall()
            && (self.changes_answer() || !original.changes_answer())
    }
}

impl From<Stall> for Disagreement {
    fn from(Stall { verdict, culprit, deed, moment, .. }: Stall) -> Self {
        let found = Self::at(moment, Side::new("", ""), Side::new(&culprit, deed));
        Self { kind: Breach::Stalls(verdict), ..found }.blaming(&culprit)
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
        if self.is_stall() {
            write!(f, "at {}, {} {}", self.step, self.sides[1].name, self.sides[1].state)?;
        } else {
            write!(f, "first difference: {}", self.step)?;
            for side in self.sides.iter() {
                write!(f, "\n{}:", side.name)?;
                side.state.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
            }
        }
        if let Some(Blame { engine, majority }) = self.blame.as_deref()
            && !majority.is_empty()
        {
            write!(f, "\nodd one out: {engine}, against {}", majority.join(" and "))?;
        }
        if self.is_unrepeated {
            f.write_str(
                "\nIt did not happen when it was run again, so it needs chance, or something \
                 that ran before it.",
            )?;
        }
        Ok(())
    }
}
