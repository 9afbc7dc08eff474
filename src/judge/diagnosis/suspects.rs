//! Faults that give the program's very answers on most of its failures, alone or in pairs.

use std::cmp::Reverse;
use std::time::Instant;

use super::{Clue, Evidence, Run};
use crate::harness::{Complete, parallel};

/// How many failures and passes a suspect is held to, and how many failures rank all forms first.
const FAILURES: usize = 40;
const PASSES: usize = 120;
const SCREENED: usize = 10;
/// How many faults are tried in a pair with every form.
const ANCHORS: usize = 6;
/// Agreeing on fewer failures may be chance.
const FEWEST_HITS: usize = 6;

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
    failures: Vec<&'a Run<P::Case>>,
    passes: Vec<&'a Run<P::Case>>,
    deadline: Instant,
}

impl<P: Complete> Jury<'_, P> {
    fn agrees(&self, forms: &[P::Model], run: &Run<P::Case>) -> bool {
        run.actual == Some(self.puzzle.solve_with(&run.case, forms))
    }

    fn hits(&self, forms: &[P::Model], among: usize) -> usize {
        self.failures
            .iter()
            .take(among)
            .filter(|run| Instant::now() < self.deadline && self.agrees(forms, run))
            .count()
    }

    /// The failures that the form reproduces, if they are most of them, and nearly all of the
    /// cases on which the form is itself wrong.
    fn explains(&self, form: P::Model) -> Option<usize> {
        let hits = self.hits(&[form], FAILURES);
        if hits < FEWEST_HITS || 2 * hits <= self.failures.len() {
            return None;
        }
        let is_miss = |run: &&&Run<P::Case>| {
            let answer = self.puzzle.solve_wrongly(&run.case, form);
            answer != run.expected && Some(answer) != run.actual
        };
        // Where the program is right and the form is not, the program lacks that mistake.
        let [beside, against] =
            [&self.failures, &self.passes].map(|runs| runs.iter().filter(is_miss).count());
        (against * 20 <= hits && (beside + against) * 6 <= hits).then_some(hits)
    }

    /// The first form that, together with `anchor`, gives every answer.
    fn partner(&self, anchor: Form<P>, forms: &[Form<P>]) -> Option<Form<P>> {
        let mut runs: Vec<_> = self.failures.iter().chain(&self.passes).collect();
        runs.sort_by_cached_key(|run| self.agrees(&[anchor.1], run));
        // A fault that is needed for only a case or two has been fitted to them.
        let needs_another =
            |form: P::Model| runs.iter().filter(|run| !self.agrees(&[form], run)).nth(2).is_some();
        if !needs_another(anchor.1) {
            return None;
        }
        let fits = |other: &Form<P>| {
            other.0 != anchor.0
                && runs.iter().all(|run| {
                    Instant::now() < self.deadline && self.agrees(&[anchor.1, other.1], run)
                })
                && needs_another(other.1)
        };
        forms.iter().copied().find(fits)
    }
}

