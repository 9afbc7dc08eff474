//! From a confirmed failure to all that is said of it.

use std::time::Duration;

use anyhow::{Result, ensure};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::minimize::Shrinker;
use twinboard_core::puzzle::engine::answer_of;
use twinboard_core::schema::input::Input;
use twinboard_core::text::excerpt;

use super::confirm::Confirmed;
use super::state::{Attempt, Event, Mode, Search};
use crate::budgets::STAGES;
use crate::diagnosis;
use crate::diagnosis::{Diagnosed, Reply};
use crate::inspection::{Inspected, Inspection};
use crate::problem::Problem;
use crate::problem::reference::Voucher;
use crate::puzzle::AnyPuzzle;
use crate::verdict::Judged;

/// A confirmed failure.
pub struct Finding {
    pub case: Input,
    pub found_at: String,
    pub verdict: Verdict,
    pub expected: String,
    pub printed: String,
    /// A case that came straight from the generator, with its answer, if only a likeness vouches for ours.
    pub original: Option<(Input, String)>,
    /// Some cheap cases that the program passed, and some that it failed.
    pub passing: Vec<Input>,
    failing: Vec<Input>,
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
        let others = self.diagnosis.as_ref().map_or(&self.failing, |it| &it.failing).iter();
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
            Confirmed::Fails(judged) if self.shrinks => self.shrink(case, judged)?,
            other => (case, other),
        };

        let (mut verdict, mut judged, mut details) = match confirmed {
            Confirmed::Passes => return Ok(None),
            Confirmed::Fails(judged) => {
                let details = judged.details(self.problem, self.program);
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
        self.ensure_blameworthy(&case, &judged)?;
        (self.listener)(Event::Stage("diagnosing", None));
        let puzzle = self.problem.puzzle();
        let misreading = match verdict {
            Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::OutputLimit
                if puzzle.is_some() =>
            {
                self.misreading()?
            }
            _ => None,
        };
        details.splice(..0, misreading.map(str::to_owned));
        let has_wrong_number = verdict == Verdict::WrongAnswer && judged.answer().is_some();
        let diagnosis = puzzle
            .filter(|_| has_wrong_number)
            .map(|it| self.diagnose(it, &case, misreading.is_none()))
            .transpose()?;
        self.cut_short.extend(diagnosis.iter().filter(|it| it.is_cut_short).map(|_| "diagnosis"));
        self.cut_short.extend(
            diagnosis.iter().filter(|it| it.lacks_suspects).map(|_| "the search for suspects"),
        );
        if let Some((puzzle, diagnosed)) = puzzle.zip(diagnosis.as_ref()).filter(|_| self.shrinks)
            && let Some(smaller) = self.shrink_on_model(puzzle, &case, diagnosed)?
        {
            (case, judged) = smaller;
        }
        // Undefined behaviour is as often behind a result that cannot be explained as behind a crash.
        let was_stopped = judged.is_at_a_limit() && !judged.has_ended();
        let is_unexplained = matches!(verdict, Verdict::RuntimeError | Verdict::Flaky)
            || diagnosis
                .as_ref()
                .map_or(puzzle.is_none() && verdict == Verdict::WrongAnswer, |diagnosis| {
                    diagnosis.named.is_none()
                });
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
        let is_unvouched =
            self.problem.by_reference().is_some_and(|it| it.voucher == Voucher::Likeness);
        let original = self.unshrunk.take().filter(|it| is_unvouched && *it != case);
        let original = original.and_then(|it| {
            Some((it.clone(), self.problem.expected(&it).ok()?.ok()?.text.to_string()))
        });
        Ok(Some(Finding {
            case,
            found_at,
            expected: judged.expected.text.to_string(),
            original,
            passing: self.passing.clone(),
            failing: self.failing.clone(),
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

    /// Runs are judged as quickly as they can be, and nobody is blamed on that word alone.
    fn ensure_blameworthy(&self, case: &Input, judged: &Judged) -> Result<()> {
        let expected = &*judged.expected.text;
        match self.problem {
            Problem::Puzzle(puzzle) => {
                let plain = puzzle.reference_answer(case, "");
                ensure!(
                    answer_of(expected) == answer_of(&plain),
                    "the harness's own engines answer {expected} and {plain} on this case, so no program is blamed; please report it:\n{case}"
                );
            }
            Problem::Reference(problem) => {
                problem.confirm(case, expected)?;
                ensure!(
                    !problem.lacks_checker || judged.verdict != Verdict::WrongAnswer,
                    "the outputs differ, but this problem has several right ones, so no program is blamed. Add --checker FILE, or \
                 --tolerance for decimals.\ninput:\n{}\nreference: {}\nyours:     {}",
                    excerpt(case.to_string().trim_end(), 300),
                    excerpt(expected, 100),
                    excerpt(judged.printed().trim_end(), 100)
                );
            }
        }
        Ok(())
    }

    /// A simpler case for a named mistake, on which the program does just what the model does.
    fn shrink_on_model(
        &mut self,
        puzzle: AnyPuzzle,
        case: &Input,
        diagnosed: &Diagnosed,
    ) -> Result<Option<(Input, Judged)>> {
        let Some(variant) = &diagnosed.named else {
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

        Ok(match self.confirm(&shrunk.case, None)? {
            Confirmed::Fails(judged) if judged.answer() == Some(shrunk.failure) => {
                self.ensure_blameworthy(&shrunk.case, &judged)?;
                Some((shrunk.case, judged))
            }
            _ => None,
        })
    }

    fn diagnose(
        &mut self,
        puzzle: AnyPuzzle,
        case: &Input,
        reads_input: bool,
    ) -> Result<Diagnosed> {
        if !reads_input {
            return Ok(Diagnosed::default());
        }
        let mode = if self.trusts_warm { Mode::Warm } else { Mode::Brief };
        diagnosis::diagnose(puzzle, case, self.program.is_native(), &mut |cases| {
            let reply = |seen: &Attempt| match seen.judged.answer() {
                Some(answer) => Reply::Number(answer),
                None if seen.judged.verdict == Verdict::TimeLimit => Reply::TooSlow,
                None => Reply::NoNumber,
            };
            Ok(self
                .judge_all(cases, mode)?
                .iter()
                .map(|it| it.as_ref().map_or(Reply::TooSlow, reply))
                .collect())
        })
    }
}
