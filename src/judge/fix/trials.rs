//! The few cases that a candidate meets before it gets a real build and the whole hunt.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::bench::{Bench, Runnable};
use super::brief::Brief;
use crate::harness::Answer;
use crate::harness::oracle::AnyPuzzle;
use crate::harness::schema::input::Input;
use crate::judge::diagnosis::Reply;

const TRIALS: usize = 48;

#[derive(Clone)]
pub(super) struct Trial {
    input: String,
    expected: Answer,
    /// Whether the user's program passes it.
    passed: bool,
    /// How long that program took, if it was timed.
    time: Option<Duration>,
}

impl Trial {
    pub(super) fn new(puzzle: AnyPuzzle, case: &Input, passed: bool) -> Self {
        Self { input: case.to_string(), expected: puzzle.solve(case), passed, time: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    NotBuilt,
    TimedOut,
    /// On the counterexample it crashed, or printed something other than a number.
    NoNumber,
    Rejected,
    /// It breaks no trial, and mends the counterexample and this many in all.
    Helps(usize),
    PassesAll,
}

/// The counterexample first, and then the case that last rejected a candidate.
pub(super) struct Trials {
    list: Mutex<Vec<Trial>>,
    /// The longest that the user's program took on any.
    slowest: Duration,
}

impl Trials {
    /// The counterexample, other known failures, and the cheapest of the suite's strongest cases.
    /// The `original` is timed on them until the `deadline`.
    pub(super) fn choose(
        Brief { finding, stream, .. }: &Brief,
        bench: &mut Bench,
        original: Option<&Runnable>,
        deadline: Instant,
    ) -> Result<Self> {
        let puzzle = stream.puzzle;
        let mut failing: Vec<Input> =
            finding.diagnosis.iter().flat_map(|diagnosis| diagnosis.failing.clone()).collect();
        let mut strong = puzzle.suite_cases();
        strong.retain(|case| puzzle.is_cheap(case));
        for (cases, most) in [(&mut failing, TRIALS / 3), (&mut strong, TRIALS * 2 / 3)] {
            cases.truncate(3 * most / 2);
            cases.sort_by_cached_key(|case| puzzle.cost(case));
            cases.truncate(most);
        }
        let cases = [&finding.case].into_iter().chain(&strong).chain(&failing);
        let mut list: Vec<Trial> = cases.map(|case| Trial::new(puzzle, case, false)).collect();
        for trial in list.iter_mut().take_while(|_| Instant::now() < deadline) {
            if let Some(original) = original.filter(|_| !finding.verdict.is_a_limit()) {
                let (reply, time) = bench.run(original, &trial.input, None)?;
                (trial.passed, trial.time) = (reply == Reply::Number(trial.expected), Some(time));
            }
        }
        let slowest = list.iter().filter_map(|trial| trial.time).max().unwrap_or_default();
        Ok(Self { list: list.into(), slowest })
    }

    fn list(&self) -> MutexGuard<'_, Vec<Trial>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn len(&self) -> usize {
        self.list().len()
    }

    pub(super) fn add(&self, trial: Trial) {
        self.list().insert(1, trial);
    }

    pub(super) fn put_through(
        &self,
        bench: &mut Bench,
        built: &Runnable,
        deadline: Instant,
    ) -> Result<Fate> {
        // A program that fails early is quicker than its mend, so a share of the slowest run counts too.
        let least = self.slowest.min(bench.time_limit() / 20);
        let mut run = |trial: &Trial| {
            let usual = trial.time.map_or(self.slowest, |time| time.max(least));
            bench.run(built, &trial.input, Some(usual)).map(|(reply, _)| reply)
        };
        let counterexample = self.list()[0].clone();
        match run(&counterexample)? {
            Reply::TooSlow => return Ok(Fate::TimedOut),
            Reply::NoNumber => return Ok(Fate::NoNumber),
            Reply::Number(answer) if answer != counterexample.expected => {
                return Ok(Fate::Rejected);
            }
            Reply::Number(_) => {}
        }
        let mut trials = self.list()[1..].to_vec();
        // Those that can reject come first.
        trials.sort_by_key(|trial| !trial.passed);
        let (mut mended, mut unmended) = (1, 0);
        for trial in &trials {
            if Instant::now() > deadline {
                return Ok(Fate::TimedOut);
            }
            match run(trial)? {
                Reply::Number(answer) if answer == trial.expected => {
                    mended += usize::from(!trial.passed)
                }
                Reply::Number(_) if !trial.passed => unmended += 1,
                reply => {
                    let mut shared = self.list();
                    let place = shared.iter().rposition(|other| other.input == trial.input);
                    shared[1..=place.unwrap_or(1).max(1)].rotate_right(1);
                    return Ok(if reply == Reply::TooSlow {
                        Fate::TimedOut
                    } else {
                        Fate::Rejected
                    });
                }
            }
            // The trials that could reject it are over, and the rest would only count.
            if unmended > 3 + 2 * mended {
                break;
            }
        }
        Ok(if unmended == 0 { Fate::PassesAll } else { Fate::Helps(mended) })
    }
}
