//! Runs many cases at once, warm where it can. Nothing that is seen there is believed until a
//! fresh process, running alone, shows the same.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::puzzle::engine::answer_of;
use twinboard_core::schema::input::Input;

use super::conclude::Finding;
use super::confirm::Confirmed;
use super::sample::Sample;
use super::state::{Attempt, Event, Mode, Search, judge, remember};
use crate::budgets::STAGES;
use crate::campaign::{Campaign, Outcome};
use crate::inspection::Inspection;
use crate::problem::reference::ByReference;
use crate::process::ensure_not_stopped;
use crate::runner::Runner;
use crate::verdict::Judged;

impl Search<'_> {
    /// Runs the campaign until a failure is confirmed or its budget is spent.
    pub fn run(&mut self, campaign: &mut Campaign) -> Result<Option<Finding>> {
        let Some((mut case, mut confirmed)) = self.first_failure(campaign)? else {
            return Ok(None);
        };
        if let Confirmed::Fails(judged @ Judged { verdict: Verdict::TimeLimit, .. }) = confirmed {
            let examples =
                self.problem.by_reference().filter(|_| self.shrinks).map(ByReference::examples);
            let rest = [&campaign.listed_after_failure(), examples.unwrap_or_default()].concat();
            (case, confirmed, self.run_past_slowness) =
                self.look_past_slowness((case, judged), rest)?;
        }
        self.conclude(case, confirmed)
    }

    /// Whether the program gets through the campaign.
    pub fn passes(&mut self, campaign: &mut Campaign) -> Result<Result<(), Input>> {
        Ok(self.first_failure(campaign)?.map_or(Ok(()), |(case, _)| Err(case)))
    }

    /// Shrinks and diagnoses one case, if the program fails it.
    pub fn examine(&mut self, case: &Input) -> Result<Option<Finding>> {
        let confirmed = self.confirm(case, None)?;
        self.conclude(case.clone(), confirmed)
    }

    /// Runs cases that passed under the sanitizers, and returns any warnings.
    pub fn sanitize(&mut self, cases: &[Input]) -> Result<Option<String>> {
        if !self.program.is_in(&["C", "C++"]) {
            return Ok(None);
        }
        (self.listener)(Event::Stage("sanitizers", None));
        self.run_sanitized(cases).or_else(|why| self.tell_of_no_sanitizers(&why))
    }

    pub(super) fn tell_of_no_sanitizers<T>(&self, why: &anyhow::Error) -> Result<Option<T>> {
        ensure_not_stopped()?;
        (self.listener)(Event::Note(&format!("no sanitizers looked for bad indexes: {why:#}")));
        Ok(None)
    }

    fn run_sanitized(&self, cases: &[Input]) -> Result<Option<String>> {
        let (inspection, mut runners) =
            Inspection::of(self.program, STAGES.sanitizing, self.runners.len())?;
        let run = |runner: &mut Runner, index: u64| {
            inspection
                .run(runner, &cases[index as usize].to_string())
                .transpose()
                .map_or(Ok(()), Err)
        };
        let finished = parallel::until_failure(
            &mut runners,
            0..cases.len() as u64,
            |run| inspection.meter.allows(run),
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
        Ok(Some(format!(
            "the answers are right here, but the behaviour is undefined on a case with {}, and may differ on the judge.\n{}",
            cases[finished.passed as usize].size_text(),
            inspected.text
        )))
    }

    fn first_failure(&mut self, campaign: &mut Campaign) -> Result<Option<(Input, Confirmed)>> {
        loop {
            (self.listener)(Event::Stage("cases", campaign.planned()));
            let suspicion = self.next_suspicion(campaign)?;
            ensure_not_stopped()?;
            // A reference that fails so often is not to be trusted where it does not.
            if suspicion.is_none() || campaign.coverage.dropped_count() >= 10 {
                campaign.coverage.ensure_few_dropped()?;
            }
            let Some((case, seen, is_in_order)) = suspicion else { return Ok(None) };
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

    /// The next case that seems to fail, and whether it is the campaign's next and not one of the
    /// cold sample after it.
    fn next_suspicion(
        &mut self,
        campaign: &mut Campaign,
    ) -> Result<Option<(Input, Attempt, bool)>> {
        let (problem, mode, listener) = (self.problem, self.quickest_mode(), self.listener);
        let tally = Mutex::new((Sample::default(), &mut self.extremes, &mut self.passing));
        let failed = campaign.run(&mut self.runners, |runner, index, case| {
            listener(Event::Ran);
            match judge(problem, runner, case, mode).map_err(Err)? {
                Err(dropped) => Ok(Err(dropped)),
                Ok(seen) if seen.judged.verdict != Verdict::Passed => Err(Ok(Box::new(seen))),
                Ok(seen) => {
                    let (sample, extremes, passing) =
                        &mut *tally.lock().unwrap_or_else(PoisonError::into_inner);
                    extremes.add(&seen);
                    remember(passing, case);
                    if !seen.cold {
                        sample.offer(index, case.size(), seen.judged.run.time);
                    }
                    Ok(Ok(Outcome { answer: answer_of(&seen.judged.expected.text), steps: None }))
                }
            }
        });
        if let Some((case, seen)) = failed {
            let seen: Result<Box<Attempt>> = seen;
            return Ok(Some((case, *seen?, true)));
        }
        let chosen =
            tally.into_inner().unwrap_or_else(PoisonError::into_inner).0.choose(campaign.passed);
        let sample: Vec<Input> =
            chosen.into_iter().flat_map(|index| campaign.stream.case(index)).collect();
        let seen = self.judge_all(&sample, Mode::Cold)?;
        let failed = sample
            .into_iter()
            .zip(seen)
            .filter_map(|(case, seen)| Some((case, seen?)))
            .find(|(_, seen)| seen.judged.verdict != Verdict::Passed);
        self.trusts_warm &= failed.is_none();
        Ok(failed.map(|(case, seen)| (case, seen, false)))
    }
}