/// The suspects. A form that lies in one direction adds that to `clues`.
pub(super) fn find<P: Complete>(
    evidence: &Evidence<P>,
    clues: &mut Vec<Clue>,
) -> Vec<(Suspect, Option<P::Model>)> {
    let (puzzle, faults, shown) = (evidence.puzzle, evidence.puzzle.faults(), &evidence.runs[0]);
    let is_cheap = |run: &&Run<P::Case>| {
        run.actual.is_some() && P::size(&run.case).side <= puzzle.largest_for_faults()
    };
    let (mut failures, mut passes): (Vec<_>, Vec<_>) =
        evidence.runs.iter().filter(is_cheap).partition(|run| run.fails());
    // Evenly through all that was asked, since neighbours in that order are much alike.
    for (runs, most) in [(&mut failures, FAILURES), (&mut passes, PASSES)] {
        *runs = runs.iter().copied().step_by(runs.len().div_ceil(most).max(1)).collect();
    }
    failures.sort_by_cached_key(|run| puzzle.cost(&run.case));
    let jury = Jury { puzzle, failures, passes, deadline: evidence.deadline };

    let mut forms: Vec<Form<P>> = (0..)
        .zip(&faults)
        .flat_map(|(index, fault)| fault.forms.iter().map(move |&form| (index, form)))
        .collect();
    let screened =
        parallel::map(forms.len() as u64, |index| jury.hits(&[forms[index as usize].1], SCREENED));
    let mut ranked: Vec<(usize, Form<P>)> = screened.into_iter().zip(forms.drain(..)).collect();
    ranked.sort_by_key(|(hits, _)| Reverse(*hits));
    forms.extend(ranked.iter().map(|(_, form)| *form));
    let mut anchors: Vec<Form<P>> = Vec::new();
    for &(hits, form) in &ranked {
        let is_new = anchors.iter().filter(|anchor| anchor.0 == form.0).count() < 2;
        anchors.extend((hits > 0 && is_new && anchors.len() < 2 * ANCHORS).then_some(form));
    }
    let singles =
        parallel::map(anchors.len() as u64, |index| jury.explains(anchors[index as usize].1));
    let single = singles
        .into_iter()
        .zip(&anchors)
        .rev()
        .filter_map(|(hits, &form)| Some((hits?, form)))
        .max_by_key(|(hits, _)| *hits);
    let pair = (jury.failures.len() >= FEWEST_HITS).then(|| {
        let partners = parallel::map(anchors.len() as u64, |index| {
            jury.partner(anchors[index as usize], &forms)
        });
        anchors.iter().zip(partners).find_map(|(&anchor, partner)| Some([anchor, partner?]))
    });

    let total = jury.failures.len();
    let can_replay = !puzzle.is_costly(&shown.case);
    let suspect = |(index, form): Form<P>, evidence: String| {
        let (fault, gives_it) = (&faults[index], can_replay && jury.agrees(&[form], shown));
        (
            Suspect { name: fault.name, summary: fault.summary, rule: fault.rule, evidence },
            gives_it.then_some(form),
        )
    };
    let here =
        |forms: &[P::Model]| match shown.actual.filter(|_| can_replay && jury.agrees(forms, shown))
        {
            Some(actual) => format!("gives your {actual} here, and"),
            None => "gives your answer".to_owned(),
        };
    let found: Vec<(Form<P>, String)> = match (pair.flatten(), single) {
        (Some([first, second]), _) => {
            let together = |other: Form<P>| {
                format!(
                    "with {} it {} on {total} of your {total} wrong answers",
                    faults[other.0].name,
                    here(&[first.1, second.1])
                )
            };
            vec![(first, together(second)), (second, together(first))]
        }
        // Any bug that spoils one direction is much like leaving it out, and the clue says more.
        (None, Some((_, form)))
            if P::only_direction(form.1).is_some() && clues.iter().any(Clue::is_of_direction) =>
        {
            Vec::new()
        }
        (None, Some((hits, form))) => {
            vec![(form, format!("it {} on {hits} of your {total} wrong answers", here(&[form.1])))]
        }
        (None, None) => Vec::new(),
    };
    if let Some(direction) = found
        .first()
        .filter(|_| found.len() == 1)
        .and_then(|((_, form), _)| P::only_direction(*form))
    {
        clues.insert(0, Clue::of_direction(direction));
    }
    let mut suspects: Vec<_> =
        found.into_iter().map(|(form, evidence)| suspect(form, evidence)).collect();
    // An answer that no right program can give points to its fault whatever else is wrong.
    for run in evidence.failures() {
        let telltale = run
            .actual
            .and_then(P::fault_behind)
            .and_then(|name| faults.iter().position(|fault| fault.name == name));
        if let (Some(index), Some(actual)) = (telltale, run.actual)
            && suspects.iter().all(|(suspect, _)| suspect.name != faults[index].name)
        {
            suspects.push(suspect(
                (index, faults[index].usual_form()),
                format!("your program prints {actual}, which is past the turn limit"),
            ));
        }
    }
    suspects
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
            let mut ask =
                |cases: &[P::Case]| Ok(cases.iter().map(|case| Some(program(case))).collect());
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
