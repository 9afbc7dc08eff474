//! The end of the suite: every way of reaching each boundary of the statement.

use std::collections::HashSet;

use twinboard_core::cases::suite::Entry;
use twinboard_core::puzzle::extras::Boundary;
use twinboard_core::schema::input::Input;
use twinboard_judge::puzzle::AnyPuzzle;

use super::greedy;

/// Starts the name of each such case.
pub const PREFIX: &str = "way-";

/// Few and cheap cases of `pool` that have, between them, every way that it has.
pub(crate) fn choose(puzzle: AnyPuzzle, pool: &[Boundary<Input>]) -> Vec<Entry> {
    let costs: Vec<u64> = pool.iter().map(|boundary| puzzle.run_cost(&boundary.case)).collect();
    let ways = |index: usize| pool[index].ways.iter().map(move |&way| (&pool[index].name, way));
    let new = |covered: &HashSet<_>, index| {
        ways(index).filter(|way| !covered.contains(way)).count() as u64
    };
    let (rate, mut chosen) =
        (|covered: &_, index| (new(covered, index) << 44) / costs[index], Vec::new());
    greedy::best_first(&mut HashSet::new(), 0..pool.len(), rate, |covered, index| {
        if new(covered, index) > 0 {
            covered.extend(ways(index));
            let Boundary { name, case, .. } = &pool[index];
            let name = format!("{PREFIX}{}-{name}", chosen.len() + 1);
            chosen.push(Entry { name, answer: puzzle.solve(case), case: case.clone() });
        }
    });
    chosen
}
