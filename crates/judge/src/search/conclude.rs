//! From a confirmed failure to all that is said of it.

use std::time::Duration;

use anyhow::{Result, ensure};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::minimize::Shrinker;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::input::Input;

use super::confirm::Confirmed;
use super::state::{Attempt, Event, Mode, Search};
use crate::budgets::STAGES;
use crate::diagnosis;
use crate::diagnosis::{Diagnosed, Reply};
use crate::inspection::{Inspected, Inspection};
use crate::verdict::Judged;

/// A confirmed failure.
pub struct Finding {
    pub case: Input,
    pub found_at: String,
    pub verdict: Verdict,
    pub printed: String,
    pub time: Duration,
    pub details: Vec<String>,
    /// Whether the sanitizers object to its run.
    pub is_undefined: bool,
    /// None if no mistake was looked for.
    pub diagnosis: Option<Diagnosed>,
    /// The stages that the clock stopped.
    pub cut_short: Vec<&'static str>,
}

impl Finding {
    /// Every case that the program was seen to fail, smallest first.
    pub fn failing(&self) -> Vec<Input> {
        let others = self.diagnosis.iter().flat_map(|it| &it.failing);
        let mut failing: Vec<Input> = others.chain([&self.case]).cloned().collect();
        failing.sort_by_key(Input::size);
        failing
    }
}

