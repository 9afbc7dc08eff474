//! The few cases that a candidate meets before it gets a real build and the whole search.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use twinboard_core::schema::input::Input;
use twinboard_judge::problem::{Expected, Problem};
use twinboard_judge::process::Exit;
use twinboard_judge::verdict::answer_in;

use super::request::Request;
use super::worker::{Runnable, Worker};

const TRIALS: usize = 48;

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) case: Input,
    pub(super) expected: Expected,
    /// Whether the text that is edited passes it.
    pub(super) passed: bool,
    /// Whether that text was run on it, and seen to fail.
    is_known_failure: bool,
    /// Whether it was chosen without regard to that.
    pub(super) is_fair: bool,
    /// How long that took, if it was timed.
    pub(super) time: Option<Duration>,
}

impl Trial {
    /// There is none of a case that is dropped.
    pub(super) fn of(problem: Problem, case: Input) -> Result<Option<Self>> {
        let (passed, is_known_failure, is_fair, time) = Default::default();
        Ok(problem.expected(&case)?.ok().map(|expected| Self {
            expected,
            case,
            passed,
            is_known_failure,
            is_fair,
            time,
        }))
    }

    fn run(
        &self,
        worker: &mut Worker,
        built: &Runnable,
        usual: Option<Duration>,
    ) -> Result<(Reply, Duration)> {
        let run = worker.run(built, &self.case.to_string(), usual)?;
        let lacks_number = || {
            answer_in(self.expected.text.as_bytes()).is_some() && answer_in(&run.stdout).is_none()
        };
        let reply = match run.exit {
            Exit::OverTime => Reply::TooSlow,
            Exit::Code(0)
                if matches!(
                    worker.problem.accepts(&self.case, &self.expected.text, &run.stdout)?,
                    Ok(Ok(()))
                ) =>
            {
                Reply::Right
            }
            Exit::Code(0) if !lacks_number() => Reply::Wrong,
            _ => Reply::NoAnswer,
        };
        Ok((reply, run.time))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reply {
    Right,
    Wrong,
    NoAnswer,
    TooSlow,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    NotBuilt,
    TimedOut,
    /// On the first trial it crashed, or printed something other than a number.
    NoAnswer,
    Rejected,
    /// It breaks no trial, and mends the first and this many in all.
    Helps(usize),
    PassesAll,
}

/// The counterexample, the cheapest of the strongest cases, and other known failures.
pub(super) fn chosen(Request { finding, stream, .. }: &Request) -> Result<Vec<Trial>> {
    let (problem, mut failing, mut strong) =
        (stream.problem, finding.failing(), stream.problem.suite_cases());
    if problem.puzzle().is_none() {
        strong
            .extend((0..TRIALS as u64).flat_map(|it| stream.case(stream.listed.len() as u64 + it)));
    }
    strong.retain(|case| problem.is_cheap(case));
    for (cases, most) in [(&mut failing, TRIALS / 3), (&mut strong, TRIALS * 2 / 3)] {
        cases.retain(|case| *case != finding.case);
        cases.truncate(3 * most / 2);
        cases.sort_by_cached_key(|case| problem.cost(case));
        cases.truncate(most);
    }
    let mut trials = Vec::new();
    for case in [finding.case.clone()].into_iter().chain(strong.clone()).chain(failing) {
        trials.extend(
            Trial::of(problem, case)?.map(|it| Trial { is_fair: strong.contains(&it.case), ..it }),
        );
    }
    Ok(trials)
}

/// First one that the text fails, and then the one that last rejected a candidate.
pub(super) struct Trials {
    list: Mutex<Vec<Trial>>,
    slowest: Duration,
}

impl Trials {
    /// A build of the text is timed on them until the `deadline`.
    pub(super) fn of(
        mut list: Vec<Trial>,
        worker: &mut Worker,
        built: Option<&Runnable>,
        deadline: Instant,
    ) -> Result<Self> {
        list.iter_mut().for_each(|trial| trial.is_known_failure = false);
        for (trial, built) in
            list.iter_mut().take_while(|_| Instant::now() < deadline).zip(built.into_iter().cycle())
        {
            let (reply, time) = trial.run(worker, built, None)?;
            trial.passed = reply == Reply::Right;
            trial.is_known_failure = !trial.passed && reply != Reply::TooSlow;
            // A run that crashes says nothing of how long its mend will take.
            trial.time = matches!(reply, Reply::Right | Reply::Wrong).then_some(time);
        }
        let first = list.iter().position(|trial| !trial.passed).unwrap_or(0);
        list[..=first].rotate_right(1);
        let slowest = list.iter().filter_map(|trial| trial.time).max();
        Ok(Self { list: list.into(), slowest: slowest.unwrap_or(worker.time_limit() / 40) })
    }

    pub(super) fn list(&self) -> MutexGuard<'_, Vec<Trial>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn passed(&self) -> usize {
        self.list().iter().filter(|trial| trial.passed).count()
    }

    /// Any change mends many of those that were chosen for failing, so they do not count.
    pub(super) fn failed(&self) -> usize {
        self.list().iter().filter(|trial| trial.is_fair && !trial.passed).count()
    }

    /// The smallest case that the text was seen to fail.
    pub(super) fn known_failure(&self) -> Option<Input> {
        let list = self.list();
        list.iter()
            .filter(|it| it.is_known_failure)
            .map(|it| &it.case)
            .min_by_key(|it| it.size())
            .cloned()
    }

    pub(super) fn put_through(&self, worker: &mut Worker, built: &Runnable) -> Result<Fate> {
        // A program that fails early is quicker than its mend, so a share of the slowest run counts too.
        let least = self.slowest.min(worker.time_limit() / 20);
        let mut trials = self.list().clone();
        // Those that can reject come first.
        trials[1..].sort_by_key(|trial| !trial.passed);
        let (mut mended, mut unmended) = (0, 0);
        for (number, trial) in trials.iter().enumerate() {
            let usual = trial.time.map_or(self.slowest, |time| time.max(least));
            match trial.run(worker, built, Some(usual))?.0 {
                Reply::Right => mended += usize::from(!trial.passed),
                Reply::NoAnswer if number == 0 => return Ok(Fate::NoAnswer),
                Reply::Wrong | Reply::NoAnswer if number > 0 && !trial.passed => unmended += 1,
                reply => {
                    let mut shared = self.list();
                    if let Some(place @ 1..) = shared.iter().rposition(|it| it.case == trial.case) {
                        shared[1..=place].rotate_right(1);
                    }
                    let is_slow = reply == Reply::TooSlow;
                    return Ok(if is_slow { Fate::TimedOut } else { Fate::Rejected });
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
