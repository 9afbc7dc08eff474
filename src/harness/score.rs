//! Measures the harness against the fault catalogue: without the suite, and on answers alone.

use std::time::{Duration, Instant};

use super::minimize::{Effort, Shrinker};
use super::parallel;
use crate::harness::{Complete, Range, Shape, Size, rng_at};

pub(crate) const SEEDS: u64 = 10;
/// A search gives up after this many cases, or this much time.
pub(crate) const MAX_CASES: u64 = 20_000;
pub(crate) const MAX_TIME: Duration = Duration::from_secs(10);

/// One seed's search with our generators, and the shrinking of what it found.
pub(crate) struct Trial {
    pub(crate) cases: u64,
    pub(crate) time: Duration,
    pub(crate) shrunk: Size,
    pub(crate) evaluations: u64,
}

/// The seeds that found the fault.
pub(crate) struct Score {
    pub(crate) aimed: Vec<Trial>,
    /// The cases that uniform generation needed.
    pub(crate) uniform: Vec<u64>,
}

pub(crate) fn measure<P: Complete>(puzzle: P, fault: P::Model) -> Score {
    let is_wrong = |case: &P::Case| puzzle.solve_wrongly(case, fault) != puzzle.solve(case);
    let search = |generate: &dyn Fn(u64) -> P::Case| {
        let started = Instant::now();
        let in_time = (0..MAX_CASES).take_while(|_| started.elapsed() < MAX_TIME);
        let (index, case) =
            in_time.map(|index| (index, generate(index))).find(|(_, case)| is_wrong(case))?;
        Some((index + 1, started.elapsed(), case))
    };
    let aimed = |seed: u64| {
        let (cases, time, case) = search(&|index| {
            puzzle.generate(&mut rng_at(seed, index), Range::Statement, Shape::default())
        })?;
        let shrunk = Shrinker::new(puzzle, case, Effort::THOROUGH).shrink(
            (),
            &|case| P::breach(case, Range::Statement).is_none(),
            &mut |case| is_wrong(case).then_some(()),
        );
        Some(Trial { cases, time, shrunk: P::size(&shrunk.case), evaluations: shrunk.evaluations })
    };
    let uniform = |seed: u64| {
        search(&|index| P::generate_uniform(&mut rng_at(seed, index))).map(|found| found.0)
    };
    Score {
        aimed: parallel::map(SEEDS, aimed).into_iter().flatten().collect(),
        uniform: parallel::map(SEEDS, uniform).into_iter().flatten().collect(),
    }
}

/// The value that `rank` of the ten seeds stay at or below. Seeds that found nothing count as
/// the largest, so there is none if too many missed.
pub(crate) fn ranked<T: Ord>(values: impl Iterator<Item = T>, rank: usize) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.into_iter().nth(rank - 1)
}
