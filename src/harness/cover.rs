//! Chooses the built-in suite.

use std::collections::HashSet;

use super::minimize::{Effort, Shrinker};
use super::suite::Entry;
use super::{Complete, Range, Shape, parallel, rng_at};

const SEED: u64 = 2048;
/// Each witness is the best of some searches, each of which may try some cases to find it and
/// twice as many to shrink it.
const SEARCHES_AND_TRIES: (u64, u64) = (4, 20_000);
/// For a puzzle whose cases can be costly.
const FEWER_SEARCHES_AND_TRIES: (u64, u64) = (1, 800);

/// Makes the suite anew from the generators.
pub(crate) fn build<P: Complete>(puzzle: P) -> Vec<Entry<P::Case>> {
    let mut named = puzzle.boundary_cases(&mut rng_at(SEED, u64::MAX));
    let is_wrong = |case: &P::Case, form| puzzle.solve_wrongly(case, form) != puzzle.solve(case);
    let weight = |case: &P::Case| (P::size(case), puzzle.clutter(case));
    let boundaries: Vec<P::Case> = named.iter().map(|(_, case)| case.clone()).collect();
    let is_costly = boundaries.iter().any(|case| puzzle.is_costly(case));
    let (searches, tries) = if is_costly { FEWER_SEARCHES_AND_TRIES } else { SEARCHES_AND_TRIES };
    let witness = |form: P::Model, search: u64| {
        let generated = (0..tries)
            .map(|index| {
                puzzle.generate(
                    &mut rng_at(SEED + search, index),
                    Range::Statement,
                    Shape::default(),
                )
            })
            .filter(|case| !puzzle.is_costly(case));
        let (first, last) = if search == 0 && !is_costly {
            (&boundaries[..], &[][..])
        } else {
            (&[][..], &boundaries[..])
        };
        let mut candidates = first.iter().cloned().chain(generated).chain(last.iter().cloned());
        let found = candidates.find(|case| is_wrong(case, form))?;
        // No clock: the same suite must come out on a slower machine.
        let effort =
            Effort { evaluations: 2 * tries, time: std::time::Duration::MAX, ..Effort::THOROUGH };
        Some(
            Shrinker::new(puzzle, found, effort)
                .shrink((), &|case| P::breach(case, Range::Statement).is_none(), &mut |case| {
                    is_wrong(case, form).then_some(())
                })
                .case,
        )
    };
    let faults = puzzle.faults();
    for fault in &faults {
        let found = parallel::map(searches, |search| witness(fault.usual_form(), search));
        named.extend(
            found
                .into_iter()
                .flatten()
                .min_by_key(weight)
                .map(|case| (fault.name.to_owned(), case)),
        );
    }
    // The other forms need a case of their own only if no small one shows them yet.
    for fault in faults.iter().filter(|_| !is_costly) {
        for (number, &form) in (1..).zip(&fault.forms).skip(1) {
            if !named.iter().any(|(_, case)| P::size(case).side <= 6 && is_wrong(case, form)) {
                named.extend(
                    witness(form, 1).map(|case| (format!("{}-form-{number}", fault.name), case)),
                );
            }
        }
    }
    let mut seen = HashSet::new();
    named.retain(|(_, case)| seen.insert(case.clone()));
    named.sort_by_cached_key(|(_, case)| weight(case));
    named
        .into_iter()
        .map(|(name, case)| Entry { name, answer: puzzle.solve(&case), case })
        .collect()
}
