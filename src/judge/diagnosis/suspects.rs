//! Faults that give the program's very answer on nine of its failures in ten, alone or in pairs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Instant;

use super::{Clue, Evidence, Run};
use crate::harness::{Complete, parallel};

/// How many failures a suspect is held to, and how many of them rank all forms first.
const FAILURES: usize = 60;
const SCREENED: usize = 10;
/// How many faults are tried in a pair with every form.
const ANCHORS: usize = 6;
/// Agreeing on fewer failures may be chance.
const FEWEST_HITS: usize = 6;
/// A fault of a pair that is needed for fewer failures has been fitted to them.
const FEWEST_NEEDED: usize = 3;
const LEAST_SHARE: f64 = 0.9;

#[derive(Clone)]
pub(crate) struct Suspect {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) rule: &'static str,
    /// How far the evidence goes, as the rest of a sentence about the fault.
    pub(crate) evidence: String,
}

/// A fault's place in the catalogue, and one of its forms.
type Form<P> = (usize, <P as crate::harness::Faults>::Model);

struct Jury<'a, P: Complete> {
    puzzle: P,
    /// Each with its place among those that have the same two answers.
    failures: Vec<(usize, &'a Run<P::Case>)>,
    passes: Vec<&'a Run<P::Case>>,
    deadline: Instant,
}

impl<'a, P: Complete> Jury<'a, P> {
    fn of(evidence: &'a Evidence<P>) -> Self {
        let puzzle = evidence.puzzle;
        let is_cheap = |run: &&Run<P::Case>| P::size(&run.case).side <= puzzle.largest_for_faults();
        let (failed, passes): (Vec<_>, Vec<_>) =
            evidence.runs.iter().filter(is_cheap).partition(|run| run.fails());
        // Many failures that are alike must not outvote the few that are not.
        let mut alike = BTreeMap::new();
        let rank = |run: &'a Run<P::Case>| {
            let earlier = alike.entry((run.expected, run.actual)).or_insert(0);
            (std::mem::replace(earlier, *earlier + 1), run)
        };
        let mut failures: Vec<_> = failed.into_iter().map(rank).collect();
        failures.sort_by_key(|(rank, _)| *rank);
        failures.truncate(FAILURES);
        Self { puzzle, failures, passes, deadline: evidence.deadline }
    }

    /// What there is no time to ask does not agree.
    fn agrees(&self, forms: &[P::Model], run: &Run<P::Case>) -> bool {
        Instant::now() < self.deadline
            && run.actual.is_some()
            && run.actual == self.puzzle.predict(&run.case, forms)
    }

    fn hits(&self, forms: &[P::Model], among: usize) -> usize {
        self.failures.iter().take(among).filter(|(_, run)| self.agrees(forms, run)).count()
    }

    /// The failures that the form reproduces, if they are nine in ten, and of nine kinds in ten.
    fn explains(&self, form: P::Model) -> Option<usize> {
        let hits = self.hits(&[form], FAILURES);
        let kinds = self.failures.partition_point(|(rank, _)| *rank == 0);
        let is_most = |hits: usize, of: usize| hits as f64 >= LEAST_SHARE * of as f64;
        // Where the program is right and the form is not, the program lacks that mistake.
        let mut against = self.passes.iter().filter(|run| !self.agrees(&[form], run));
        (hits >= FEWEST_HITS
            && is_most(hits, self.failures.len())
            && is_most(self.hits(&[form], kinds), kinds)
            && against.nth(hits / 20).is_none())
        .then_some(hits)
    }

    /// The first form that, together with `anchor`, gives every answer, where each of the two
    /// explains failures that the other does not.
    fn partner(&self, anchor: Form<P>, forms: &[Form<P>]) -> Option<Form<P>> {
        let needs_another = |form: P::Model| {
            self.hits(&[form], FAILURES) + FEWEST_NEEDED <= self.failures.len()
                && Instant::now() < self.deadline
        };
        if !needs_another(anchor.1) {
            return None;
        }
        let mut failures: Vec<_> = self.failures.iter().map(|(_, run)| *run).collect();
        failures.sort_by_cached_key(|run| self.agrees(&[anchor.1], run));
        let fits = |other: &Form<P>| {
            let mut runs = failures.iter().chain(&self.passes);
            other.0 != anchor.0
                && runs.all(|run| self.agrees(&[anchor.1, other.1], run))
                && needs_another(other.1)
        };
        forms.iter().copied().find(fits)
    }

    /// The one form that explains most, or the two that together explain all, with their hits.
    fn verdict(&self, forms: Vec<Form<P>>) -> Option<(Vec<Form<P>>, usize)> {
        let screened =
            parallel::map(forms.len() as u64, |at| self.hits(&[forms[at as usize].1], SCREENED));
        let mut ranked: Vec<(usize, Form<P>)> = screened.into_iter().zip(forms).collect();
        ranked.sort_by_key(|(hits, _)| Reverse(*hits));
        let mut anchors: Vec<Form<P>> = Vec::new();
        for &(hits, form) in &ranked {
            let is_new = anchors.iter().filter(|anchor| anchor.0 == form.0).count() < 2;
            anchors.extend((hits > 0 && is_new && anchors.len() < 2 * ANCHORS).then_some(form));
        }
        let singles =
            parallel::map(anchors.len() as u64, |at| self.explains(anchors[at as usize].1));
        let singles =
            anchors.iter().zip(singles).filter_map(|(&form, hits)| Some((vec![form], hits?)));
        let (single, total) = (singles.min_by_key(|(_, hits)| Reverse(*hits)), self.failures.len());
        if total < FEWEST_HITS || single.as_ref().is_some_and(|(_, hits)| *hits == total) {
            return single;
        }
        let forms: Vec<Form<P>> = ranked.into_iter().map(|(_, form)| form).collect();
        let partners =
            parallel::map(anchors.len() as u64, |at| self.partner(anchors[at as usize], &forms));
        let mut pairs = anchors.iter().zip(partners);
        pairs.find_map(|(&anchor, partner)| Some((vec![anchor, partner?], total))).or(single)
    }
}

