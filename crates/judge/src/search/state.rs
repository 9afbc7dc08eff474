//! A program under test, and the ways to run it.

use std::time::Duration;

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::schema::fit::USUAL_VALUES;
use twinboard_core::schema::input::Input;

use crate::budgets::STAGES;
use crate::problem::{OrDropped, Problem};
use crate::program::Program;
use crate::runner::Runner;
use crate::verdict::Judged;

/// News for whoever is waiting.
pub enum Event<'a> {
    Ran,
    /// With the number of runs that it takes, where that is known.
    Stage(&'static str, Option<u64>),
    Note(&'a str),
}

/// The most that any passing run in a fresh process used.
#[derive(Clone, Copy, Default)]
pub struct Extremes {
    pub time: Duration,
    pub peak_bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Warm,
    /// A fresh process, which may go on past the time limit so that its answer is known.
    Cold,
    /// A fresh process that is stopped at the limit.
    Brief,
    /// One that is stopped much sooner, to shrink a hang. What it finds must be confirmed.
    Hasty,
}

/// A run, and whether it had a process of its own.
pub struct Attempt {
    pub judged: Judged,
    pub cold: bool,
}

pub struct Search<'a> {
    pub problem: Problem,
    /// Whether a failing case is made smaller.
    pub shrinks: bool,
    /// Some cheap cases that it passed and failed, to tell lines apart by.
    pub passing: Vec<Input>,
    pub(super) failing: Vec<Input>,
    /// The failing case before any edit of ours.
    pub(super) unshrunk: Option<Input>,
    pub program: &'a Program,
    /// The built-in suite, smallest first.
    pub suite: Vec<Input>,
    pub runners: Vec<Runner<'a>>,
    pub(super) trusts_warm: bool,
    pub listener: &'a (dyn Fn(Event) + Sync),
    pub extremes: Extremes,
    /// The listed cases that were run after one that was too slow.
    pub run_past_slowness: u64,
    /// The stages that the clock stopped.
    pub cut_short: Vec<&'static str>,
}

pub(super) fn judge(
    problem: Problem,
    runner: &mut Runner,
    case: &Input,
    mode: Mode,
) -> Result<OrDropped<Attempt>> {
    let expected = match problem.expected(case)? {
        Ok(expected) => expected,
        Err(dropped) => return Ok(Err(dropped)),
    };
    let (input, limits) = (case.to_string(), runner.program.limits);
    let warm = if mode == Mode::Warm { runner.warm(&input)? } else { None };
    let cold = warm.is_none();
    let patience = match mode {
        Mode::Hasty => limits.time / 10 + 10 * expected.time,
        Mode::Brief => limits.time,
        Mode::Warm | Mode::Cold => limits.time + (3 * limits.time).min(STAGES.overtime),
    };
    let run = warm.map_or_else(|| runner.cold(&input, patience), Ok)?;
    Ok(Judged::new(problem, case, expected, run, limits)?.map(|judged| Attempt { judged, cold }))
}

/// Keeps the latest few cheap cases.
pub(super) fn remember(cases: &mut Vec<Input>, case: &Input) {
    const KEPT: usize = 40;
    if case.value_count() <= USUAL_VALUES && !cases.contains(case) {
        cases.drain(..usize::from(cases.len() >= KEPT));
        cases.push(case.clone());
    }
}

impl Extremes {
    pub fn add(&mut self, seen: &Attempt) {
        if seen.cold && seen.judged.verdict == Verdict::Passed {
            self.time = self.time.max(seen.judged.run.time);
            self.peak_bytes = self.peak_bytes.max(seen.judged.run.peak_bytes);
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(
        problem: Problem,
        program: &'a Program,
        jobs: usize,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let runners = (0..jobs).map(|_| Runner::new(program)).collect::<Result<_>>()?;
        let mut suite = problem.suite_cases();
        suite.sort_by_cached_key(Input::size);
        let (trusts_warm, extremes) = (program.built.warm.is_some(), Extremes::default());
        let mut search = Self {
            problem,
            shrinks: true,
            passing: Vec::new(),
            failing: Vec::new(),
            unshrunk: None,
            program,
            suite,
            runners,
            trusts_warm,
            listener,
            extremes,
            run_past_slowness: 0,
            cut_short: Vec::new(),
        };
        search.settle_local_files()?;
        Ok(search)
    }

    pub(super) fn quickest_mode(&self) -> Mode {
        if self.trusts_warm { Mode::Warm } else { Mode::Cold }
    }

    /// The last shrinking decides whether a smaller case may exist.
    pub(super) fn note_shrinking(&mut self, is_cut_short: bool) {
        self.cut_short.retain(|&stage| stage != "shrinking");
        self.cut_short.extend(is_cut_short.then_some("shrinking"));
    }

    pub(super) fn distrust_warm(&mut self) {
        self.trusts_warm = false;
        (self.listener)(Event::Note(
            "the program behaves differently in a warm run, so each case now gets a fresh process",
        ));
    }

    /// A case that is dropped has no attempt.
    pub(super) fn judge_all(
        &mut self,
        cases: &[Input],
        mode: Mode,
    ) -> Result<Vec<Option<Attempt>>> {
        let problem = self.problem;
        let seen = parallel::map_with(&mut self.runners, cases.len() as u64, |runner, index| {
            judge(problem, runner, &cases[index as usize], mode).map(Result::ok)
        });
        let seen: Vec<_> = seen.into_iter().collect::<Result<_>>()?;
        seen.iter().flatten().for_each(|seen| self.extremes.add(seen));
        Ok(seen)
    }

    pub(super) fn judge_alone(&mut self, case: &Input, mode: Mode) -> Result<Option<Attempt>> {
        (self.listener)(Event::Ran);
        let seen = judge(self.problem, &mut self.runners[0], case, mode)?.ok();
        if let Some(seen) = &seen {
            self.extremes.add(seen);
            match seen.judged.verdict {
                Verdict::Passed => remember(&mut self.passing, case),
                Verdict::WrongAnswer | Verdict::RuntimeError => remember(&mut self.failing, case),
                _ => {}
            }
        }
        Ok(seen)
    }
}
