//! Looks for the smallest legal case whose first steps show a wrong move.

use std::cmp::Reverse;

use anyhow::Result;
use twinboard_core::minimize::Shrinker;
use twinboard_core::puzzle::features::counted;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;

use super::copy::ProbePlan;
use super::divergence::{Divergence, Observer, Origin};
use super::run::{Stage, WatchedRun};

/// How many cases are drawn, and how many of those are run.
const DRAWN: u64 = 3000;
const TRIED: usize = 12;
const FIRST_STEPS: usize = 6;

/// Small cases with an early step that shares the most rare features with the wrong one.
fn lookalikes(stage: &Stage, watched: &WatchedRun, divergence: &Divergence) -> Vec<Input> {
    let puzzle = stage.puzzle;
    let Some(&wrong) =
        watched.plays.features(None).get(divergence.play.len() - 1).filter(|_| watched.is_a_game())
    else {
        return Vec::new();
    };
    let least =
        puzzle.suite().iter().map(|entry| entry.case.size()).min().unwrap_or(watched.case.size());
    let wanted =
        Wanted { count: Some(least.items), ..Wanted::any(Range::Statement).side(least.side) };
    let cases: Vec<Input> = (0..DRAWN).map(|index| puzzle.generate_at(0, index, wanted)).collect();
    let wrong = wrong & counted(puzzle.families());
    let shared = |case| {
        puzzle
            .plays(case)
            .features(Some(&[0; FIRST_STEPS]))
            .iter()
            .take(FIRST_STEPS)
            .map(|features| features & wrong)
            .collect()
    };
    let shared: Vec<Vec<u128>> = cases.iter().map(shared).collect();
    let rarity = |bit: u32| {
        let steps = shared.iter().flatten().filter(|features| *features >> bit & 1 == 1).count();
        (FIRST_STEPS * cases.len() / steps.max(1)).max(1).ilog2()
    };
    let rarities: Vec<u32> =
        (0..u128::BITS).map(|bit| if wrong >> bit & 1 == 1 { rarity(bit) } else { 0 }).collect();
    let likeness = |features: &u128| {
        (0..).zip(&rarities).filter(|(bit, _)| features >> bit & 1 == 1).map(|it| it.1).sum::<u32>()
    };
    let mut chosen = Vec::new();
    for step in 0..FIRST_STEPS.min(divergence.play.len() - 1) {
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&case| Reverse(shared[case].get(step).map(likeness)));
        chosen.extend(order.into_iter().take(TRIED / FIRST_STEPS).map(|case| cases[case].clone()));
    }
    chosen
}

pub(super) fn find(
    stage: &mut Stage,
    observer: &dyn Observer,
    watched: &WatchedRun,
    divergence: &Divergence,
) -> Result<Option<(WatchedRun, Divergence)>> {
    let (puzzle, plan) = (stage.puzzle, ProbePlan { bytes: stage.room(), ..observer.plan() });
    // A game need not be followed far.
    let plan = ProbePlan { bytes: if watched.is_a_game() { 100_000 } else { plan.bytes }, ..plan };
    let weight = |watched: &WatchedRun, divergence: &Divergence| {
        (divergence.play.len(), watched.case.size())
    };
    let mut cases =
        Vec::from_iter(watched.plays.resumed(&divergence.play[..divergence.play.len() - 1]));
    cases.extend(lookalikes(stage, watched, divergence));
    cases.retain(|case| puzzle.allows(case));
    let seen = stage.view_all(&cases.iter().map(|case| (case, &plan)).collect::<Vec<_>>())?;
    let shown = |watched: WatchedRun| {
        let is_placed =
            |it: &Divergence| it.wrong_state().is_some_and(|state| state.origin != Origin::Unknown);
        observer
            .earliest_wrong_move(&watched)
            .filter(is_placed)
            .map(|divergence| (watched, divergence))
    };
    let best = seen
        .into_iter()
        .filter_map(shown)
        .min_by_key(|(watched, divergence)| weight(watched, divergence));
    let best = best.filter(|(other, sooner)| weight(other, sooner) < weight(watched, divergence));
    // Unless a step like it goes wrong too, a smaller game may stray for quite another reason.
    if best.is_none() && watched.is_a_game() {
        return Ok(None);
    }
    let (start, steps) =
        best.as_ref().map_or((watched, divergence.play.len()), |it| (&it.0, it.1.play.len()));
    let shrinker = Shrinker::new(puzzle, start.case.clone(), STAGES.shrink_watched);
    let shrunk = shrinker.try_shrink(best, &|case| puzzle.allows(case), &mut |case| {
        anyhow::Ok(shown(stage.view(case, &plan)?).filter(|it| it.1.play.len() <= steps).map(Some))
    })?;
    // A second case is worth reading only if it is much shorter.
    let is_short = |steps: usize| steps <= 2 || 2 * steps <= divergence.play.len();
    Ok(shrunk.failure.filter(|(other, sooner)| {
        weight(other, sooner) < weight(watched, divergence) && is_short(sooner.play.len())
    }))
}
