//! Makes a failing case smaller, within whatever is known of the input's format.

use anyhow::Result;
use twinboard_core::budgets::Effort;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::minimize::Shrinker;
use twinboard_core::minimize::pass::{Pass, Shrink, Size};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::read;
use twinboard_core::schema::shrink;

use super::confirm::Confirmed;
use super::state::{Attempt, Event, Mode, Search};
use crate::budgets::STAGES;
use crate::problem::learn;
use crate::puzzle::AnyPuzzle;
use crate::verdict::Judged;

/// A puzzle's own passes, or else those of a case's format, which call no engine.
#[derive(Clone, Copy)]
pub struct Passes(pub Option<AnyPuzzle>);

impl Shrink for Passes {
    type Case = Input;

    fn size(case: &Input) -> Size {
        case.size()
    }

    fn complexity(self, case: &Input) -> u128 {
        self.0.map_or_else(|| case.complexity(), |puzzle| puzzle.complexity(case))
    }

    fn passes(self) -> Vec<Pass<Input>> {
        self.0.map_or_else(shrink::passes, |puzzle| puzzle.shrink_passes())
    }
}

/// How candidates are run, and which runs count as the same failure.
struct Trial<'a> {
    mode: Mode,
    effort: Effort,
    fails: &'a dyn Fn(&Judged) -> bool,
}

impl Search<'_> {
    pub(super) fn shrink(&mut self, case: Input, judged: Judged) -> Result<(Input, Confirmed)> {
        (self.listener)(Event::Stage("shrinking", None));
        let well_over = 2 * self.program.limits.time;
        let is_alike = |seen: &Judged| seen.fails_like(&judged);
        let stays_over = |seen: &Judged| {
            seen.verdict == judged.verdict
                && (seen.verdict != Verdict::TimeLimit || seen.run.time >= well_over)
        };
        let usual = if self.program.is_native() {
            STAGES.shrink_compiled
        } else {
            STAGES.shrink_interpreted
        };
        let is_hang = judged.verdict == Verdict::TimeLimit && !judged.has_ended();
        let trial = match self.problem.puzzle() {
            None if is_hang => Trial { mode: Mode::Hasty, effort: usual, fails: &is_alike },
            _ if !judged.is_at_a_limit() => {
                Trial { mode: self.quickest_mode(), effort: usual, fails: &is_alike }
            }
            // Tidying a case that cannot get smaller is not worth a wait for each step.
            Some(_) if self.suite.iter().all(|other| other.size() >= case.size()) => {
                return Ok((case, Confirmed::Fails(judged)));
            }
            _ if !stays_over(&judged) => return Ok((case, Confirmed::Fails(judged))),
            _ => Trial { mode: Mode::Cold, effort: STAGES.shrink_at_a_limit, fails: &stays_over },
        };
        let Some((small, seen)) = self.shrink_by(&case, &trial)? else {
            return Ok((case, Confirmed::Fails(judged)));
        };
        if judged.is_at_a_limit() && trial.mode == Mode::Cold {
            return Ok((small, Confirmed::Fails(seen.judged)));
        }
        match self.confirm(&small, Some(seen))? {
            Confirmed::Fails(again) if again.fails_like(&judged) => {
                Ok((small, Confirmed::Fails(again)))
            }
            flaky @ Confirmed::Flaky(..) => Ok((small, flaky)),
            _ if trial.mode == Mode::Warm => {
                self.distrust_warm();
                self.shrink(case, judged)
            }
            _ => Ok((case, Confirmed::Fails(judged))),
        }
    }

    /// The smallest case that fails so, unless that is `case` itself.
    fn shrink_by(&mut self, case: &Input, trial: &Trial) -> Result<Option<(Input, Attempt)>> {
        let (problem, mut effort) = (self.problem, trial.effort);
        let mut best = self.smaller_example(case, trial)?;
        let start = best.as_ref().map_or(case, |it| &it.0);
        self.unshrunk = Some(start.clone());
        for format in self.formats_for(start) {
            let (start, is_own) =
                (best.as_ref().map_or(case, |it| &it.0), std::ptr::eq(format, problem.format()));
            let start = if is_own {
                Ok(start.clone())
            } else {
                read(format, &start.to_string()).map(|it| it.case)
            };
            let Ok(start) = start else { continue };
            let hints = self.suite.iter().filter(|_| {
                is_own && effort.allowance.runs > STAGES.shrink_at_a_limit.allowance.runs
            });
            let shrinker = Shrinker::new(Passes(problem.puzzle()), start, effort)
                .with_hints(hints.cloned().collect());
            let allows = |it: &Input| {
                it.breach(Range::Statement).is_none() && (!is_own || problem.breach(it).is_none())
            };
            let shrunk = shrinker.try_shrink(None, &allows, &mut |candidate| {
                let case = if is_own {
                    candidate.clone()
                } else {
                    Input::from_text(&candidate.to_string())
                };
                let seen =
                    self.judge_alone(&case, trial.mode)?.filter(|it| (trial.fails)(&it.judged));
                anyhow::Ok(seen.map(|seen| Some((case, seen))))
            })?;
            self.note_shrinking(shrunk.is_cut_short);
            best = shrunk.failure.or(best);
            // The looser formats only finish what the first began.
            effort.allowance.backstop /= 3;
        }
        Ok(best)
    }

    /// A generator's cases come in no order, so a much smaller one may fail too.
    fn smaller_example(&mut self, case: &Input, trial: &Trial) -> Result<Option<(Input, Attempt)>> {
        let Some(problem) = self.problem.by_reference().filter(|it| !it.draws_from_format()) else {
            return Ok(None);
        };
        let (examples, size) = (problem.examples(), case.size());
        let (smaller, meter) =
            (&examples[..examples.partition_point(|it| it.size() < size)], STAGES.examples.start());
        for group in smaller.chunks(self.runners.len()).take_while(|_| meter.has_room()) {
            let seen = group.iter().zip(self.judge_all(group, trial.mode)?);
            if let Some(found) = seen
                .filter_map(|(case, seen)| Some((case.clone(), seen?)))
                .find(|it| (trial.fails)(&it.1.judged))
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The formats to shrink within, strictest first. Only a validator lets a case go beyond the examples.
    fn formats_for(&self, case: &Input) -> Vec<&'static Format> {
        let Some(problem) = self.problem.by_reference().filter(|_| self.problem.format().is_free())
        else {
            return vec![self.problem.format()];
        };
        let examples = problem.examples().iter().chain(
            self.suite.iter().filter(|_| problem.examples().is_empty() || problem.has_validator()),
        );
        let mut examples = Vec::from_iter(examples.map(Input::to_string));
        examples.sort_by_key(String::len);
        let learned = learn::formats(&examples, &case.to_string(), problem.has_validator());
        let free = Some(Format::free()).filter(|_| problem.has_validator());
        if learned.is_empty() && free.is_none() {
            (self.listener)(Event::Note(
                "no format could be learned from the generator's cases; with a validator or an input.format, this case would be shrunk",
            ));
        }
        learned.into_iter().chain(free).collect()
    }
}
