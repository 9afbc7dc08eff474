//! Greedy set cover.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Offers each candidate to `take`, always the one whose `rate` is now the highest.
pub(super) fn best_first<Covered>(
    covered: &mut Covered,
    candidates: impl IntoIterator<Item = usize>,
    rate: impl Fn(&Covered, usize) -> u64,
    mut take: impl FnMut(&mut Covered, usize),
) {
    let rated = candidates.into_iter().map(|index| (rate(covered, index), Reverse(index)));
    let mut queue: BinaryHeap<_> = rated.collect();
    while let Some((stale, Reverse(index))) = queue.pop() {
        // A rate only falls, so a candidate whose fresh rate is still the highest is the best.
        match rate(covered, index) {
            fresh if fresh < stale => queue.push((fresh, Reverse(index))),
            _ => take(covered, index),
        }
    }
}
