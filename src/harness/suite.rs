//! The built-in suite: a smallest witness for each fault, and the boundary cases.
//!
//! It is stored as text, smallest first: `# NAME ANSWER`, the case, and a blank line.

use std::collections::HashSet;

use super::minimize::{Effort, Minimizer};
use super::parallel;
use crate::puzzle::{self, Answer, Puzzle, Range, Shape, rng_at};

const SEED: u64 = 2048;
/// Each witness is the best of some searches, each of which may try some cases to find it and
/// twice as many to shrink it.
const SEARCHES_AND_TRIES: (u64, u64) = (4, 20_000);
/// For a puzzle whose cases can be costly.
const FEWER_SEARCHES_AND_TRIES: (u64, u64) = (1, 800);

pub(crate) struct Entry<Case> {
    pub(crate) name: String,
    pub(crate) case: Case,
    pub(crate) answer: Answer,
}

pub(crate) fn entries<P: Puzzle>(puzzle: P) -> Vec<Entry<P::Case>> {
    let entry = |block: &str| {
        let (heading, text) = block.split_once('\n')?;
        let (name, answer) = heading.trim().split_once(' ')?;
        let (case, _) = puzzle::parse::<P>(text.as_bytes()).ok()?;
        Some(Entry { name: name.to_owned(), case, answer: answer.parse().ok()? })
    };
    let blocks = puzzle.info().suite.split("# ").skip(1);
    blocks.map(|block| entry(block).expect("the tests read every built-in suite")).collect()
}

pub(crate) fn cases<P: Puzzle>(puzzle: P) -> Vec<P::Case> {
    entries(puzzle).into_iter().map(|entry| entry.case).collect()
}

pub(crate) fn to_text<Case: std::fmt::Display>(entries: &[Entry<Case>]) -> String {
    let blocks: Vec<String> = entries
        .iter()
        .map(|entry| format!("# {} {}\n{}", entry.name, entry.answer, entry.case))
        .collect();
    blocks.join("\n")
}

/// Makes the suite anew from the generators.
pub(crate) fn build<P: Puzzle>(puzzle: P) -> Vec<Entry<P::Case>> {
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
        let minimizer = Minimizer { puzzle, range: Range::Statement, effort, hints: &[] };
        Some(minimizer.shrink(found, (), |case| is_wrong(case, form).then_some(())).case)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::for_each_puzzle;

    fn is_sound<P: Puzzle>(puzzle: P) {
        let (info, entries) = (puzzle.info(), entries(puzzle));
        assert!((40..=150).contains(&entries.len()), "{}", info.name);
        assert_eq!(to_text(&entries), info.suite);
        assert!(entries.is_sorted_by_key(|entry| P::size(&entry.case)));
        for entry in &entries {
            assert_eq!(
                (P::breach(&entry.case, Range::Statement), puzzle.solve(&entry.case)),
                (None, entry.answer)
            );
        }
        for fault in puzzle.faults() {
            let forms = if info.is_sibling { &fault.forms[..1] } else { &fault.forms };
            for (number, &form) in (1..).zip(forms) {
                let shows = |entry: &Entry<P::Case>| {
                    puzzle.solve_wrongly(&entry.case, form) != entry.answer
                };
                assert!(entries.iter().any(shows), "{}: {} form {number}", info.name, fault.name);
            }
        }
    }

    #[test]
    fn every_suite_is_legal_in_order_and_shows_every_fault() {
        for_each_puzzle!(puzzle => is_sound(puzzle));
    }
}
