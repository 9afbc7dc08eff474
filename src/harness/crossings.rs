//! The end of the suite: every way of reaching each boundary of the statement.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::oracle::AnyPuzzle;
use super::schema::input::Input;
use super::spec::Boundary;
use super::suite::Entry;

/// Starts the name of each such case.
pub(crate) const PREFIX: &str = "way-";

/// Few and cheap cases of `pool` that have, between them, every way that it has.
pub(crate) fn choose(puzzle: AnyPuzzle, pool: &[Boundary<Input>]) -> Vec<Entry> {
    let costs: Vec<u64> = pool.iter().map(|boundary| puzzle.run_cost(&boundary.case)).collect();
    let (mut covered, mut chosen) = (HashSet::new(), Vec::new());
    // A case's worth only falls, so one whose fresh rate is still the highest is the best.
    let mut queue: BinaryHeap<_> = (0..pool.len()).map(|at| (u64::MAX, Reverse(at))).collect();
    while let Some((stale, Reverse(index))) = queue.pop() {
        let Boundary { name, case, ways } = &pool[index];
        let new = ways.iter().filter(|&&way| !covered.contains(&(name, way))).count();
        match ((new as u64) << 44) / costs[index] {
            0 => {}
            fresh if fresh < stale => queue.push((fresh, Reverse(index))),
            _ => {
                covered.extend(ways.iter().map(|&way| (name, way)));
                let name = format!("{PREFIX}{}-{name}", chosen.len() + 1);
                chosen.push(Entry { name, answer: puzzle.solve(case), case: case.clone() });
            }
        }
    }
    chosen
}
