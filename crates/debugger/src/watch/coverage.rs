//! Gathers what the runs show of each line.

use std::ops::Range;

use anyhow::Result;
use twinboard_core::puzzle::picture::View;

use super::blame::{LineCoverage, Lines};
use super::copy::ProbePlan;
use super::divergence::{Divergence, Observer, Origin, Symptom};
use super::run::{Stage, WatchedRun};
use super::trace::plain;

/// How many visits before a wrong state are looked at one by one.
const WINDOW: usize = 20_000;
/// A program that hangs is judged by so many of its last visits.
const LAST_VISITS: usize = 2000;

pub(super) fn gather(
    stage: &mut Stage,
    observer: &dyn Observer,
    (watched, divergence): (&WatchedRun, &Divergence),
    others: &[WatchedRun],
) -> Result<LineCoverage> {
    let lines = |watched: &WatchedRun, visits: Range<usize>| -> Vec<usize> {
        let mut is_seen = vec![false; 1 << 16];
        let probes = watched.trace.visits[visits].iter().rev().map(|&probe| usize::from(probe));
        let last_visits: Vec<usize> =
            probes.filter(|&it| !std::mem::replace(&mut is_seen[it], true)).collect();
        let mut seen = Lines::new();
        let lines: Vec<usize> = last_visits
            .into_iter()
            .map(|it| stage.probed.line(it))
            .filter(|&it| seen.insert(it))
            .collect();
        lines.into_iter().rev().collect()
    };
    let mut visits = watched.trace.between(divergence.dumps.clone());
    if matches!(divergence.symptom, Symptom::Hangs(_)) {
        visits.start = visits.end.saturating_sub(LAST_VISITS);
    }
    let boards = observer.readers().into_iter().flat_map(|reader| reader.variables());
    let mut coverage = LineCoverage {
        observer: stage.probed.line(observer.probe()),
        boards: boards.map(|name| plain(name).to_owned()).collect(),
        step: lines(watched, visits.clone()),
        ..LineCoverage::default()
    };
    for &probe in &watched.trace.visits {
        *coverage.visits.entry(stage.probed.line(probe.into())).or_default() += 1;
    }
    for run in others.iter().chain([watched]) {
        coverage.ran.extend(lines(run, 0..run.trace.visits.len()));
        for (visits, is_right) in
            observer.steps(run).into_iter().filter(|it| !it.0.is_empty()).take(1500)
        {
            let steps =
                if is_right { &mut coverage.right_steps } else { &mut coverage.wrong_steps };
            steps.push(lines(run, visits).into_iter().collect());
        }
    }
    if let Some(state) = divergence.wrong_state() {
        let window = visits.start.max(visits.end.saturating_sub(WINDOW))..visits.end + 1;
        let plan = ProbePlan { window: window.clone(), bytes: stage.room(), ..observer.plan() };
        let close =
            stage.view(&watched.case, &ProbePlan { probes: Vec::new(), firings: 0, ..plan })?;
        let (&choice, earlier) = divergence.play.split_last().expect("a wrong move is a step");
        let right = watched.plays.options(earlier).swap_remove(choice).views;
        let (writers, is_written) = writers(observer, &close, [&right[state.view], &state.seen]);
        let last_change =
            divergence.reader.timeline(&close).0.pop().and_then(|it| it.0.checked_sub(1));
        coverage.last_writer =
            last_change.map(|dump| stage.probed.line(close.trace.dumps[dump].probe));
        coverage.is_written = is_written && state.origin == Origin::Step;
        coverage.writers = writers.into_iter().map(|probe| stage.probed.line(probe)).collect();
    }
    Ok(coverage)
}

/// What a view says of each cell or thing.
pub(super) fn parts(view: &View) -> Vec<Vec<i64>> {
    let numbers = |all: &[usize]| all.iter().map(|&it| it as i64).collect();
    match view {
        View::Grid(rows) => rows.iter().flatten().map(|&number| vec![number]).collect(),
        View::Piles(rows) => rows.iter().flatten().map(|pile| numbers(pile)).collect(),
        View::Places(places) => {
            places.iter().map(|it| it.map_or(Vec::new(), |it| numbers(&[it.0, it.1]))).collect()
        }
        View::Kinds(kinds) => kinds.iter().map(|&kind| numbers(&[kind])).collect(),
    }
}

/// The probes before the statements that gave a wrong part its value, the earliest first. Where
/// none did, those that wrote anything, and `false`.
fn writers(
    observer: &dyn Observer,
    close: &WatchedRun,
    [right, seen]: [&View; 2],
) -> (Vec<usize>, bool) {
    let (wanted, wrong) = (parts(right), parts(seen));
    let differing: Vec<usize> =
        (0..wrong.len()).filter(|&part| wanted.get(part) != wrong.get(part)).collect();
    let (mut exact, mut any) = (Vec::new(), Vec::new());
    for reader in observer.readers() {
        let timeline = reader.timeline(close).0;
        let alike = timeline.iter().filter_map(|(dump, view)| Some((*dump, view.as_ref()?)));
        let alike =
            alike.filter(|(_, view)| std::mem::discriminant(*view) == std::mem::discriminant(seen));
        let states: Vec<(usize, Vec<Vec<i64>>)> =
            alike.map(|(dump, view)| (dump, parts(view))).collect();
        let changes = || states.windows(2).filter(|pair| pair[1].0 > 0);
        for &part in &differing {
            let mut writes = changes().filter(|pair| pair[0].1[part] != pair[1].1[part]);
            exact.extend(
                writes
                    .next_back()
                    .filter(|pair| pair[1].1[part] == wrong[part])
                    .map(|pair| pair[1].0),
            );
        }
        any.extend(changes().map(|pair| pair[1].0));
    }
    exact.sort_unstable();
    any.sort_unstable_by_key(|&dump| std::cmp::Reverse(dump));
    let mut seen = Lines::new();
    let is_written = !exact.is_empty();
    let probes = if is_written { exact } else { any }
        .into_iter()
        .map(|dump| close.trace.dumps[dump - 1].probe);
    (probes.filter(|&it| seen.insert(it)).take(3).collect(), is_written)
}
