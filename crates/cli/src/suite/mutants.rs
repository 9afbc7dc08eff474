//! Mutants, made mechanically: a wrong action that is taken only in one situation.
//!
//! A case exposes a mutant if the mutant changes its answer, since that is all that a program shows.

use twinboard_core::cases::rng::rng_at;
use twinboard_core::parallel;
use twinboard_core::puzzle::fault::Mutant;
use twinboard_core::puzzle::features::{Features, bits, counted, names};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;
use twinboard_judge::puzzle::AnyPuzzle;

/// Each feature, and each two.
pub(crate) fn situations(features: Features) -> impl Iterator<Item = Features> {
    bits(features).flat_map(move |first| {
        bits(features >> first << first).map(move |second| 1 << first | 1 << second)
    })
}

/// Every action in every situation. Those that no case exposes are left out of all figures.
pub fn all(puzzle: AnyPuzzle) -> Vec<Mutant> {
    let every_feature = puzzle.families().iter().fold(0, |all, family| all | family.all());
    let actions = 0..puzzle.actions().len();
    situations(every_feature)
        .flat_map(|when| actions.clone().map(move |action| Mutant { action, when, unless: 0 }))
        .collect()
}

pub(crate) fn is_held_back(puzzle: AnyPuzzle, mutant: Mutant) -> bool {
    mutant.when & !counted(puzzle.families()) != 0
}

pub fn name(puzzle: AnyPuzzle, mutant: Mutant) -> String {
    let features = names(puzzle.families(), mutant.when).join(" and ");
    format!("{} when {features}", puzzle.actions()[mutant.action])
}

/// Which of `mutants` any of `cases` exposes.
fn exposed_by(puzzle: AnyPuzzle, mutants: &[Mutant], cases: &[Input]) -> Vec<bool> {
    let mut exposed = vec![false; mutants.len()];
    for batch in cases.chunks(16) {
        let found = parallel::map(batch.len() as u64, |index| {
            let mut left = mutants.iter().copied().enumerate().filter(|&(at, _)| !exposed[at]);
            puzzle.exposed(&batch[index as usize], &mut left)
        });
        found.into_iter().flatten().for_each(|mutant| exposed[mutant] = true);
    }
    exposed
}

/// How many generated and uniform cases a score draws.
pub(crate) const SCORED_CASES: u64 = 1000;

/// Of the mutants that any of these cases exposes, how many each source does.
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

/// The shares of the mutants that the suite was chosen for, and of those held back.
pub(crate) fn score(puzzle: AnyPuzzle) -> [Shares; 2] {
    // The suite was drawn with other seeds.
    const SEED: u64 = 1;
    let mutants = all(puzzle);
    let generated = parallel::map(SCORED_CASES, |index| {
        puzzle.generate_at(SEED, index, Wanted::any(Range::Statement))
    });
    let uniform = (0..SCORED_CASES).map(|index| puzzle.uniform(&mut rng_at(SEED, index))).collect();
    let [suite, generated, uniform] = [puzzle.suite_cases(), generated, uniform]
        .map(|cases| exposed_by(puzzle, &mutants, &cases));
    let mut both = [Shares::default(), Shares::default()];
    for (index, mutant) in mutants.into_iter().enumerate() {
        let (suite, generated, uniform) = (suite[index], generated[index], uniform[index]);
        if suite || generated || uniform {
            let shares = &mut both[usize::from(is_held_back(puzzle, mutant))];
            shares.exposable += 1;
            shares.suite += usize::from(suite);
            shares.generated += usize::from(generated);
            shares.suite_and_generated += usize::from(suite || generated);
            shares.uniform += usize::from(uniform);
            shares.left_by_suite.extend((!suite).then(|| name(puzzle, mutant)));
            shares.left_by_generated.extend((!generated).then(|| name(puzzle, mutant)));
        }
    }
    both
}
