//! Runs a check over a numbered stream of cases: listed ones first, then generated ones.

use std::time::{Duration, Instant};

use twinboard_core::budgets::Allowance;
use twinboard_core::parallel;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;

use crate::puzzle::AnyPuzzle;
use crate::puzzle::exercised::Exercised;

pub struct Stream {
    pub puzzle: AnyPuzzle,
    pub listed: Vec<Input>,
    pub seed: u64,
    pub range: Range,
}

impl Stream {
    pub fn case(&self, index: u64) -> Input {
        match index.checked_sub(self.listed.len() as u64) {
            None => self.listed[index as usize].clone(),
            Some(generated) => {
                self.puzzle.generate_at(self.seed, generated, Wanted::any(self.range))
            }
        }
    }
}

/// When a search stops.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Until {
    Cases(u64),
    /// At the end of an allowance.
    Spent(Allowance),
    Time {
        /// For the whole search.
        total: Duration,
        /// For the listed cases, which are worth more than generated ones.
        listed: Duration,
    },
}

/// The least and the most of each measure of the cases that were run.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Coverage(pub Option<[Vec<usize>; 2]>);

impl Coverage {
    pub fn add(&mut self, measures: Vec<usize>) {
        let [low, high] = self.0.get_or_insert_with(|| [measures.clone(), measures.clone()]);
        for ((low, high), measure) in low.iter_mut().zip(high).zip(measures) {
            (*low, *high) = (measure.min(*low), measure.max(*high));
        }
    }
}

/// A search that can be taken up again after a failure that did not hold.
pub struct Campaign {
    pub stream: Stream,
    /// The cases below this number have passed.
    pub passed: u64,
    pub coverage: Coverage,
    until: Until,
    spent: Duration,
}

impl Campaign {
    pub fn new(stream: Stream, until: Until) -> Self {
        Self { stream, passed: 0, coverage: Coverage::default(), until, spent: Duration::ZERO }
    }

    /// How many more cases will be run however long they take, if that is known.
    pub fn planned(&self) -> Option<u64> {
        match self.until {
            Until::Cases(cases) => cases.checked_sub(self.passed),
            Until::Time { listed: Duration::MAX, .. } => {
                (self.stream.listed.len() as u64).checked_sub(self.passed)
            }
            Until::Time { .. } | Until::Spent(_) => None,
        }
    }

    /// The listed cases after the one that failed, as far as the budget reaches.
    pub(crate) fn listed_after_failure(&self) -> Vec<Input> {
        let end = match self.until {
            Until::Cases(cases) | Until::Spent(Allowance { runs: cases, .. }) => cases as usize,
            Until::Time { listed, .. } => {
                if self.spent < listed {
                    usize::MAX
                } else {
                    0
                }
            }
        };
        self.stream.listed.iter().take(end).skip(self.passed as usize + 1).cloned().collect()
    }

    /// The situations that the first `cases` exercised. Beyond the listed ones, only so many are
    /// looked at.
    pub fn exercised(&self, cases: u64) -> Exercised {
        const MOST_GENERATED: u64 = 2000;
        let Stream { puzzle, listed, .. } = &self.stream;
        let most = if listed.is_empty() { MOST_GENERATED } else { listed.len() as u64 };
        Exercised::by(*puzzle, cases.min(most), |index| self.stream.case(index))
    }

    /// Goes on until the budget is spent, or returns the first case that fails: number `passed`.
    pub fn run<Worker: Send, Failure: Send>(
        &mut self,
        workers: &mut [Worker],
        check: impl Fn(&mut Worker, u64, &Input) -> Result<(), Failure> + Sync,
    ) -> Option<(Input, Failure)> {
        let started = Instant::now();
        let goes_on = |index: u64| match self.until {
            Until::Cases(cases) => index < cases,
            Until::Spent(Allowance { runs, backstop }) => {
                index < runs && self.spent + started.elapsed() < backstop
            }
            Until::Time { total, listed } => {
                let allowed = if index < self.stream.listed.len() as u64 { listed } else { total };
                index == 0 || self.spent + started.elapsed() < allowed
            }
        };
        let mut tallies: Vec<_> =
            workers.iter_mut().map(|worker| (worker, Coverage::default())).collect();
        let finished = parallel::until_failure(
            &mut tallies,
            self.passed..u64::MAX,
            goes_on,
            |(worker, coverage), index| {
                let case = self.stream.case(index);
                coverage.add(case.measures());
                check(worker, index, &case).map_err(|failure| (case, failure))
            },
        );
        for measures in tallies.into_iter().filter_map(|(_, coverage)| coverage.0).flatten() {
            self.coverage.add(measures);
        }
        self.passed = finished.passed;
        self.spent += started.elapsed();
        finished.failure
    }
}
