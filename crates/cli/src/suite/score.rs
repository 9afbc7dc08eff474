//! Measures the harness against the fault catalogue: without the suite, and on answers alone.

use std::time::{Duration, Instant};

use twinboard_core::budgets::BUDGETS;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::minimize::Shrinker;
use twinboard_core::minimize::pass::Size;
use twinboard_core::parallel;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::puzzle::{AnyPuzzle, Variant};

pub(crate) const SEEDS: u64 = 10;

/// One seed's search with the generators, and the shrinking of what it found.
pub(crate) struct Catch {
    pub(crate) cases: u64,
    pub(crate) time: Duration,
    pub(crate) shrunk: Size,
    pub(crate) evaluations: u64,
}

/// The seeds that found the fault.
pub(crate) struct Score {
    pub(crate) aimed: Vec<Catch>,
    /// The cases that uniform generation needed.
    pub(crate) uniform: Vec<u64>,
}

pub(crate) fn measure(puzzle: AnyPuzzle, variant: Variant) -> Score {
    let is_wrong = |case: &Input| puzzle.is_wrong(case, variant);
    let search = |generate: &dyn Fn(u64) -> Input| {
        let (started, meter) = (Instant::now(), STAGES.scoring.start());
        let in_time = (0..).take_while(|&index| meter.allows(index));
        let (index, case) =
            in_time.map(|index| (index, generate(index))).find(|(_, case)| is_wrong(case))?;
        Some((index + 1, started.elapsed(), case))
    };
    let aimed = |seed: u64| {
        let (cases, time, case) =
            search(&|index| puzzle.generate_at(seed, index, Wanted::any(Range::Statement)))?;
        let shrunk = Shrinker::new(puzzle, case, BUDGETS.shrink_engines).shrink(
            (),
            &|case| puzzle.allows(case),
            &mut |case| is_wrong(case).then_some(()),
        );
        Some(Catch { cases, time, shrunk: shrunk.case.size(), evaluations: shrunk.evaluations })
    };
    let uniform =
        |seed: u64| search(&|index| puzzle.uniform(&mut rng_at(seed, index))).map(|found| found.0);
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
