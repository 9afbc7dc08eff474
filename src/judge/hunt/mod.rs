//! Searches for a case that a program fails, confirms it, shrinks it and has it diagnosed.
//!
//! The search runs many cases at once, warm where it can. Nothing it sees is believed until a
//! fresh process, running alone, shows the same.

mod confirm;
mod sample;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::diagnosis::{self, Named};
use super::program::Program;
use super::runner::Runner;
use super::sanitizers;
use super::verdict::Judged;
use crate::harness::campaign::Campaign;
use crate::harness::minimize::{Effort, Shrinker};
use crate::harness::verdict::Verdict;
use crate::harness::{Answer, Complete, Range, Size};
use crate::harness::{parallel, suite};
use confirm::Confirmed;
use sample::Sample;

const SHRINK_EFFORT: Effort =
    Effort { evaluations: 3000, fresh_cases: 60, time: Duration::from_secs(10) };
const SHRINK_EFFORT_NATIVE: Effort = Effort { fresh_cases: 600, ..SHRINK_EFFORT };
/// Each run that passes a limit takes as long as the limit does.
const SHRINK_EFFORT_AT_A_LIMIT: Effort =
    Effort { evaluations: 60, fresh_cases: 0, time: Duration::from_secs(4) };

/// News for whoever is waiting.
pub(crate) enum Event<'a> {
    Ran,
    Stage(&'static str),
    Note(&'a str),
}

/// A confirmed failure.
pub(crate) struct Finding<P: Complete> {
    pub(crate) case: P::Case,
    pub(crate) found_at: Size,
    pub(crate) verdict: Verdict,
    pub(crate) printed: String,
    pub(crate) details: Vec<String>,
    /// Whether a mistake was looked for, and the one that was found.
    pub(crate) diagnosis: Option<Option<Named<P>>>,
}

/// A run, and whether it had a process of its own.
struct Seen {
    judged: Judged,
    cold: bool,
}

pub(crate) struct Hunt<'a, P: Complete> {
    puzzle: P,
    program: &'a Program,
    runners: Vec<Runner<'a>>,
    trusts_warm: bool,
    listener: &'a (dyn Fn(Event) + Sync),
}