/// The suspects, each with its form if that alone gives the program's answer on the case shown.
pub(super) fn find<P: Complete>(
    evidence: &Evidence<P>,
    clues: &[Clue],
) -> Vec<(Suspect, Option<P::Model>)> {
    let (puzzle, faults, shown) = (evidence.puzzle, evidence.puzzle.faults(), &evidence.runs[0]);
    let jury = Jury::of(evidence);
    let forms = (0..)
        .zip(&faults)
        .flat_map(|(index, fault)| fault.forms.iter().map(move |&form| (index, form)));
    let Some((found, hits)) = jury.verdict(forms.collect()) else {
        return Vec::new();
    };
    // Any bug that spoils one direction is much like leaving it out, and the clue says more.
    if let [(_, form)] = found[..]
        && P::only_direction(form).is_some()
        && clues.iter().any(Clue::is_of_direction)
    {
        return Vec::new();
    }
    let gives_it = |forms: &[P::Model]| {
        !puzzle.is_costly(&shown.case) && shown.actual == puzzle.predict(&shown.case, forms)
    };
    let together: Vec<P::Model> = found.iter().map(|(_, form)| *form).collect();
    let here = match shown.actual.filter(|_| gives_it(&together)) {
        Some(actual) => format!("gives your {actual} here, and your very answer"),
        None => "gives your very answer".to_owned(),
    };
    let suspect = |&(index, form): &Form<P>| {
        let (fault, other) = (&faults[index], found.iter().find(|other| other.0 != index));
        let way = P::only_direction(form).map(|way| format!("in the direction {way} "));
        let with = other.map(|other| format!("with {} ", faults[other.0].name));
        let evidence = format!(
            "{}{}it {here} in {hits} of {} failures",
            way.unwrap_or_default(),
            with.unwrap_or_default(),
            jury.failures.len()
        );
        let suspect =
            Suspect { name: fault.name, summary: fault.summary, rule: fault.rule, evidence };
        (suspect, gives_it(&[form]).then_some(form))
    };
    found.iter().map(suspect).collect()
}

#[cfg(test)]
mod tests {
    use crate::harness::{Complete, rng_at, suite};
    use crate::puzzles::{game2048, stack_game};

    /// For ten programs with two faults: whether the first name or suspect, if any, is one of the two.
    fn named_first<P: Complete>(puzzle: P) -> Vec<bool> {
        let is_named = |seed: u64| {
            let mut faults = puzzle.faults();
            rng_at(13, seed).shuffle(&mut faults);
            let program = |case: &P::Case| {
                puzzle.solve_with(case, &[faults[0].usual_form(), faults[1].usual_form()])
            };
            let mut cases = suite::cases(puzzle);
            cases.sort_by_key(P::size);
            let failing =
                cases.into_iter().find(|case| program(case) != puzzle.solve(case)).unwrap();
            let mut ask = |cases: &[P::Case]| {
                Ok(cases.iter().map(|case| super::super::Reply::Number(program(case))).collect())
            };
            let diagnosed = super::super::diagnose(puzzle, &failing, false, &mut ask).unwrap();
            let first = diagnosed
                .named
                .map(|(fault, _)| fault.name)
                .or(diagnosed.suspects.first().map(|(suspect, _)| suspect.name));
            println!("{} and {}: {first:?}", faults[0].name, faults[1].name);
            first.map(|name| faults[..2].iter().any(|fault| fault.name == name))
        };
        (0..10).filter_map(is_named).collect()
    }

    #[test]
    #[ignore = "slow"]
    fn one_of_two_faults_is_named_first() {
        let named =
            [named_first(game2048::Rules::EASY), named_first(stack_game::Rules::EVERY_PIECE)];
        let count = |is_true| named.iter().flatten().filter(|&&named| named == is_true).count();
        assert!(count(true) >= 16 && count(false) <= 1, "{named:?}");
    }
}
