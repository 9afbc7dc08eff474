//! Searches for a case that a program fails, confirms it, shrinks it and has it diagnosed.
//!
//! The search runs many cases at once, warm where it can. Nothing it sees is believed until a
//! fresh process, running alone, shows the same.

mod conclude;
mod confirm;
mod habits;
mod local_files;
mod sample;
mod slow;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::inspection::Inspection;
use super::program::Program;
use super::runner::Runner;
use super::verdict::Judged;
use crate::harness::campaign::Campaign;
use crate::harness::verdict::Verdict;
use crate::harness::{Complete, parallel, suite};
pub(crate) use conclude::Finding;
use confirm::Confirmed;
use sample::Sample;

/// How long the suite may take under the sanitizers, after a pass.
const SANITIZING_TIME: Duration = Duration::from_secs(8);

/// News for whoever is waiting.
pub(crate) enum Event<'a> {
    Ran,
    /// With the number of runs that it takes, where that is known.
    Stage(&'static str, Option<u64>),
    Note(&'a str),
}

/// The most that any passing run in a fresh process used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extremes {
    pub(crate) time: Duration,
    pub(crate) peak_bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Warm,
    /// A fresh process, which may go on past the time limit so that its answer is known.
    Cold,
    /// A fresh process that is stopped at the limit.
    Brief,
}

/// A run, and whether it had a process of its own.
struct Seen {
    judged: Judged,
    cold: bool,
}

pub(crate) struct Hunt<'a, P: Complete> {
    puzzle: P,
    program: &'a Program,
    /// The built-in suite, smallest first.
    suite: Vec<P::Case>,
    runners: Vec<Runner<'a>>,
    trusts_warm: bool,
    listener: &'a (dyn Fn(Event) + Sync),
    pub(crate) extremes: Extremes,
    /// The listed cases that were run after one that was too slow.
    pub(crate) run_past_slowness: u64,
}

fn judge<P: Complete>(puzzle: P, runner: &mut Runner, case: &P::Case, mode: Mode) -> Result<Seen> {
    let (input, limit) = (case.to_string(), runner.program.limits.time);
    let warm = if mode == Mode::Warm { runner.warm(&input)? } else { None };
    let cold = warm.is_none();
    let patience =
        if mode == Mode::Brief { limit } else { limit + (3 * limit).min(Duration::from_secs(8)) };
    let run = warm.map_or_else(|| runner.cold(&input, patience), Ok)?;
    Ok(Seen { judged: Judged::new(run, puzzle.solve(case), limit), cold })
}

impl Extremes {
    fn add(&mut self, seen: &Seen) {
        if seen.cold && seen.judged.verdict == Verdict::Passed {
            self.time = self.time.max(seen.judged.run.time);
            self.peak_bytes = self.peak_bytes.max(seen.judged.run.peak_bytes);
        }
    }
}

impl<'a, P: Complete> Hunt<'a, P> {
    pub(crate) fn new(
        puzzle: P,
        program: &'a Program,
        jobs: usize,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let runners =
            (0..jobs).map(|number| Runner::new(program, number)).collect::<Result<_>>()?;
        let mut suite = suite::cases(puzzle);
        suite.sort_by_key(P::size);
        let (trusts_warm, extremes) = (program.built.warm.is_some(), Extremes::default());
        let mut hunt = Self {
            puzzle,
            program,
            suite,
            runners,
            trusts_warm,
            listener,
            extremes,
            run_past_slowness: 0,
        };
        hunt.settle_local_files()?;
        Ok(hunt)
    }

    /// Runs the campaign until a failure is confirmed or its budget is spent.
    pub(crate) fn search(&mut self, campaign: &mut Campaign<P>) -> Result<Option<Finding<P>>> {
        let Some((mut case, mut confirmed)) = self.first_failure(campaign)? else {
            return Ok(None);
        };
        if let Confirmed::Fails(judged @ Judged { verdict: Verdict::TimeLimit, .. }) = confirmed {
            (case, confirmed, self.run_past_slowness) =
                self.look_past_slowness((case, judged), campaign.listed_after_failure())?;
        }
        self.conclude(case, confirmed)
    }

    /// Whether the program gets through the campaign.
    pub(super) fn passes(&mut self, campaign: &mut Campaign<P>) -> Result<Result<(), P::Case>> {
        Ok(self.first_failure(campaign)?.map_or(Ok(()), |(case, _)| Err(case)))
    }

    /// Shrinks and diagnoses one case, if the program fails it.
    pub(crate) fn examine(&mut self, case: &P::Case) -> Result<Option<Finding<P>>> {
        let confirmed = self.confirm(case, None)?;
        self.conclude(case.clone(), confirmed)
    }

