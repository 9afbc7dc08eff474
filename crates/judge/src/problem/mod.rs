//! What the judge needs of a problem: cases, and the right output for each.

pub mod files;
mod helper;
pub mod learn;
pub mod open;
pub mod reference;
pub mod shipped;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use reference::ByReference;
use twinboard_core::budgets::BUDGETS;
use twinboard_core::puzzle::about::About;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::{Parsed, parse};
use twinboard_core::text::ParseError;

use crate::output::Tolerance;
use crate::puzzle::AnyPuzzle;

#[derive(Clone, Copy)]
pub enum Problem {
    /// It has engines, and so can be explained, watched and diagnosed.
    Puzzle(AnyPuzzle),
    /// It has only outside programs.
    Reference(&'static ByReference),
}

/// The right output of a case, and what the reference needed for it.
#[derive(Debug, Clone, Default)]
pub struct Expected {
    pub text: Arc<str>,
    pub(crate) time: Duration,
    pub(crate) peak_bytes: u64,
}

/// Why a case says nothing of a program.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Cause {
    Illegal,
    GeneratorFailed,
    ReferenceFailed,
    ReferencesDiffer,
    CheckerFailed,
    /// The program passed a limit, and the reference did no better.
    TooHard,
    /// The time for the whole command ran out.
    Unfinished,
}

#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Dropped {
    pub cause: Cause,
    pub detail: String,
}

/// A result, unless its case is dropped.
pub type OrDropped<T> = Result<T, Dropped>;

impl Cause {
    pub fn with<T>(self, detail: impl Into<String>) -> OrDropped<T> {
        Err(Dropped { cause: self, detail: detail.into() })
    }

    /// As in "3 cases were dropped, since ...".
    pub fn words(self) -> &'static str {
        match self {
            Self::Illegal => "the input is not legal",
            Self::GeneratorFailed => "the generator failed",
            Self::ReferenceFailed => "the reference failed",
            Self::ReferencesDiffer => "the references differ",
            Self::CheckerFailed => "the checker failed",
            Self::TooHard => "the reference is at the limit too",
            Self::Unfinished => "the time ran out",
        }
    }
}

impl Problem {
    pub fn puzzle(self) -> Option<AnyPuzzle> {
        if let Self::Puzzle(puzzle) = self { Some(puzzle) } else { None }
    }

    pub fn by_reference(self) -> Option<&'static ByReference> {
        if let Self::Reference(problem) = self { Some(problem) } else { None }
    }

    pub fn about(self) -> About {
        match self {
            Self::Puzzle(puzzle) => puzzle.about(),
            Self::Reference(problem) => problem.about,
        }
    }

    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// The format of its cases, which may be that of any text.
    pub fn format(self) -> &'static Format {
        match self {
            Self::Puzzle(puzzle) => puzzle.format(),
            Self::Reference(problem) => problem.format,
        }
    }

    pub fn read(self, bytes: &[u8]) -> Result<Parsed, ParseError> {
        self.puzzle().map_or_else(|| parse(self.format(), bytes), |puzzle| puzzle.read(bytes))
    }

    /// What the statement has against a case, as far as that is known without a validator.
    pub fn breach(self, case: &Input) -> Option<String> {
        match self {
            Self::Puzzle(puzzle) => puzzle.breach(case, Range::Statement),
            Self::Reference(problem) => problem.breach(case),
        }
    }

    /// The cases that every check runs.
    pub fn suite_cases(self) -> Vec<Input> {
        match self {
            Self::Puzzle(puzzle) => puzzle.suite_cases(),
            Self::Reference(problem) => problem.fixed.iter().map(|it| it.case.clone()).collect(),
        }
    }

    pub fn generates(self) -> bool {
        self.by_reference().is_none_or(ByReference::generates)
    }

    /// Whether its cases come from a format alone, so that they gain by growing and by edits.
    pub(crate) fn is_unaimed(self) -> bool {
        match self {
            Self::Puzzle(puzzle) => !puzzle.has_stored_suite(),
            Self::Reference(problem) => problem.draws_from_format(),
        }
    }

    pub fn generate(self, rng: &mut Rng, wanted: Wanted) -> OrDropped<Input> {
        match self {
            Self::Puzzle(puzzle) => Ok(puzzle.generate(rng, wanted)),
            Self::Reference(problem) => problem.generate(rng, wanted),
        }
    }

    pub fn mutate(self, rng: &mut Rng, case: &Input) -> Input {
        match self {
            Self::Puzzle(puzzle) => puzzle.mutate(rng, case),
            Self::Reference(_) => case.edited(rng, Range::Statement),
        }
    }

    pub fn cost(self, case: &Input) -> u64 {
        self.puzzle().map_or(100 * case.value_count() as u64, |puzzle| puzzle.cost(case))
    }

    pub fn is_cheap(self, case: &Input) -> bool {
        self.puzzle().map_or(self.cost(case) <= BUDGETS.start_up_cost, |it| it.is_cheap(case))
    }

    pub fn expected(self, case: &Input) -> Result<OrDropped<Expected>> {
        match self {
            Self::Puzzle(puzzle) => {
                Ok(Ok(Expected { text: puzzle.output(case).into(), ..Expected::default() }))
            }
            Self::Reference(problem) => problem.expected(case),
        }
    }

    pub fn tolerance(self) -> Tolerance {
        self.by_reference().map(ByReference::tolerance).unwrap_or_default()
    }

    /// With `Err`, the output is wrong, perhaps in a checker's words.
    pub fn accepts(
        self,
        case: &Input,
        expected: &str,
        output: &[u8],
    ) -> Result<OrDropped<Result<(), String>>> {
        let actual = String::from_utf8_lossy(output);
        match self {
            Self::Reference(problem) => problem.accepts(case, expected, &actual),
            Self::Puzzle(_) => Ok(Ok(self
                .tolerance()
                .accepts(expected, &actual)
                .then_some(())
                .ok_or_else(String::new))),
        }
    }
}
