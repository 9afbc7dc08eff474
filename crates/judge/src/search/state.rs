//! A program under test, and the ways to run it.

use std::time::Duration;

use anyhow::Result;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::parallel;
use twinboard_core::schema::input::Input;

use crate::budgets::STAGES;
use crate::program::Program;
use crate::puzzle::AnyPuzzle;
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
}

/// A run, and whether it had a process of its own.
pub struct Attempt {
    pub judged: Judged,
    pub cold: bool,
}

pub struct Search<'a> {
    pub puzzle: AnyPuzzle,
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
    puzzle: AnyPuzzle,
    runner: &mut Runner,
    case: &Input,
    mode: Mode,
) -> Result<Attempt> {
    let (input, limit) = (case.to_string(), runner.program.limits.time);
    let warm = if mode == Mode::Warm { runner.warm(&input)? } else { None };
    let cold = warm.is_none();
    let patience =
        if mode == Mode::Brief { limit } else { limit + (3 * limit).min(STAGES.overtime) };
    let run = warm.map_or_else(|| runner.cold(&input, patience), Ok)?;
    Ok(Attempt { judged: Judged::new(run, puzzle.solve(case), limit), cold })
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
        puzzle: AnyPuzzle,
        program: &'a Program,
        jobs: usize,
        listener: &'a (dyn Fn(Event) + Sync),
    ) -> Result<Self> {
        let runners = (0..jobs).map(|_| Runner::new(program)).collect::<Result<_>>()?;
        let mut suite = puzzle.suite_cases();
        suite.sort_by_cached_key(Input::size);
        let (trusts_warm, extremes) = (program.built.warm.is_some(), Extremes::default());
        let mut search = Self {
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
