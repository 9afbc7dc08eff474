//! The end of the suite: every way of reaching each boundary of the statement.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Complete;
use super::slips::Crossing;
use super::suite::Entry;

/// Starts the name of each such case.
pub(crate) const PREFIX: &str = "way-";

/// Few and cheap cases that have, between them, every way that the puzzle found a case for.
pub(crate) fn choose<P: Complete>(puzzle: P) -> Vec<Entry<P::Case>> {
    let pool = puzzle.crossings();
    let costs: Vec<u64> = pool.iter().map(|crossing| puzzle.cost(&crossing.case)).collect();
    let (mut covered, mut chosen) = (HashSet::new(), Vec::new());
    // A case's worth only falls, so one whose fresh rate is still the highest is the best.
    let mut queue: BinaryHeap<_> = (0..pool.len()).map(|at| (u64::MAX, Reverse(at))).collect();
    while let Some((stale, Reverse(index))) = queue.pop() {
        let Crossing { boundary, case, ways } = &pool[index];
        let new = ways.iter().filter(|&&way| !covered.contains(&(*boundary, way))).count();
        match ((new as u64) << 32) / costs[index] {
            0 => {}
            fresh if fresh < stale => queue.push((fresh, Reverse(index))),
            _ => {
                covered.extend(ways.iter().map(|&way| (*boundary, way)));
                let name = format!("{PREFIX}{}-{boundary}", chosen.len() + 1);
                chosen.push(Entry { name, answer: puzzle.solve(case), case: case.clone() });
            }
        }
    }
    chosen
}