    /// Runs cases that passed under the sanitizers, and returns any warnings.
    pub(crate) fn sanitize(&mut self, cases: &[P::Case]) -> Result<Option<String>> {
        if !self.program.is_in(&["C", "C++"]) {
            return Ok(None);
        }
        (self.listener)(Event::Stage("sanitizers", None));
        let Some(inspection) = Inspection::of(self.program, SANITIZING_TIME)? else {
            (self.listener)(Event::Note(
                "the compiler has no sanitizers, so bad indexes were not looked for",
            ));
            return Ok(None);
        };
        let run = |runner: &mut Runner, index: u64| {
            inspection
                .run(runner, &cases[index as usize].to_string())
                .transpose()
                .map_or(Ok(()), Err)
        };
        let finished = parallel::until_failure(
            &mut self.runners,
            0..cases.len() as u64,
            |_| inspection.has_time(),
            run,
        );
        let Some(inspected) = finished.failure.transpose()? else {
            if finished.passed < cases.len() as u64 {
                (self.listener)(Event::Note(&format!(
                    "the sanitizers had time for {} of {} cases",
                    finished.passed,
                    cases.len()
                )));
            }
            return Ok(None);
        };
        let size = P::size(&cases[finished.passed as usize]);
        Ok(Some(format!(
            "the answers are right here, but the behaviour is undefined on a case with N={} and {}, and may differ on the judge.\n{}",
            size.side,
            crate::text::count(size.items as u64, self.puzzle.info().item),
            inspected.text
        )))
    }

    fn first_failure(
        &mut self,
        campaign: &mut Campaign<P>,
    ) -> Result<Option<(P::Case, Confirmed)>> {
        loop {
            (self.listener)(Event::Stage("cases", campaign.planned()));
            let Some((case, seen, is_in_order)) = self.next_suspicion(campaign)? else {
                return Ok(None);
            };
            let was_cold = seen.cold;
            match self.confirm(&case, Some(seen))? {
                Confirmed::Passes if was_cold => {
                    (self.listener)(Event::Note(
                        "one case went over the time limit once, and not when run again; going on",
                    ));
                    campaign.passed += u64::from(is_in_order);
                }
                Confirmed::Passes => self.distrust_warm(),
                confirmed => return Ok(Some((case, confirmed))),
            }
        }
    }

    fn quickest_mode(&self) -> Mode {
        if self.trusts_warm { Mode::Warm } else { Mode::Cold }
    }

    fn distrust_warm(&mut self) {
        self.trusts_warm = false;
        (self.listener)(Event::Note(
            "the program behaves differently in a warm run, so each case now gets a fresh process",
        ));
    }

    /// The next case that seems to fail, and whether it is the campaign's next and not one of the
    /// cold sample after it.
    fn next_suspicion(
        &mut self,
        campaign: &mut Campaign<P>,
    ) -> Result<Option<(P::Case, Seen, bool)>> {
        let (puzzle, mode, listener) = (self.puzzle, self.quickest_mode(), self.listener);
        let tally = Mutex::new((Sample::default(), &mut self.extremes));
        let failed = campaign.run(&mut self.runners, |runner, index, case| {
            listener(Event::Ran);
            match judge(puzzle, runner, case, mode) {
                Ok(seen) if seen.judged.verdict == Verdict::Passed => {
                    let (sample, extremes) =
                        &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
                    extremes.add(&seen);
                    if !seen.cold {
                        sample.offer(index, P::size(case), seen.judged.run.time);
                    }
                    Ok(())
                }
                failed => Err(failed),
            }
        });
        if let Some((case, seen)) = failed {
            return Ok(Some((case, seen?, true)));
        }
        let chosen =
            tally.into_inner().unwrap_or_else(PoisonError::into_inner).0.choose(campaign.passed);
        let sample: Vec<P::Case> =
            chosen.into_iter().map(|index| campaign.stream.case(index)).collect();
        let seen = self.judge_all(&sample, Mode::Cold)?;
        let failed =
            sample.into_iter().zip(seen).find(|(_, seen)| seen.judged.verdict != Verdict::Passed);
        self.trusts_warm &= failed.is_none();
        Ok(failed.map(|(case, seen)| (case, seen, false)))
    }

    fn judge_all(&mut self, cases: &[P::Case], mode: Mode) -> Result<Vec<Seen>> {
        let puzzle = self.puzzle;
        let seen = parallel::map_with(&mut self.runners, cases.len() as u64, |runner, index| {
            judge(puzzle, runner, &cases[index as usize], mode)
        });
        seen.into_iter()
            .inspect(|seen| seen.iter().for_each(|seen| self.extremes.add(seen)))
            .collect()
    }

    fn judge_alone(&mut self, case: &P::Case, mode: Mode) -> Result<Seen> {
        (self.listener)(Event::Ran);
        judge(self.puzzle, &mut self.runners[0], case, mode).inspect(|seen| self.extremes.add(seen))
    }
}
