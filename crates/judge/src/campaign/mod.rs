//! Runs a check over a stream of cases, on all cores, until one fails or the budget is spent.

mod coverage;
mod stream;

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use coverage::{Coverage, Outcome};
pub use stream::Stream;
use twinboard_core::budgets::Allowance;
use twinboard_core::parallel;
use twinboard_core::puzzle::engine::answer_class;
use twinboard_core::schema::input::Input;

use crate::budgets::STAGES;
use crate::problem::OrDropped;
use crate::puzzle::exercised::Exercised;

/// Larger cases are not kept, since an edit of one value changes little in them.
const LARGEST_KEPT: usize = 600;
/// Where there is no suite, so many cases are generated however long they take.
const FEWEST_GENERATED: u64 = 16;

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

/// A search that can be taken up again after a failure that did not hold.
pub struct Campaign {
    pub stream: Stream,
    /// The cases below this number have passed, or were dropped.
    pub passed: u64,
    pub coverage: Coverage,
    /// The ways in which the cases of the corpus turned out.
    met: HashSet<[usize; 3]>,
    until: Until,
    spent: Duration,
}

/// The kind of its answer, and the length of its play on a board of its size.
fn ways(case: &Input, Outcome { answer, steps }: Outcome) -> [[usize; 3]; 2] {
    let length = steps.map_or(0, |it| answer_class(it as i64));
    [[0, 0, answer_class(answer)], [1, case.size().side.min(8), length]]
}

impl Campaign {
    pub fn new(stream: Stream, until: Until) -> Self {
        let (passed, coverage, met, spent) = Default::default();
        Self { stream, passed, coverage, met, until, spent }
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
            Until::Time { listed, .. } if self.spent < listed => usize::MAX,
            Until::Time { .. } => 0,
        };
        self.stream.listed.iter().take(end).skip(self.passed as usize + 1).cloned().collect()
    }

    /// The situations that the first `cases` exercised. Beyond the listed ones, only so many are
    /// looked at.
    pub fn exercised(&self, cases: u64) -> Exercised {
        const MOST_GENERATED: u64 = 2000;
        let Stream { problem, listed, .. } = &self.stream;
        let most = if listed.is_empty() { MOST_GENERATED } else { listed.len() as u64 };
        let case = |index| self.stream.case(index).expect("a puzzle drops no case");
        problem
            .puzzle()
            .map(|puzzle| Exercised::by(puzzle, cases.min(most), case))
            .unwrap_or_default()
    }

    /// Goes on until the budget is spent, or returns the first case that fails: number `passed`.
    pub fn run<Worker: Send, Failure: Send>(
        &mut self,
        workers: &mut [Worker],
        check: impl Fn(&mut Worker, u64, &Input) -> Result<OrDropped<Outcome>, Failure> + Sync,
    ) -> Option<(Input, Failure)> {
        loop {
            let end = self.stream.round(self.passed).end;
            let failure = self.run_round(end, workers, &check);
            if failure.is_some() || self.passed < end || !self.stream.problem.is_unaimed() {
                return failure;
            }
        }
    }

    fn run_round<Worker: Send, Failure: Send>(
        &mut self,
        end: u64,
        workers: &mut [Worker],
        check: &(impl Fn(&mut Worker, u64, &Input) -> Result<OrDropped<Outcome>, Failure> + Sync),
    ) -> Option<(Input, Failure)> {
        let (started, listed) = (Instant::now(), self.stream.listed.len() as u64);
        let is_too_early = |generated: u64| {
            let Allowance { runs, backstop } = STAGES.least_search;
            generated < FEWEST_GENERATED
                || (generated < runs && self.spent + started.elapsed() < backstop)
        };
        let goes_on = |index: u64| match self.until {
            Until::Cases(cases) => index < cases,
            Until::Spent(Allowance { runs, backstop }) => {
                index < runs && self.spent + started.elapsed() < backstop
            }
            Until::Time { listed: allowed, .. } if index < listed => {
                index == 0 || self.spent + started.elapsed() < allowed
            }
            // Slow programs must not leave a problem with no suite of ours unsearched.
            Until::Time { listed: Duration::MAX, .. }
                if self.stream.problem.puzzle().is_none() && is_too_early(index - listed) =>
            {
                true
            }
            Until::Time { total, .. } => index == 0 || self.spent + started.elapsed() < total,
        };
        let (tally, keeps) =
            (Mutex::new((&mut self.coverage, Vec::new())), self.stream.problem.is_unaimed());
        let finished =
            parallel::until_failure(workers, self.passed..end, goes_on, |worker, index| {
                let ran = match self.stream.case(index) {
                    Ok(case) => match check(worker, index, &case) {
                        Ok(outcome) => outcome.map(|outcome| (case, outcome)),
                        Err(failure) => return Err((case, failure)),
                    },
                    Err(dropped) => Err(dropped),
                };
                let (coverage, novel) = &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
                match ran {
                    Ok((case, outcome)) => {
                        coverage.add(&case, outcome);
                        if keeps
                            && case.value_count() <= LARGEST_KEPT
                            && ways(&case, outcome).iter().any(|it| !self.met.contains(it))
                        {
                            novel.push((index, case, outcome));
                        }
                    }
                    Err(dropped) => coverage.add_dropped(dropped),
                }
                Ok(())
            });
        let (_, mut novel) = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        novel.sort_by_key(|it| it.0);
        for (index, case, outcome) in novel.into_iter().filter(|it| it.0 < finished.passed) {
            if ways(&case, outcome).map(|it| self.met.insert(it)).contains(&true) {
                self.stream.corpus.push((index, case));
            }
        }
        self.passed = finished.passed;
        self.spent += started.elapsed();
        finished.failure
    }
}
