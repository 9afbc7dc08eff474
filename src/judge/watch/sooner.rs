//! Looks for the smallest legal case whose first steps show a wrong move.

use std::cmp::Reverse;

use anyhow::Result;

use super::copy::ProbePlan;
use super::sighting::{Lookout, Origin, Sighting};
use super::viewing::{Stage, Viewing};
use crate::harness::Range;
use crate::harness::budgets::BUDGETS;
use crate::harness::minimize::Shrinker;
use crate::harness::schema::fit::Wanted;
use crate::harness::schema::input::Input;
use crate::harness::situations::counted;

/// How many cases are drawn, and how many of those are run.
const DRAWN: u64 = 3000;
const TRIED: usize = 12;
const FIRST_STEPS: usize = 6;

/// Small cases with an early step that shares the most rare facts with the wrong one.
fn lookalikes(stage: &Stage, viewing: &Viewing, sighting: &Sighting) -> Vec<Input> {
    let puzzle = stage.puzzle;
    let Some(&wrong) =
        viewing.tour.facts(None).get(sighting.play.len() - 1).filter(|_| viewing.is_a_game())
    else {
        return Vec::new();
    };
    let least =
        puzzle.suite().iter().map(|entry| entry.case.size()).min().unwrap_or(viewing.case.size());
    let wanted =
        Wanted { count: Some(least.items), ..Wanted::any(Range::Statement).side(least.side) };
    let cases: Vec<Input> = (0..DRAWN).map(|index| puzzle.generate_at(0, index, wanted)).collect();
    let wrong = wrong & counted(puzzle.families());
    let shared = |case| {
        puzzle
            .tour(case)
            .facts(Some(&[0; FIRST_STEPS]))
            .iter()
            .take(FIRST_STEPS)
            .map(|facts| facts & wrong)
            .collect()
    };
    let shared: Vec<Vec<u128>> = cases.iter().map(shared).collect();
    let rarity = |bit: u32| {
        let steps = shared.iter().flatten().filter(|facts| *facts >> bit & 1 == 1).count();
        (FIRST_STEPS * cases.len() / steps.max(1)).max(1).ilog2()
    };
    let rarities: Vec<u32> =
        (0..u128::BITS).map(|bit| if wrong >> bit & 1 == 1 { rarity(bit) } else { 0 }).collect();
    let likeness = |facts: &u128| {
        (0..).zip(&rarities).filter(|(bit, _)| facts >> bit & 1 == 1).map(|it| it.1).sum::<u32>()
    };
    let mut chosen = Vec::new();
    for step in 0..FIRST_STEPS.min(sighting.play.len() - 1) {
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&case| Reverse(shared[case].get(step).map(likeness)));
        chosen.extend(order.into_iter().take(TRIED / FIRST_STEPS).map(|case| cases[case].clone()));
    }
    chosen
}

pub(super) fn find(
    stage: &mut Stage,
    lookout: &dyn Lookout,
    viewing: &Viewing,
    sighting: &Sighting,
) -> Result<Option<(Viewing, Sighting)>> {
    let (puzzle, plan) = (stage.puzzle, ProbePlan { bytes: stage.room(), ..lookout.plan() });
    // A game need not be followed far.
    let plan = ProbePlan { bytes: if viewing.is_a_game() { 100_000 } else { plan.bytes }, ..plan };
    let weight =
        |viewing: &Viewing, sighting: &Sighting| (sighting.play.len(), viewing.case.size());
    let mut cases = Vec::from_iter(viewing.tour.resumed(&sighting.play[..sighting.play.len() - 1]));
    cases.extend(lookalikes(stage, viewing, sighting));
    cases.retain(|case| puzzle.allows(case));
    let seen = stage.view_all(&cases.iter().map(|case| (case, &plan)).collect::<Vec<_>>())?;
    let shown = |viewing: Viewing| {
        let is_placed =
            |it: &Sighting| it.wrong_state().is_some_and(|state| state.origin != Origin::Unknown);
        lookout.earliest_wrong_move(&viewing).filter(is_placed).map(|sighting| (viewing, sighting))
    };
    let best = seen
        .into_iter()
        .filter_map(shown)
        .min_by_key(|(viewing, sighting)| weight(viewing, sighting));
    let best = best.filter(|(other, sooner)| weight(other, sooner) < weight(viewing, sighting));
    // Unless a step like it goes wrong too, a smaller game may stray for quite another reason.
    if best.is_none() && viewing.is_a_game() {
        return Ok(None);
    }
    let (start, steps) =
        best.as_ref().map_or((viewing, sighting.play.len()), |it| (&it.0, it.1.play.len()));
    let shrinker = Shrinker::new(puzzle, start.case.clone(), BUDGETS.shrink_watched);
    let shrunk = shrinker.try_shrink(best, &|case| puzzle.allows(case), &mut |case| {
        anyhow::Ok(shown(stage.view(case, &plan)?).filter(|it| it.1.play.len() <= steps).map(Some))
    })?;
    // A second case is worth reading only if it is much shorter.
    let is_short = |steps: usize| steps <= 2 || 2 * steps <= sighting.play.len();
    Ok(shrunk.failure.filter(|(other, sooner)| {
        weight(other, sooner) < weight(viewing, sighting) && is_short(sooner.play.len())
    }))
}
