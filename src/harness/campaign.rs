//! Runs a check over a numbered stream of cases: listed ones first, then generated ones.

use std::time::{Duration, Instant};

use super::parallel;
use super::seen::{Exercised, Seen};
use super::situations::Situations;
use super::{Generate, Range, Shape, Size};

pub(crate) struct Stream<P: Generate> {
    pub(crate) puzzle: P,
    pub(crate) listed: Vec<P::Case>,
    pub(crate) seed: u64,
    pub(crate) range: Range,
}

impl<P: Generate> Stream<P> {
    pub(crate) fn case(&self, index: u64) -> P::Case {
        match index.checked_sub(self.listed.len() as u64) {
            None => self.listed[index as usize].clone(),
            Some(generated) => {
                self.puzzle.generate_at(self.seed, generated, self.range, Shape::default())
            }
        }
    }
}

/// When a search stops.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Budget {
    Cases(u64),
    Time {
        /// For the whole search.
        total: Duration,
        /// For the listed cases, which are worth more than generated ones.
        listed: Duration,
    },
}

/// The smallest and largest sizes that were run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Coverage(pub(crate) Option<[Size; 2]>);

impl Coverage {
    pub(crate) fn add(&mut self, size: Size) {
        let [low, high] = self.0.get_or_insert([size; 2]);
        (low.side, low.items) = (low.side.min(size.side), low.items.min(size.items));
        (high.side, high.items) = (high.side.max(size.side), high.items.max(size.items));
    }
}

/// A search that can be taken up again after a failure that did not hold.
pub(crate) struct Campaign<P: Generate> {
    pub(crate) stream: Stream<P>,
    /// The cases below this number have passed.
    pub(crate) passed: u64,
    pub(crate) coverage: Coverage,
    budget: Budget,
    spent: Duration,
}

impl<P: Generate> Campaign<P> {
    pub(crate) fn new(stream: Stream<P>, budget: Budget) -> Self {
        Self { stream, passed: 0, coverage: Coverage::default(), budget, spent: Duration::ZERO }
    }

    /// How many more cases will be run however long they take, if that is known.
    pub(crate) fn planned(&self) -> Option<u64> {
        match self.budget {
            Budget::Cases(cases) => cases.checked_sub(self.passed),
            Budget::Time { listed: Duration::MAX, .. } => {
                (self.stream.listed.len() as u64).checked_sub(self.passed)
            }
            Budget::Time { .. } => None,
        }
    }

    /// The listed cases after the one that failed, as far as the budget reaches.
    pub(crate) fn listed_after_failure(&self) -> Vec<P::Case> {
        let end = match self.budget {
            Budget::Cases(cases) => cases as usize,
            Budget::Time { listed, .. } => {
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
    pub(crate) fn exercised(&self, cases: u64) -> Exercised
    where
        P: Situations,
    {
        const MOST_GENERATED: u64 = 2000;
        let (Stream { puzzle, listed, .. }, case) = (&self.stream, |index| self.stream.case(index));
        let looked_at =
            cases.min(if listed.is_empty() { MOST_GENERATED } else { listed.len() as u64 });
        Exercised::new::<P>(&Seen::of_all(*puzzle, looked_at, case), &Seen::possible(*puzzle))
    }

    /// Goes on until the budget is spent, or returns the first case that fails: number `passed`.
    pub(crate) fn run<Worker: Send, Failure: Send>(
        &mut self,
        workers: &mut [Worker],
        check: impl Fn(&mut Worker, u64, &P::Case) -> Result<(), Failure> + Sync,
    ) -> Option<(P::Case, Failure)> {
        let started = Instant::now();
        let goes_on = |index: u64| match self.budget {
            Budget::Cases(cases) => index < cases,
            Budget::Time { total, listed } => {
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
                coverage.add(P::size(&case));
                check(worker, index, &case).map_err(|failure| (case, failure))
            },
        );
        for size in tallies.into_iter().filter_map(|(_, coverage)| coverage.0).flatten() {
            self.coverage.add(size);
        }
        self.passed = finished.passed;
        self.spent += started.elapsed();
        finished.failure
    }
}
