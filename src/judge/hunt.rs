//! Searches for a case that a program fails, confirms it, shrinks it and has it diagnosed.
//!
//! The search runs many cases at once, warm where it can. Nothing it sees is believed until a
//! fresh process, running alone, shows the same.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::diagnosis::{self, Named};
use super::program::Program;
use super::runner::Runner;
use super::sanitizers;
use super::verdict::Judged;
use crate::harness::campaign::Campaign;
use crate::harness::minimize::{Effort, Minimizer};
use crate::harness::verdict::Verdict;
use crate::harness::{parallel, suite};
use crate::puzzle::{Answer, Puzzle, Range, Size};

const SHRINK_EFFORT: Effort =
    Effort { evaluations: 3000, fresh_cases: 300, time: Duration::from_secs(10) };
/// Each run that passes a limit takes as long as the limit does.
const SHRINK_EFFORT_AT_A_LIMIT: Effort =
    Effort { evaluations: 60, fresh_cases: 0, time: Duration::from_secs(4) };
/// A quick failure is repeated several times, since a flaky program may agree with itself once.
const MAX_REPEATS: u32 = 8;
const REPEATING_TIME: Duration = Duration::from_millis(300);
/// Of the cases that passed warm, this many each of the largest, the slowest and an even spread
/// are run cold.
const COLD_SAMPLE: usize = 3;

/// News for whoever is waiting.
pub(crate) enum Event<'a> {
    Ran,
    Stage(&'static str),
    Note(&'a str),
}

/// A confirmed failure.
pub(crate) struct Finding<P: Puzzle> {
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

enum Confirmed {
    Fails(Judged),
    /// Two fresh processes came to different results.
    Flaky(Judged, Judged),
    Passes,
}

struct Worker<'a> {
    runner: Runner<'a>,
    /// Cases that passed warm, by their numbers: the largest, and the slowest.
    largest: Vec<(Size, u64)>,
    slowest: Vec<(Duration, u64)>,
}

pub(crate) struct Hunt<'a, P: Puzzle> {
    puzzle: P,
    program: &'a Program,
    workers: Vec<Worker<'a>>,
    trusts_warm: bool,
    listener: &'a (dyn Fn(Event) + Sync),
}

fn judge<P: Puzzle>(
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

fn keep_highest<T: Ord>(highest: &mut Vec<T>, item: T) {
    highest.push(item);
    highest.sort_by(|a, b| b.cmp(a));
    highest.truncate(COLD_SAMPLE);
}

impl<'a, P: Puzzle> Hunt<'a, P> {
    pub(crate) fn new(
        puzzle: P,
        program: &'a Program,
        jobs: usize,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let worker = |number| {
            Ok(Worker {
                runner: Runner::new(program, number)?,
                largest: Vec::new(),
                slowest: Vec::new(),
            })
        };
        let workers = (0..jobs).map(worker).collect::<Result<_>>()?;
        let mut hunt =
            Self { puzzle, program, workers, trusts_warm: program.warm.is_some(), listener };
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
        let (runner, input) = (&mut self.workers[0].runner, probe.case.to_string());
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
        let failed = campaign.run(&mut self.workers, |worker, index, case| {
            listener(Event::Ran);
            let started = Instant::now();
            match judge(puzzle, &mut worker.runner, case, warm) {
                Ok(seen) if seen.judged.verdict == Verdict::Passed => {
                    if !seen.cold {
                        keep_highest(&mut worker.largest, (P::size(case), index));
                        keep_highest(&mut worker.slowest, (started.elapsed(), index));
                    }
                    Ok(())
                }
                failed => Err(failed),
            }
        });
        if let Some((case, seen)) = failed {
            return Ok(Some((case, seen?)));
        }
        let sample: Vec<P::Case> = self
            .take_sample(campaign.passed)
            .into_iter()
            .map(|index| campaign.stream.case(index))
            .collect();
        let seen = self.judge_all(&sample, false)?;
        let failed =
            sample.into_iter().zip(seen).find(|(_, seen)| seen.judged.verdict != Verdict::Passed);
        self.trusts_warm &= failed.is_none();
        Ok(failed)
    }

    fn take_sample(&mut self, cases_run: u64) -> Vec<u64> {
        let (mut largest, mut slowest) = (Vec::new(), Vec::new());
        for worker in &mut self.workers {
            worker.largest.drain(..).for_each(|item| keep_highest(&mut largest, item));
            worker.slowest.drain(..).for_each(|item| keep_highest(&mut slowest, item));
        }
        let spread = (0..largest.len() as u64).map(|part| part * cases_run / COLD_SAMPLE as u64);
        let mut sample: Vec<u64> = largest
            .iter()
            .map(|item| item.1)
            .chain(slowest.iter().map(|item| item.1))
            .chain(spread)
            .collect();
        sample.sort_unstable();
        sample.dedup();
        sample
    }

    fn judge_all(&mut self, cases: &[P::Case], warm: bool) -> Result<Vec<Seen>> {
        let puzzle = self.puzzle;
        let seen = parallel::map_with(&mut self.workers, cases.len() as u64, |worker, index| {
            judge(puzzle, &mut worker.runner, &cases[index as usize], warm)
        });
        seen.into_iter().collect()
    }

    fn judge_alone(&mut self, case: &P::Case, warm: bool) -> Result<Seen> {
        (self.listener)(Event::Ran);
        judge(self.puzzle, &mut self.workers[0].runner, case, warm)
    }

    fn confirm(&mut self, case: &P::Case, earlier: Option<Seen>) -> Result<Confirmed> {
        (self.listener)(Event::Stage("confirming"));
        let started = Instant::now();
        let alone = self.judge_alone(case, false)?.judged;
        match earlier.filter(|seen| seen.cold).map(|seen| seen.judged) {
            Some(earlier) if earlier.verdict != Verdict::TimeLimit && !earlier.repeats(&alone) => {
                return Ok(Confirmed::Flaky(earlier, alone));
            }
            _ if alone.verdict == Verdict::TimeLimit => return Ok(Confirmed::Fails(alone)),
            _ => {}
        }
        for _ in
            (0..MAX_REPEATS).take_while(|&made| made == 0 || started.elapsed() < REPEATING_TIME)
        {
            let again = self.judge_alone(case, false)?.judged;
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

    fn conclude(&mut self, case: P::Case, confirmed: Confirmed) -> Result<Option<Finding<P>>> {
        let found_at = P::size(&case);
        let (case, confirmed) = match confirmed {
            Confirmed::Fails(judged) => self.shrink(case, judged)?,
            other => (case, other),
        };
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
        let at_a_limit = !matches!(judged.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let (puzzle, warm) = (self.puzzle, self.trusts_warm && !at_a_limit);
        let effort = if at_a_limit { SHRINK_EFFORT_AT_A_LIMIT } else { SHRINK_EFFORT };
        let minimizer =
            Minimizer { puzzle, range: Range::Statement, effort, hints: &suite::cases(puzzle) };
        let shrunk = minimizer.try_shrink(case.clone(), None, |candidate| {
            let seen = self.judge_alone(candidate, warm)?;
            anyhow::Ok(seen.judged.fails_like(&judged).then_some(Some(seen)))
        })?;
        let Some(seen) = shrunk.failure else {
            return Ok((case, Confirmed::Fails(judged)));
        };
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
