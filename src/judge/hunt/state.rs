//! A program under test, and the ways to run it.

use std::time::Duration;

use anyhow::Result;

use crate::harness::budgets::BUDGETS;
use crate::harness::oracle::AnyPuzzle;
use crate::harness::parallel;
use crate::harness::schema::input::Input;
use crate::harness::verdict::Verdict;
use crate::judge::program::Program;
use crate::judge::runner::Runner;
use crate::judge::verdict::Judged;

/// News for whoever is waiting.
pub(crate) enum Event<'a> {
    Ran,
    /// With the number of runs that it takes, where that is known.
    Stage(&'static str, Option<u64>),
    Note(&'a str),
}

/// The most that any passing run in a fresh process used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extremes {
    pub(crate) time: Duration,
    pub(crate) peak_bytes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Warm,
    /// A fresh process, which may go on past the time limit so that its answer is known.
    Cold,
    /// A fresh process that is stopped at the limit.
    Brief,
}

/// A run, and whether it had a process of its own.
pub(super) struct Attempt {
    pub(super) judged: Judged,
    pub(super) cold: bool,
}

pub(crate) struct Hunt<'a> {
    pub(super) puzzle: AnyPuzzle,
    pub(super) program: &'a Program,
    /// The built-in suite, smallest first.
    pub(super) suite: Vec<Input>,
    pub(super) runners: Vec<Runner<'a>>,
    pub(super) trusts_warm: bool,
    pub(super) listener: &'a (dyn Fn(Event) + Sync),
    pub(crate) extremes: Extremes,
    /// The listed cases that were run after one that was too slow.
    pub(crate) run_past_slowness: u64,
    /// The stages that the clock stopped.
    pub(super) cut_short: Vec<&'static str>,
}

pub(super) fn judge(
    puzzle: AnyPuzzle,
    runner: &mut Runner,
    case: &Input,
    mode: Mode,
) -> Result<Attempt> {
    let (input, limit) = (case.to_string(), runner.program.limits.time);
    let warm = if mode == Mode::Warm { runner.warm(&input)? } else { None };
    let cold = warm.is_none();
    let patience =
        if mode == Mode::Brief { limit } else { limit + (3 * limit).min(BUDGETS.overtime) };
    let run = warm.map_or_else(|| runner.cold(&input, patience), Ok)?;
    Ok(Attempt { judged: Judged::new(run, puzzle.solve(case), limit), cold })
}

impl Extremes {
    pub(super) fn add(&mut self, seen: &Attempt) {
        if seen.cold && seen.judged.verdict == Verdict::Passed {
            self.time = self.time.max(seen.judged.run.time);
            self.peak_bytes = self.peak_bytes.max(seen.judged.run.peak_bytes);
        }
    }
}

impl<'a> Hunt<'a> {
    pub(crate) fn new(
        puzzle: AnyPuzzle,
        program: &'a Program,
        jobs: usize,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let runners = (0..jobs).map(|_| Runner::new(program)).collect::<Result<_>>()?;
        let mut suite = puzzle.suite_cases();
        suite.sort_by_cached_key(Input::size);
        let (trusts_warm, extremes) = (program.built.warm.is_some(), Extremes::default());
        let mut hunt = Self {
            puzzle,
            program,
            suite,
            runners,
            trusts_warm,
            listener,
            extremes,
            run_past_slowness: 0,
            cut_short: Vec::new(),
        };
        hunt.settle_local_files()?;
        Ok(hunt)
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

    pub(super) fn judge_all(&mut self, cases: &[Input], mode: Mode) -> Result<Vec<Attempt>> {
        let puzzle = self.puzzle;
        let seen = parallel::map_with(&mut self.runners, cases.len() as u64, |runner, index| {
            judge(puzzle, runner, &cases[index as usize], mode)
        });
        seen.into_iter()
            .inspect(|seen| seen.iter().for_each(|seen| self.extremes.add(seen)))
            .collect()
    }

    pub(super) fn judge_alone(&mut self, case: &Input, mode: Mode) -> Result<Attempt> {
        (self.listener)(Event::Ran);
        judge(self.puzzle, &mut self.runners[0], case, mode).inspect(|seen| self.extremes.add(seen))
    }
}
