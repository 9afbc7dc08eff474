//! Decides whether a failure holds, by running its case again alone in fresh processes.

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::schema::input::Input;

use super::state::{Attempt, Event, Mode, Search};
use crate::budgets::STAGES;
use crate::verdict::Judged;

pub enum Confirmed {
    Fails(Judged),
    /// Two fresh processes came to different results.
    Flaky(Judged, Judged),
    Passes,
}

impl Search<'_> {
    /// `earlier` is the run that raised the suspicion, perhaps on a busy machine.
    pub fn confirm(&mut self, case: &Input, earlier: Option<Attempt>) -> Result<Confirmed> {
        (self.listener)(Event::Stage("confirming", None));
        let meter = STAGES.confirming.start();
        let Some(Attempt { judged: alone, .. }) = self.judge_alone(case, Mode::Cold)? else {
            return Ok(Confirmed::Passes);
        };
        match earlier.filter(|seen| seen.cold).map(|seen| seen.judged) {
            Some(earlier) if earlier.verdict != Verdict::TimeLimit && !earlier.repeats(&alone) => {
                return Ok(Confirmed::Flaky(earlier, alone));
            }
            // Running into a limit takes long, and has now been seen alone.
            _ if alone.is_at_a_limit() => return Ok(Confirmed::Fails(alone)),
            _ => {}
        }
        for _ in (0..).take_while(|&made| made == 0 || meter.allows(made)) {
            let Some(Attempt { judged: again, .. }) = self.judge_alone(case, Mode::Cold)? else {
                return Ok(Confirmed::Passes);
            };
            if !again.repeats(&alone) {
                return Ok(Confirmed::Flaky(alone, again));
            }
        }
        Ok(if alone.verdict == Verdict::Passed {
            Confirmed::Passes
        } else {
            Confirmed::Fails(alone)
        })
    }
}
