//! Compares the engines in other processes, for `verify` and `minimize`. This one calls no engine
//! until a failure is shrunk, so that it outlives a stall and each process that it starts is fresh.

use anyhow::{Result, anyhow};

use super::output;
use crate::harness::afresh::{self, Sequence};
use crate::harness::guard::{Pace, Stall, apart};
use crate::harness::inquiry::{Inquest, inquire, read_all};
use crate::harness::oracle::{AnyPuzzle, Form, Reach};
use crate::harness::schema::input::Input;
use crate::harness::{Disagreement, Range};
use crate::report::failure::Failure;

/// A puzzle's engines, or the first and a planted fault.
#[derive(Clone, Copy)]
pub(super) struct Rivals {
    pub(super) puzzle: AnyPuzzle,
    pub(super) fault: Option<Form>,
    pub(super) reach: Reach,
}

impl Rivals {
    /// Runs some cases in order, in a fresh process, up to the first that fails.
    pub(super) fn first_failure(self, cases: &[Input]) -> Option<Sequence<Input>> {
        let compare = &mut |case: &Input| self.puzzle.compare(case, self.fault, self.reach).err();
        afresh::run(cases, Pace::Patient, compare)
    }

    /// A stall as a failure of its case. One that has no case is an error.
    pub(super) fn stalled(self, stall: Stall) -> Result<(Input, Disagreement)> {
        let case = read_all(self.puzzle, stall.case.as_slice()).pop();
        Ok((case.ok_or_else(|| anyhow!("{stall}"))?, stall.into()))
    }

    /// Shrinks the failure of a sequence's last case.
    pub(super) fn shrunk_sequence(self, failed: Sequence<Input>) -> (Failure, u64) {
        let Sequence { mut cases, found } = failed;
        let case = cases.pop().expect("a sequence ends with the case that fails");
        self.shrunk((case, found), &|| cases.clone())
    }

    /// Shrinks a failure, which came after the cases of `history`. Returns its report and the
    /// evaluations made.
    pub(super) fn shrunk(
        self,
        (case, found): (Input, Disagreement),
        history: &dyn Fn() -> Vec<Input>,
    ) -> (Failure, u64) {
        let Self { puzzle, fault, reach } = self;
        let progress = output::progress("shrinking".to_owned(), 10);
        // A case that the statement allows stays one, so that any solution can be run on it.
        let range = if puzzle.allows(&case) { Range::Statement } else { Range::Harness };
        let allows = |case: &Input| puzzle.breach(case, range).is_none();
        let needs_wrong_answer = found.changes_answer();
        // The slowest searches are repeated only if the failure may be in one.
        let reach = if found.step == "the answer" { reach } else { Reach::Usual };
        let compare = &mut |case: &Input| {
            // A planted fault's answer is much quicker to get than its lockstep.
            if needs_wrong_answer && fault.is_some_and(|form| !puzzle.is_wrong(case, form)) {
                return None;
            }
            puzzle.compare(case, fault, reach).err()
        };
        let Inquest { cases: mut earlier, mut found, evaluations, is_cut_short, passes } =
            inquire(puzzle, (case.clone(), found), history, &allows, compare);
        let shrunk = read_all(puzzle, earlier.pop().as_slice()).pop().unwrap_or(case.clone());
        if !found.has_answers {
            let trusted = || puzzle.reference_answer(&shrunk, found.engine().unwrap_or_default());
            let answer = apart(Pace::Patient, trusted).unwrap_or_default();
            found = found.with_answers(answer, answer);
        }
        drop(progress);
        let failure = Failure {
            found_at: case.size_text(),
            earlier,
            passes,
            cut_short: Vec::from_iter(is_cut_short.then_some("shrinking")),
            ..Failure::of_engines(puzzle, &shrunk, found, fault)
        };
        (failure, evaluations)
    }
}
