//! A fuzzer's last inputs, and a copy of its process from before the first. Together they show
//! whether a failure needs earlier cases, and which.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::harness::execution::{Execution, OUTCOMES};
use crate::harness::guard::{Fork, Pace};
use crate::harness::schema::bytes::Codec;
use crate::harness::schema::input::Case;
use crate::harness::spec::Spec;
use crate::harness::{Counterexample, Disagreement, afresh};

/// Set aside at the start, since libFuzzer looks for a leak whenever an execution keeps memory.
const KEPT_BYTES: usize = 8 << 20;
const KEPT_INPUTS: usize = 1 << 16;

/// The earlier inputs, the one that failed, whether the target goes deep, and the failure.
type Question = (Vec<Vec<u8>>, Vec<u8>, bool, Disagreement);
/// The cases that must come first, if the failure repeats.
type Reply = Option<Vec<String>>;

#[derive(Default)]
pub(super) struct Recent {
    bytes: VecDeque<u8>,
    lengths: VecDeque<usize>,
    fresh: Mutex<Option<Fork<Question, Reply>>>,
}

impl Recent {
    pub(super) fn new<P: Spec>(puzzle: P, mistake: Option<P::Mistake>) -> Self {
        let serve = &mut |(mut history, input, goes_deep, found): Question| {
            let (codec, mut has_met) = (Codec::new(P::SCHEMA), [false; OUTCOMES]);
            let decode = |bytes: &Vec<u8>| Execution::decode(puzzle, &codec, bytes);
            let compare = &mut |bytes: &Vec<u8>| {
                let is_new = &mut |outcome: usize| !std::mem::replace(&mut has_met[outcome], true);
                Some(decode(bytes).run(mistake, goes_deep, is_new).err()?.disagreement().clone())
            };
            let history = &mut || std::mem::take(&mut history);
            let mut inputs = afresh::repeat(&input, &found, history, compare)?.cases;
            inputs.pop_if(|last| *last == input);
            Some(inputs.iter().map(|bytes| decode(bytes).case.to_input().to_string()).collect())
        };
        Self {
            fresh: Fork::start(Pace::Patient, serve).into(),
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
    pub(super) fn repeat(
        &self,
        input: &[u8],
        goes_deep: bool,
        found: Counterexample,
    ) -> Counterexample {
        let mut bytes = self.bytes.iter().copied();
        let history = self.lengths.iter().map(|&it| bytes.by_ref().take(it).collect()).collect();
        let question = (history, input.to_vec(), goes_deep, found.disagreement().clone());
        let fresh = self.fresh.lock().ok().and_then(|mut fresh| fresh.take());
        match fresh.and_then(|fresh| fresh.ask(&question).ok()) {
            Some(Some(earlier)) => found.after(earlier),
            Some(None) => found.unrepeated(),
            None => found,
        }
    }
}
