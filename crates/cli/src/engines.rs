//! Leaves the engines to workers, so that a command outlives a stall, and each run starts fresh.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::guard::{Pace, Stall, worker};
use twinboard_core::minimize::reproduce::Sequence;
use twinboard_core::schema::input::Input;
use twinboard_judge::campaign::Until;
use twinboard_judge::puzzle::{AnyPuzzle, Reach, Variant};

use crate::output;
use crate::output::Outcome;

/// A puzzle's engines, or the first and a planted fault.
#[derive(Clone, Copy)]
pub(super) struct Rivals {
    pub(super) puzzle: AnyPuzzle,
    pub(super) fault: Option<Variant>,
    pub(super) reach: Reach,
}

/// What a worker is asked for. Cases are text, and `worker.rs` has the replies.
#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Compare {
        cases: Vec<String>,
        needs_wrong_answer: bool,
    },
    Solve {
        case: String,
    },
    SolveWithout {
        case: String,
        engine: String,
    },
    Search {
        stream: Generated,
        until: Until,
        jobs: usize,
    },
    Generate {
        stream: Generated,
        indexes: Vec<u64>,
    },
    Shrink {
        cases: Vec<String>,
        found: Disagreement,
        caution: Caution,
        needs_wrong_answer: bool,
        keeps_statement: bool,
    },
    Prove {
        is_quick: bool,
        number: usize,
    },
}

/// The cases of a `verify` without files.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Generated {
    pub(super) seed: u64,
    pub(super) has_suite: bool,
}

/// The ways to shrink, quickest first. Each is open to a bug that the next is not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Caution {
    /// One process tries every candidate, and may stall or remember.
    None,
    /// Each has its own process, but the puzzle's passes play on its engines.
    FreshTrials,
    PlainPasses,
}

pub(super) fn texts(cases: &[Input]) -> Vec<String> {
    cases.iter().map(Input::to_string).collect()
}

impl Rivals {
    pub(super) fn ask<Reply: DeserializeOwned>(self, pace: Pace, job: Job) -> Result<Reply, Stall> {
        let request = (self.puzzle.name(), self.fault, self.reach, job);
        worker::ask(pace, &request).unwrap_or_else(|error| {
            output::error(&format!("cannot start a process for the engines: {error}"));
            std::process::exit(Outcome::NotDone as i32)
        })
    }

    pub(super) fn read(self, text: &str) -> Input {
        self.puzzle.read(text.as_bytes()).expect("a case reads back as it was written").case
    }

    pub(super) fn read_all(self, texts: &[String]) -> Vec<Input> {
        texts.iter().map(|text| self.read(text)).collect()
    }

    /// Compares them in this process.
    pub(super) fn compare(self, case: &Input, needs_wrong_answer: bool) -> Option<Disagreement> {
        let Self { puzzle, fault, reach } = self;
        // A planted fault's answer is much quicker to get than its lockstep.
        if needs_wrong_answer && fault.is_some_and(|variant| !puzzle.is_wrong(case, variant)) {
            return None;
        }
        puzzle.compare(case, fault, reach).err()
    }

    /// Runs some cases in order, in a worker, up to the first that fails.
    pub(super) fn run(
        self,
        cases: &[Input],
        pace: Pace,
        needs_wrong_answer: bool,
    ) -> Option<Sequence<Input>> {
        Sequence::of(
            cases,
            self.ask(pace, Job::Compare { cases: texts(cases), needs_wrong_answer }),
        )
    }

    pub(super) fn first_failure(self, cases: &[Input]) -> Option<Sequence<Input>> {
        self.run(cases, Pace::Patient, false)
    }

    /// A stall as a failure of its case. One that has no case is an error.
    pub(super) fn stalled(self, stall: Stall) -> Result<(Input, Disagreement)> {
        let read = stall.case.as_ref().and_then(|it| self.puzzle.read(it.as_bytes()).ok());
        Ok((read.ok_or_else(|| anyhow!("{stall}"))?.case, stall.into()))
    }
}
