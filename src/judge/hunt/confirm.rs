//! Decides whether a failure holds, by running its case again alone in fresh processes.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Event, Hunt, Mode, Seen};
use crate::harness::Complete;
use crate::harness::verdict::Verdict;
use crate::judge::verdict::Judged;

/// A quick failure is repeated several times, since a flaky program may agree with itself once.
const MAX_REPEATS: u32 = 8;
const REPEATING_TIME: Duration = Duration::from_millis(300);

pub(super) enum Confirmed {
    Fails(Judged),
    /// Two fresh processes came to different results.
    Flaky(Judged, Judged),
    Passes,
}

impl<P: Complete> Hunt<'_, P> {
    /// `earlier` is the run that raised the suspicion, perhaps on a busy machine.
    pub(super) fn confirm(&mut self, case: &P::Case, earlier: Option<Seen>) -> Result<Confirmed> {
        (self.listener)(Event::Stage("confirming", None));
        let started = Instant::now();
        let alone = self.judge_alone(case, Mode::Cold)?.judged;
        match earlier.filter(|seen| seen.cold).map(|seen| seen.judged) {
            Some(earlier) if earlier.verdict != Verdict::TimeLimit && !earlier.repeats(&alone) => {
                return Ok(Confirmed::Flaky(earlier, alone));
            }
            // Running into a limit takes long, and has now been seen alone.
            _ if alone.is_at_a_limit() => return Ok(Confirmed::Fails(alone)),
            _ => {}
        }
        for _ in
            (0..MAX_REPEATS).take_while(|&made| made == 0 || started.elapsed() < REPEATING_TIME)
        {
            let again = self.judge_alone(case, Mode::Cold)?.judged;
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