fn judge<P: Complete>(
    puzzle: P,
    runner: &mut Runner,
    case: &P::Case,
    tries_warm: bool,
) -> Result<Seen> {
    let input = case.to_string();
    let warm = if tries_warm { runner.warm(&input)? } else { None };
    let cold = warm.is_none();
    let run = warm.map_or_else(|| runner.cold(&input), Ok)?;
    Ok(Seen { judged: Judged::new(run, puzzle.solve(case)), cold })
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
        let mut hunt =
            Self { puzzle, program, runners, trusts_warm: program.warm.is_some(), listener };
        hunt.note_local_files()?;
        Ok(hunt)
    }

    /// Runs the campaign until a failure is confirmed or its budget is spent.
    pub(crate) fn search(&mut self, campaign: &mut Campaign<P>) -> Result<Option<Finding<P>>> {
        loop {
            (self.listener)(Event::Stage("cases"));
            let Some((case, seen)) = self.next_suspicion(campaign)? else {
                return Ok(None);
            };
            let was_cold = seen.cold;
            match self.confirm(&case, Some(seen))? {
                Confirmed::Passes if was_cold => {
                    (self.listener)(Event::Note(
                        "one case passed the time limit only while others were running; going on",
                    ));
                    campaign.passed += 1;
                }
                Confirmed::Passes => self.distrust_warm(),
                confirmed => return self.conclude(case, confirmed),
            }
        }
    }

    /// Shrinks and diagnoses one case, if the program fails it.
    pub(crate) fn examine(&mut self, case: &P::Case) -> Result<Option<Finding<P>>> {
        let confirmed = self.confirm(case, None)?;
        self.conclude(case.clone(), confirmed)
    }

    /// A guarded `freopen` is no problem, so the note is given only if the file makes a difference.
    fn note_local_files(&mut self) -> Result<()> {
        let Program { reads_file, writes_file, .. } = self.program;
        let probe = suite::entries(self.puzzle).into_iter().find(|entry| entry.answer > 2);
        let Some(probe) = probe.filter(|_| reads_file.is_some() || *writes_file) else {
            return Ok(());
        };
        let (runner, input) = (&mut self.runners[0], probe.case.to_string());
        let (with, without) = (runner.cold(&input)?, runner.cold_without_files(&input)?);
        if (with.exit, with.stdout) != (without.exit, without.stdout) {
            let habit =
                reads_file.as_ref().map_or("writes its answer to a file".to_owned(), |name| {
                    format!("reads the local file {name}")
                });
            (self.listener)(Event::Note(&format!(
                "the program {habit}, which works here; the judge has only standard input and output"
            )));
        }
        Ok(())
    }

    fn distrust_warm(&mut self) {
        self.trusts_warm = false;
        (self.listener)(Event::Note(
            "the program behaves differently in a warm run, so each case now gets a fresh process",
        ));
    }

    /// The next case that seems to fail, in the campaign or in the cold sample after it.
    fn next_suspicion(&mut self, campaign: &mut Campaign<P>) -> Result<Option<(P::Case, Seen)>> {
        let (puzzle, warm, listener) = (self.puzzle, self.trusts_warm, self.listener);
        let sample = Mutex::new(Sample::default());
        let failed = campaign.run(&mut self.runners, |runner, index, case| {
            listener(Event::Ran);
            let started = Instant::now();
            match judge(puzzle, runner, case, warm) {
                Ok(seen) if seen.judged.verdict == Verdict::Passed => {
                    if !seen.cold {
                        sample.lock().unwrap_or_else(PoisonError::into_inner).offer(
                            index,
                            P::size(case),
                            started.elapsed(),
                        );
                    }
                    Ok(())
                }
                failed => Err(failed),
            }
        });
        if let Some((case, seen)) = failed {
            return Ok(Some((case, seen?)));
        }
        let chosen =
            sample.into_inner().unwrap_or_else(PoisonError::into_inner).choose(campaign.passed);
        let sample: Vec<P::Case> =
            chosen.into_iter().map(|index| campaign.stream.case(index)).collect();
        let seen = self.judge_all(&sample, false)?;
        let failed =
            sample.into_iter().zip(seen).find(|(_, seen)| seen.judged.verdict != Verdict::Passed);
        self.trusts_warm &= failed.is_none();
        Ok(failed)
    }

    fn judge_all(&mut self, cases: &[P::Case], warm: bool) -> Result<Vec<Seen>> {
        let puzzle = self.puzzle;
        let seen = parallel::map_with(&mut self.runners, cases.len() as u64, |runner, index| {
            judge(puzzle, runner, &cases[index as usize], warm)
        });
        seen.into_iter().collect()
    }

    fn judge_alone(&mut self, case: &P::Case, warm: bool) -> Result<Seen> {
        (self.listener)(Event::Ran);
        judge(self.puzzle, &mut self.runners[0], case, warm)
    }

    fn conclude(&mut self, case: P::Case, confirmed: Confirmed) -> Result<Option<Finding<P>>> {
        let found_at = P::size(&case);
        let (case, confirmed) = match confirmed {
            Confirmed::Fails(judged) => self.shrink(case, judged)?,
            other => (case, other),
        };
        // Runs are judged by the fast engine, and nobody is blamed on its word alone.
        let (fast, plain) = (self.puzzle.solve(&case), self.puzzle.reference_answer(&case));
        anyhow::ensure!(
            fast == plain,
            "twinboard's own engines answer {fast} and {plain} on this case, so no program is blamed; please report it:\n{case}"
        );
        let (verdict, judged, mut details) = match confirmed {
            Confirmed::Passes => return Ok(None),
            Confirmed::Fails(judged) => {
                let details = judged.details(self.program, self.puzzle.solve(&case));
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
        (self.listener)(Event::Stage("diagnosing"));
        let has_wrong_number = verdict == Verdict::WrongAnswer && judged.answer().is_some();
        let diagnosis = has_wrong_number.then(|| self.diagnose(&case)).transpose()?;
        // Undefined behaviour is as often behind a result that cannot be explained as behind a crash.
        if matches!(verdict, Verdict::RuntimeError | Verdict::Flaky)
            || matches!(diagnosis, Some(None))
        {
            details.extend(sanitizers::report(self.program, &case.to_string()));
        }
        Ok(Some(Finding { case, found_at, verdict, printed: judged.printed(), details, diagnosis }))
    }

    fn shrink(&mut self, case: P::Case, judged: Judged) -> Result<(P::Case, Confirmed)> {
        (self.listener)(Event::Stage("shrinking"));
        let at_a_limit = judged.is_at_a_limit();
        let (puzzle, warm) = (self.puzzle, self.trusts_warm && !at_a_limit);
        let mut hints = suite::cases(puzzle);
        hints.sort_by_key(P::size);
        let effort = match (at_a_limit, self.program.is_native) {
            // Tidying a case that cannot get smaller is not worth a wait for each step.
            (true, _) if hints.iter().all(|hint| P::size(hint) >= P::size(&case)) => {
                return Ok((case, Confirmed::Fails(judged)));
            }
            (true, _) => SHRINK_EFFORT_AT_A_LIMIT,
            (false, true) => SHRINK_EFFORT_NATIVE,
            (false, false) => SHRINK_EFFORT,
        };
        let shrinker = Shrinker::new(puzzle, case.clone(), effort).with_hints(hints);
        let allows = |case: &P::Case| P::breach(case, Range::Statement).is_none();
        let shrunk = shrinker.try_shrink(None, &allows, &mut |candidate| {
            let seen = self.judge_alone(candidate, warm)?;
            anyhow::Ok(seen.judged.fails_like(&judged).then_some(Some(seen)))
        })?;
        let Some(seen) = shrunk.failure else {
            return Ok((case, Confirmed::Fails(judged)));
        };
        if at_a_limit {
            // That run was already cold and alone.
            return Ok((shrunk.case, Confirmed::Fails(seen.judged)));
        }
        match self.confirm(&shrunk.case, Some(seen))? {
            Confirmed::Fails(small) if small.fails_like(&judged) => {
                Ok((shrunk.case, Confirmed::Fails(small)))
            }
            flaky @ Confirmed::Flaky(..) => Ok((shrunk.case, flaky)),
            _ if warm => {
                self.distrust_warm();
                self.shrink(case, judged)
            }
            _ => Ok((case, Confirmed::Fails(judged))),
        }
    }

    fn diagnose(&mut self, case: &P::Case) -> Result<Option<Named<P>>> {
        diagnosis::diagnose(self.puzzle, case, |cases| {
            let seen = self.judge_all(cases, self.trusts_warm)?;
            Ok(seen.iter().map(|seen| seen.judged.answer()).collect::<Vec<Option<Answer>>>())
        })
    }
}
