//! Slips, made mechanically: a wrong action that is taken only in one situation.
//!
//! A case exposes a slip if the slip changes its answer, since that is all that a program shows.

use super::chance::rng_at;
use super::fault::Slip;
use super::oracle::AnyPuzzle;
use super::parallel;
use super::schema::field::Range;
use super::schema::fit::Wanted;
use super::schema::input::Input;
use super::situations::{Facts, bits, counted, names};

/// Each fact, and each two.
pub(crate) fn situations(facts: Facts) -> impl Iterator<Item = Facts> {
    bits(facts).flat_map(move |first| {
        bits(facts >> first << first).map(move |second| 1 << first | 1 << second)
    })
}

/// Every action in every situation. Those that no case exposes are left out of all figures.
pub(crate) fn all(puzzle: AnyPuzzle) -> Vec<Slip> {
    let every_fact = puzzle.families().iter().fold(0, |all, family| all | family.all());
    let actions = 0..puzzle.actions().len();
    situations(every_fact)
        .flat_map(|when| actions.clone().map(move |action| Slip { action, when, unless: 0 }))
        .collect()
}

pub(crate) fn is_held_back(puzzle: AnyPuzzle, slip: Slip) -> bool {
    slip.when & !counted(puzzle.families()) != 0
}

pub(crate) fn name(puzzle: AnyPuzzle, slip: Slip) -> String {
    let facts = names(puzzle.families(), slip.when).join(" and ");
    format!("{} when {facts}", puzzle.actions()[slip.action])
}

/// Which of `slips` any of `cases` exposes.
fn exposed_by(puzzle: AnyPuzzle, slips: &[Slip], cases: &[Input]) -> Vec<bool> {
    let mut exposed = vec![false; slips.len()];
    for batch in cases.chunks(16) {
        let found = parallel::map(batch.len() as u64, |index| {
            let mut left = slips.iter().copied().enumerate().filter(|&(at, _)| !exposed[at]);
            puzzle.exposed(&batch[index as usize], &mut left)
        });
        found.into_iter().flatten().for_each(|slip| exposed[slip] = true);
    }
    exposed
}

/// How many generated and uniform cases a score draws.
pub(crate) const SCORED_CASES: u64 = 1000;

/// Of the slips that any of these cases exposes, how many each source does.
#[derive(Default)]
pub(crate) struct Shares {
    pub(crate) exposable: usize,
    pub(crate) suite: usize,
    pub(crate) generated: usize,
    pub(crate) suite_and_generated: usize,
    pub(crate) uniform: usize,
    pub(crate) left_by_suite: Vec<String>,
    pub(crate) left_by_generated: Vec<String>,
}

/// The shares of the slips that the suite was chosen for, and of those held back.
pub(crate) fn score(puzzle: AnyPuzzle) -> [Shares; 2] {
    // The suite was drawn with other seeds.
    const SEED: u64 = 1;
    let slips = all(puzzle);
    let generated = parallel::map(SCORED_CASES, |index| {
        puzzle.generate_at(SEED, index, Wanted::any(Range::Statement))
    });
    let uniform = (0..SCORED_CASES).map(|index| puzzle.uniform(&mut rng_at(SEED, index))).collect();
    let [suite, generated, uniform] =
        [puzzle.suite_cases(), generated, uniform].map(|cases| exposed_by(puzzle, &slips, &cases));
    let mut both = [Shares::default(), Shares::default()];
    for (index, slip) in slips.into_iter().enumerate() {
        let (suite, generated, uniform) = (suite[index], generated[index], uniform[index]);
        if suite || generated || uniform {
            let shares = &mut both[usize::from(is_held_back(puzzle, slip))];
            shares.exposable += 1;
            shares.suite += usize::from(suite);
            shares.generated += usize::from(generated);
            shares.suite_and_generated += usize::from(suite || generated);
            shares.uniform += usize::from(uniform);
            shares.left_by_suite.extend((!suite).then(|| name(puzzle, slip)));
            shares.left_by_generated.extend((!generated).then(|| name(puzzle, slip)));
        }
    }
    both
}