impl Search<'_> {
    pub(super) fn conclude(
        &mut self,
        case: Input,
        confirmed: Confirmed,
    ) -> Result<Option<Finding>> {
        let found_at = case.size_text();
        let (mut case, confirmed) = match confirmed {
            Confirmed::Fails(judged) => self.shrink(case, judged)?,
            other => (case, other),
        };
        let plain = self.agreed_answer(&case)?;
        let (mut verdict, mut judged, mut details) = match confirmed {
            Confirmed::Passes => return Ok(None),
            Confirmed::Fails(judged) => {
                let details = judged.details(self.program, plain);
                (judged.verdict, judged, details)
            }
            Confirmed::Flaky(first, second) => {
                let detail = format!(
                    "The same input gave {}, and then {}.\nLook for memory that is never initialised, a bad index, or randomness.",
                    first.summary(),
                    second.summary()
                );
                (
                    Verdict::Flaky,
                    if first.verdict == Verdict::Passed { second } else { first },
                    vec![detail],
                )
            }
        };
        (self.listener)(Event::Stage("diagnosing", None));
        let misreading = match verdict {
            Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::OutputLimit => {
                self.misreading()?
            }
            _ => None,
        };
        details.splice(..0, misreading.map(str::to_owned));
        let has_wrong_number = verdict == Verdict::WrongAnswer && judged.answer().is_some();
        let diagnosis =
            has_wrong_number.then(|| self.diagnose(&case, misreading.is_none())).transpose()?;
        self.cut_short.extend(diagnosis.iter().filter(|it| it.is_cut_short).map(|_| "diagnosis"));
        self.cut_short.extend(
            diagnosis.iter().filter(|it| it.lacks_suspects).map(|_| "the search for suspects"),
        );
        if let Some(diagnosed) = &diagnosis
            && let Some(smaller) = self.shrink_on_model(&case, diagnosed)?
        {
            (case, judged) = smaller;
        }
        // Undefined behaviour is as often behind a result that cannot be explained as behind a crash.
        let was_stopped = judged.is_at_a_limit() && judged.answer().is_none();
        let is_unexplained = matches!(verdict, Verdict::RuntimeError | Verdict::Flaky)
            || diagnosis.as_ref().is_some_and(|diagnosis| diagnosis.named.is_none());
        let has_overflowed =
            String::from_utf8_lossy(&judged.run.stderr).contains("StackOverflowError");
        let mut is_undefined = false;
        if (was_stopped || has_overflowed || (is_unexplained && self.program.is_native()))
            && let Some(inspected) = self.inspect(&case)?
        {
            if inspected.has_recursed {
                (verdict, details) = (Verdict::RuntimeError, Vec::new());
            }
            is_undefined = self.program.is_native() && !inspected.has_recursed;
            details.push(inspected.text);
        }
        Ok(Some(Finding {
            case,
            found_at,
            verdict,
            printed: judged.printed(),
            time: judged.run.time,
            details,
            is_undefined,
            diagnosis,
            cut_short: std::mem::take(&mut self.cut_short),
        }))
    }

    fn inspect(&self, case: &Input) -> Result<Option<Inspected>> {
        if self.program.built.inspection.is_none() {
            return Ok(None);
        }
        Inspection::of(self.program, STAGES.inspecting, 1)
            .and_then(|(inspection, mut runners)| {
                inspection.run(&mut runners[0], &case.to_string())
            })
            .or_else(|why| self.tell_of_no_sanitizers(&why))
    }

    /// Runs are judged by the fast engine, and nobody is blamed on its word alone.
    fn agreed_answer(&self, case: &Input) -> Result<Answer> {
        let (fast, plain) = (self.puzzle.solve(case), self.puzzle.reference_answer(case, ""));
        ensure!(
            fast == plain,
            "the harness's own engines answer {fast} and {plain} on this case, so no program is blamed; please report it:\n{case}"
        );
        Ok(plain)
    }

    /// A simpler case for a named mistake, on which the program does just what the model does.
    fn shrink_on_model(
        &mut self,
        case: &Input,
        diagnosed: &Diagnosed,
    ) -> Result<Option<(Input, Judged)>> {
        let (puzzle, Some(variant)) = (self.puzzle, &diagnosed.named) else {
            return Ok(None);
        };
        let wrong_answer = |case: &Input| {
            let predicted = (!puzzle.is_costly(case)).then(|| puzzle.predict(case, &[*variant]))?;
            predicted.filter(|&answer| answer != puzzle.solve(case))
        };
        let mut failing: Vec<&Input> = [case].into_iter().chain(&diagnosed.failing).collect();
        failing.sort_by_key(|case| case.size());
        let Some((start, answer)) =
            failing.into_iter().find_map(|case| Some((case, wrong_answer(case)?)))
        else {
            return Ok(None);
        };
        let allows = |case: &Input| puzzle.allows(case);
        let shrunk = Shrinker::new(puzzle, start.clone(), STAGES.shrink_model)
            .with_hints(self.suite.clone())
            .shrink(answer, &allows, &mut |case| wrong_answer(case));
        self.note_shrinking(shrunk.is_cut_short);
        if shrunk.case == *case {
            return Ok(None);
        }
        self.agreed_answer(&shrunk.case)?;
        Ok(match self.confirm(&shrunk.case, None)? {
            Confirmed::Fails(judged) if judged.answer() == Some(shrunk.failure) => {
                Some((shrunk.case, judged))
            }
            _ => None,
        })
    }

    fn shrink(&mut self, case: Input, judged: Judged) -> Result<(Input, Confirmed)> {
        (self.listener)(Event::Stage("shrinking", None));
        if judged.is_at_a_limit() {
            return self
                .shrink_at_a_limit(case, judged)
                .map(|(case, judged)| (case, Confirmed::Fails(judged)));
        }
        let (puzzle, mode) = (self.puzzle, self.quickest_mode());
        let effort = if self.program.is_native() {
            STAGES.shrink_compiled
        } else {
            STAGES.shrink_interpreted
        };
        let shrinker = Shrinker::new(puzzle, case.clone(), effort).with_hints(self.suite.clone());
        let allows = |case: &Input| puzzle.allows(case);
        let shrunk = shrinker.try_shrink(None, &allows, &mut |candidate| {
            let seen = self.judge_alone(candidate, mode)?;
            anyhow::Ok(seen.judged.fails_like(&judged).then_some(Some(seen)))
        })?;
        self.note_shrinking(shrunk.is_cut_short);
        let Some(seen) = shrunk.failure else {
            return Ok((case, Confirmed::Fails(judged)));
        };
        match self.confirm(&shrunk.case, Some(seen))? {
            Confirmed::Fails(small) if small.fails_like(&judged) => {
                Ok((shrunk.case, Confirmed::Fails(small)))
            }
            flaky @ Confirmed::Flaky(..) => Ok((shrunk.case, flaky)),
            _ if mode == Mode::Warm => {
                self.distrust_warm();
                self.shrink(case, judged)
            }
            _ => Ok((case, Confirmed::Fails(judged))),
        }
    }

    fn diagnose(&mut self, case: &Input, reads_input: bool) -> Result<Diagnosed> {
        if !reads_input {
            return Ok(Diagnosed::default());
        }
        let mode = if self.trusts_warm { Mode::Warm } else { Mode::Brief };
        diagnosis::diagnose(self.puzzle, case, self.program.is_native(), &mut |cases| {
            let reply = |seen: &Attempt| match seen.judged.answer() {
                Some(answer) => Reply::Number(answer),
                None if seen.judged.verdict == Verdict::TimeLimit => Reply::TooSlow,
                None => Reply::NoNumber,
            };
            Ok(self.judge_all(cases, mode)?.iter().map(reply).collect())
        })
    }
}
