//! Watched runs, each beside the right plays of its case.

use anyhow::Result;
use twinboard_core::parallel;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::puzzle::picture::{Floor, View};
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::process::Exit;
use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::puzzle::plays::Plays;
use twinboard_judge::runner::Runner;
use twinboard_judge::verdict::answer_in;

use super::copy::{ProbePlan, Probed};
use super::trace::Trace;

/// The board of a case.
#[derive(Clone, Default)]
pub(super) struct Ground {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) things: usize,
    /// A thing on one of these cells has left the board.
    pub(super) holes: Vec<(usize, usize)>,
}

impl Ground {
    fn of(plays: &dyn Plays, start: &[View]) -> Self {
        let scenery = plays.explain(&[]).scenery;
        let (columns, cells) = (scenery.columns, 0..scenery.floor.len());
        let holes = cells.clone().filter(|&cell| scenery.floor[cell] == Floor::Hole);
        let holes = holes.map(|cell| (cell / columns, cell % columns)).collect();
        let mut ground = Self { rows: cells.len() / columns, columns, things: 0, holes };
        for view in start {
            match view {
                View::Grid(rows) => (ground.rows, ground.columns) = dimensions(rows),
                View::Piles(rows) => {
                    (ground.rows, ground.columns) = dimensions(rows);
                    ground.things = rows.iter().flatten().flatten().count();
                }
                View::Places(places) => ground.things = places.len(),
                View::Kinds(kinds) => ground.things = kinds.len(),
            }
        }
        ground
    }

    /// How much of a row holds all of this, with a rim, or counted from 1.
    fn clip(&self) -> usize {
        self.rows.max(self.columns).max(self.things).max(4) + 2
    }
}

fn dimensions<T>(rows: &[Vec<T>]) -> (usize, usize) {
    (rows.len(), rows.first().map_or(0, Vec::len))
}

pub(super) struct WatchedRun {
    pub(super) case: Input,
    pub(super) expected: Answer,
    pub(super) plays: Box<dyn Plays>,
    pub(super) start: Vec<View>,
    pub(super) ground: Ground,
    pub(super) trace: Trace,
}

impl WatchedRun {
    pub(super) fn answer(&self) -> Option<Answer> {
        answer_in(&self.trace.run.stdout).filter(|_| self.trace.run.exit == Exit::Code(0))
    }

    /// Whether the player never has a choice.
    pub(super) fn is_a_game(&self) -> bool {
        self.plays.opening(0)[0].choices == 1
    }

    pub(super) fn has_crashed(&self) -> bool {
        self.trace.is_whole && matches!(self.trace.run.exit, Exit::Signal(_) | Exit::Code(1..))
    }

    /// Whether the second half of a trace that was cut off lies after this dump.
    pub(super) fn is_stuck_after(&self, dump: usize) -> bool {
        let Trace { is_full, visits, dumps, run, .. } = &self.trace;
        // A slow machine may run out of time before it fills the trace.
        let is_long = *is_full || (run.exit == Exit::OverTime && visits.len() > 200_000);
        is_long && dumps[dump].visit < visits.len() / 2
    }
}

/// The copy, with a folder for each job.
pub(super) struct Stage<'a> {
    pub(super) puzzle: AnyPuzzle,
    pub(super) probed: Probed,
    pub(super) runners: Vec<Runner<'a>>,
}

impl Stage<'_> {
    /// The most that one trace may hold.
    pub(super) fn room(&self) -> usize {
        STAGES.trace_bytes / self.probed.slowness
    }

    pub(super) fn view(&mut self, case: &Input, plan: &ProbePlan) -> Result<WatchedRun> {
        Ok(self.view_all(&[(case, plan)])?.remove(0))
    }

    pub(super) fn view_all(&mut self, runs: &[(&Input, &ProbePlan)]) -> Result<Vec<WatchedRun>> {
        let Self { puzzle, probed, runners } = self;
        let all_plays: Vec<Box<dyn Plays>> =
            runs.iter().map(|(case, _)| puzzle.plays(case)).collect();
        let starts: Vec<Vec<View>> =
            all_plays.iter().map(|plays| plays.opening(0).remove(0).views).collect();
        let grounds: Vec<Ground> = all_plays
            .iter()
            .zip(&starts)
            .map(|(plays, start)| Ground::of(&**plays, start))
            .collect();
        let traces = parallel::map_with(runners, runs.len() as u64, |runner, index| {
            let (case, plan) = runs[index as usize];
            probed.run(runner, &case.to_string(), grounds[index as usize].clip(), plan)
        });
        let parts = runs.iter().zip(all_plays).zip(starts).zip(grounds).zip(traces);
        let watched_runs = parts.map(|((((&(case, _), plays), start), ground), trace)| {
            Ok(WatchedRun {
                case: case.clone(),
                expected: puzzle.solve(case),
                plays,
                start,
                ground,
                trace: trace?,
            })
        });
        watched_runs.collect()
    }
}
