//! A fuzzer's last inputs. Played again in workers, they show whether a failure needs earlier
//! cases, and which.

use std::cell::Cell;
use std::collections::VecDeque;

use super::test_case::{Outcomes, TestCase};
use crate::compare::counterexample::Counterexample;
use crate::guard::worker;
use crate::minimize::reproduce;
use crate::minimize::reproduce::Sequence;
use crate::puzzle::Spec;
use crate::schema::input::Case;

/// Set aside at the start, since libFuzzer looks for a leak whenever an execution keeps memory.
const KEPT_BYTES: usize = 8 << 20;
const KEPT_INPUTS: usize = 1 << 16;

/// In a worker, runs the inputs that it was started for, and ends it.
pub(super) fn serve<P: Spec>(puzzle: P, mistake: Option<P::Mistake>) {
    worker::serve(move |(inputs, goes_deep): (Vec<Vec<u8>>, bool)| {
        let mut met = Outcomes::default();
        worker::reply(reproduce::first_failure(&inputs, |bytes| {
            let ran = TestCase::decode(puzzle, bytes).check(mistake, goes_deep.then_some(&mut met));
            Some(ran.err()?.disagreement().clone())
        }))
    });
}

#[derive(Default)]
pub(super) struct Recent {
    bytes: VecDeque<u8>,
    lengths: VecDeque<usize>,
}

impl Recent {
    pub(super) fn new() -> Self {
        Self {
            bytes: VecDeque::with_capacity(KEPT_BYTES),
            lengths: VecDeque::with_capacity(KEPT_INPUTS),
        }
    }

    pub(super) fn with(mut self, input: &[u8]) -> Self {
        while (self.bytes.len() + input.len() > KEPT_BYTES || self.lengths.len() == KEPT_INPUTS)
            && let Some(length) = self.lengths.pop_front()
        {
            self.bytes.drain(..length);
        }
        self.bytes.extend(input);
        self.lengths.push_back(input.len());
        self
    }

    /// The failure of `input`, with what a fresh process shows of it.
    pub(super) fn repeat<P: Spec>(
        &self,
        puzzle: P,
        input: &[u8],
        goes_deep: bool,
        found: Counterexample,
    ) -> Counterexample {
        let history = || {
            let mut bytes = self.bytes.iter().copied();
            self.lengths.iter().map(|&length| bytes.by_ref().take(length).collect()).collect()
        };
        let has_run = Cell::new(false);
        let run = |inputs: &[Vec<u8>], pace| {
            let outcome = worker::ask(pace, &(inputs, goes_deep)).ok()?;
            has_run.set(true);
            Sequence::of(inputs, outcome)
        };
        let Some(Sequence { cases: mut inputs, .. }) =
            reproduce::repeat(&input.to_vec(), found.disagreement(), &history, &run)
        else {
            return if has_run.get() { found.unrepeated() } else { found };
        };
        inputs.pop_if(|last| *last == input);

        let case = |bytes: &Vec<u8>| TestCase::decode(puzzle, bytes).case.to_input();
        found.after(inputs.iter().map(|bytes| case(bytes).to_string()).collect())
    }
}
