//! What the cases of a campaign were like, and whether they were too weak to show much.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::input::Input;

use crate::problem::{Cause, Dropped};

/// Fewer cases say nothing of what is usual.
const TELLING: u64 = 30;

/// How a case that passed turned out.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub answer: Answer,
    /// Where engines played it.
    pub steps: Option<usize>,
}

#[derive(Debug, Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Coverage {
    /// The least and the most of each measure of the cases that were run.
    pub sizes: Option<[Vec<usize>; 2]>,
    pub compared: u64,
    /// How many were dropped for each cause, and the details of the first.
    pub dropped: BTreeMap<Cause, (u64, String)>,
    /// How often each of the first few answers came.
    answers: BTreeMap<Answer, u64>,
    ended_at_once: u64,
}

impl Coverage {
    pub fn add_size(&mut self, case: &Input) {
        let measures = case.measures();
        let [low, high] = self.sizes.get_or_insert_with(|| [measures.clone(), measures.clone()]);
        for ((low, high), measure) in low.iter_mut().zip(high).zip(measures) {
            (*low, *high) = (measure.min(*low), measure.max(*high));
        }
    }

    pub(super) fn add(&mut self, case: &Input, Outcome { answer, steps }: Outcome) {
        self.add_size(case);
        self.compared += 1;
        self.ended_at_once += u64::from(steps.is_some_and(|it| it <= 1));
        if self.answers.len() < 100 || self.answers.contains_key(&answer) {
            *self.answers.entry(answer).or_default() += 1;
        }
    }

    pub(super) fn add_dropped(&mut self, Dropped { cause, detail }: Dropped) {
        self.dropped.entry(cause).or_insert((0, detail)).0 += 1;
    }

    pub fn dropped_count(&self) -> u64 {
        self.dropped.values().map(|it| it.0).sum()
    }

    /// Fails if so many cases were dropped that the problem itself must be at fault.
    pub fn ensure_few_dropped(&self) -> Result<()> {
        let all = self.compared + self.dropped_count();
        let is_too_many = |&(&cause, &(count, _)): &(&Cause, &(u64, String))| match cause {
            // A validator may well sift what a plain format or generator gives.
            Cause::Illegal | Cause::TooHard => self.compared == 0 || count > 19 * self.compared,
            _ => 10 * count > self.compared + count && (count >= 3 || count >= self.compared),
        };
        match self.dropped.iter().find(is_too_many) {
            Some((cause, (count, detail))) => bail!(
                "{count} of {all} cases were dropped, since {}, so nothing is said of the program. The first:\n{detail}",
                cause.words()
            ),
            None => Ok(()),
        }
    }

    /// Why these cases show little, given how many draws were refused in making them.
    pub fn weakness(&self, refused: u64) -> Option<String> {
        let refused = refused + self.dropped.get(&Cause::Illegal).map_or(0, |it| it.0);
        let (all, commonest) = (self.compared, self.answers.values().copied().max().unwrap_or(0));
        Some(match () {
            _ if all + refused < TELLING => return None,
            _ if refused > all => format!(
                "{refused} cases were refused, and {all} kept. Say that rule in the format, or keep to it in the generator."
            ),
            _ if 10 * self.ended_at_once > 9 * all => format!(
                "Play ended at once in {} of {all} cases. Narrow the format to cases that go on, or add a generator.",
                self.ended_at_once
            ),
            _ if 20 * commonest > 19 * all => format!(
                "{commonest} of {all} cases had the same answer. Narrow the format, or add a generator that aims at other answers."
            ),
            _ => return None,
        })
    }
}
