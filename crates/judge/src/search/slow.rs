//! What to report of a program that is too slow: a wrong answer if it has one, or else its
//! slowest case.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::schema::input::Input;

use super::confirm::Confirmed;
use super::state::{Event, Mode, Search, judge};
use crate::budgets::STAGES;
use crate::verdict::Judged;

impl Search<'_> {
    /// Goes through `rest`, cheapest first. Returns the failure to report, and how many cases ran.
    pub(super) fn look_past_slowness(
        &mut self,
        slow: (Input, Judged),
        mut rest: Vec<Input>,
    ) -> Result<(Input, Confirmed, u64)> {
        (self.listener)(Event::Stage("too slow; looking for a wrong answer", None));
        let (problem, meter, listener) =
            (self.problem, STAGES.past_slowness.start(), self.listener);
        // A run that had to be stopped tells nothing, and a costlier case would only do the same.
        let was_stopped =
            |judged: &Judged| judged.verdict == Verdict::TimeLimit && !judged.has_ended();
        rest.retain(|case| {
            !was_stopped(&slow.1)
                || (problem.cost(case), case.size()) < (problem.cost(&slow.0), slow.0.size())
        });
        rest.sort_by_cached_key(|case| problem.cost(case));
        let (slowest, mode) = (Mutex::new(slow), self.quickest_mode());
        let finished = parallel::until_failure(
            &mut self.runners,
            0..rest.len() as u64,
            |run| meter.allows(run),
            |runner, index| {
                listener(Event::Ran);
                let case = &rest[index as usize];
                let mut seen = judge(problem, runner, case, mode).map_err(Err)?;
                if seen.as_ref().is_ok_and(|it| !it.cold && it.judged.verdict != Verdict::Passed) {
                    seen = judge(problem, runner, case, Mode::Cold).map_err(Err)?;
                }
                let Ok(seen) = seen else { return Ok(()) };
                let mut slowest = slowest.lock().unwrap_or_else(PoisonError::into_inner);
                match seen.judged.verdict {
                    Verdict::Passed => {}
                    Verdict::TimeLimit if !was_stopped(&seen.judged) => {
                        if seen.judged.run.time > slowest.1.run.time {
                            *slowest = (case.clone(), seen.judged);
                        }
                    }
                    _ => return Err(Ok(Box::new(seen))),
                }
                Ok(())
            },
        );
        let (mut slowest, mut ran) =
            (slowest.into_inner().unwrap_or_else(PoisonError::into_inner), finished.passed);
        let is_unfinished = finished.failure.is_none() && ran < rest.len() as u64;
        self.cut_short.extend(is_unfinished.then_some("the search for a wrong answer"));
        if let Some(seen) = finished.failure.transpose()? {
            let case = rest.swap_remove(ran as usize);
            ran += 1;
            if was_stopped(&seen.judged) {
                slowest = (case, seen.judged);
            } else if let confirmed @ (Confirmed::Fails(_) | Confirmed::Flaky(..)) =
                self.confirm(&case, Some(*seen))?
            {
                listener(Event::Note(
                    "the program is also too slow on some cases; this failure comes first",
                ));
                return Ok((case, confirmed, ran));
            }
        }
        Ok((slowest.0, Confirmed::Fails(slowest.1), ran))
    }
}
