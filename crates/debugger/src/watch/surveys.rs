//! The cases on which a program's board is sought.

use std::cmp::Reverse;
use std::collections::HashSet;

use twinboard_core::puzzle::picture::View;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;
use twinboard_judge::puzzle::AnyPuzzle;

use super::graph::Graph;

/// How many cases of the suite the board is sought on.
pub(super) const SURVEYS: usize = 6;

/// No game that is surveyed is longer.
pub(super) const LONGEST_GAME: usize = 120;

/// How many cases are drawn to find some without merges.
const DRAWS: u64 = 2000;

/// Small cases with many different states, from the richest to the middling.
pub(crate) fn surveyed_cases(puzzle: AnyPuzzle) -> Vec<Input> {
    richest(puzzle, puzzle.suite_cases())
}

/// Boards whose tiles all differ. A program whose every merge is wrong still plays these rightly.
pub(super) fn cases_without_merges(puzzle: AnyPuzzle) -> Vec<Input> {
    let has_no_merge = |case: &Input| {
        let View::Grid(rows) = &puzzle.plays(case).opening(0)[0].views[0] else { return false };
        let tiles = Vec::from_iter(rows.iter().flatten().filter(|&&it| it != 0));
        tiles.len() > 2 && HashSet::<_>::from_iter(&tiles).len() == tiles.len()
    };
    let drawn = (0..DRAWS).map(|index| puzzle.generate_at(0, index, Wanted::any(Range::Statement)));
    richest(puzzle, drawn.filter(|it| it.size().side <= 5 && has_no_merge(it)).collect())
}

fn richest(puzzle: AnyPuzzle, mut cases: Vec<Input>) -> Vec<Input> {
    let least = cases.iter().map(|case| case.size().side).min().unwrap_or(0);
    cases.retain(|case| case.size().side <= (least + 2).max(4) + usize::from(least == 3) * 2);
    let richness = |case: &Input| {
        let plays = puzzle.plays(case);
        match &plays.opening(LONGEST_GAME)[..] {
            [start] if start.choices > 1 => Graph::new(&*plays, 0, false).states.len(),
            stops => stops.len() * usize::from(stops.len() <= LONGEST_GAME),
        }
    };
    cases.truncate(60);
    cases.sort_by_cached_key(|case| Reverse(richness(case)));
    cases.iter().step_by((cases.len() / (2 * SURVEYS)).max(1)).take(SURVEYS).cloned().collect()
}
