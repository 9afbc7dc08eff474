//! Seeded choices, for generators.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;

/// A hash that is the same on every run.
#[inline]
pub fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// The generator for item `index` of a seeded stream. It depends on no other item, so threads
/// may take items in any order.
pub fn rng_at(seed: u64, index: u64) -> Rng {
    let stream = Rng::with_seed(seed).u64(..);
    Rng::with_seed(Rng::with_seed(stream ^ index).u64(..))
}

/// One element of a slice that is not empty.
pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A size from `low` to `high`: small ones often, and the largest more than its share.
pub fn pick_size(rng: &mut Rng, low: usize, high: usize) -> usize {
    match rng.u8(..10) {
        0..=4 => rng.usize(low..=high.min(low + 3)),
        5 => high,
        _ => rng.usize(low..=high),
    }
}

/// An urn to [`pick`] from, for swarm testing: some of `choices` are left out, and the others
/// repeated at random.
pub fn swarm_urn<T: Copy>(rng: &mut Rng, choices: &[T]) -> Vec<T> {
    let mut urn = vec![pick(rng, choices)];
    for &choice in choices {
        urn.extend(std::iter::repeat_n(choice, pick(rng, &[0, 1, 2, 4, 8])));
    }
    urn
}

/// Hill-climbs for up to `tries` cases, or until one scores `enough`, and returns the best.
/// `next` makes a case from the best so far, and `score` may refuse one. A tie moves on.
pub fn climb<Case, Score: Ord>(
    tries: usize,
    enough: Score,
    mut next: impl FnMut(Option<&Case>) -> Case,
    mut score: impl FnMut(&Case) -> Option<Score>,
) -> Option<Case> {
    let mut best: Option<(Score, Case)> = None;
    for _ in 0..tries {
        let case = next(best.as_ref().map(|(_, case)| case));
        match score(&case) {
            Some(score) if score >= enough => return Some(case),
            Some(score) if best.as_ref().is_none_or(|(most, _)| score >= *most) => {
                best = Some((score, case));
            }
            _ => {}
        }
    }
    best.map(|(_, case)| case)
}
