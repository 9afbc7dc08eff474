//! Whole comparisons of a puzzle's engines: every step, the answers, and the laws.

use super::budgets::BUDGETS;
use super::counterexample::Counterexample;
use super::disagreement::Disagreement;
use super::fault::Model;
use super::lockstep::{Compared, Lockstep};
use super::panics::{aside, catch};
use super::puzzle::{Answer, Machine};
use super::spec::Spec;

const REFERENCES: usize = 2;

/// Compares all of a puzzle's engines on one case, or with a mistake the first and that. A
/// failure is not minimized.
///
/// # Errors
/// The first disagreement.
pub fn compare<P: Spec>(
    puzzle: P,
    case: &P::Case,
    mistake: Option<P::Mistake>,
) -> Result<Compared, Counterexample> {
    engines(puzzle, case, mistake).map_err(|found| Counterexample::new(puzzle, case, found))
}

pub(crate) fn engines<P: Spec>(
    puzzle: P,
    case: &P::Case,
    mistake: Option<P::Mistake>,
) -> Result<Compared, Disagreement> {
    match mistake {
        None => machines(puzzle, &mut Lockstep::of(puzzle, puzzle.engines()), case),
        Some(mistake) => rival(puzzle, planted(puzzle, mistake), case),
    }
}

pub(crate) fn planted<P: Spec>(puzzle: P, mistake: P::Mistake) -> Box<dyn Machine<P>> {
    Box::new(P::Mistake::machine(puzzle, &[mistake]))
}

pub(crate) fn reference<P: Spec>(puzzle: P) -> Box<dyn Machine<P>> {
    puzzle.engines().swap_remove(0)
}

/// A reference's own search repeats the steps that were just compared, and with them all that
/// the lockstep skipped.
fn affords_references<P: Spec>(puzzle: P, case: &P::Case, compared: &Compared) -> bool {
    let cost = || aside("a cost", || puzzle.cost(case)).unwrap_or(0);
    !compared.repeats || cost() <= BUDGETS.plain_search_cost
}

pub(crate) fn machines<P: Spec>(
    puzzle: P,
    lockstep: &mut Lockstep<P>,
    case: &P::Case,
) -> Result<Compared, Disagreement> {
    let compared = lockstep.walk(case)?;
    let are_asked = lockstep.len() <= REFERENCES || affords_references(puzzle, case, &compared);
    let first = if are_asked { 0 } else { REFERENCES };
    let answer = lockstep.answers(case, &compared, first..)?;
    lockstep.law(0, answer, |machine| puzzle.machine_law(machine, case))?;
    // Any machine would do, since a law is for those that are wrong alike.
    let quickest = if lockstep.len() > REFERENCES { REFERENCES } else { 0 };
    lockstep.law(quickest, answer, |machine| {
        puzzle.twins(case, answer).take(2).try_for_each(|twin| match machine.answer(&twin.case) {
            actual if actual == twin.answer => Ok(()),
            actual => Err(Disagreement::law(
                twin.law,
                ("by the law", twin.answer),
                (&format!("{}, on the changed case", machine.name()), actual),
            )),
        })
    })?;
    Ok(Compared { has_every_answer: are_asked, ..compared })
}

/// Holds one machine to the reference, on every step and on its answer.
pub(crate) fn rival<'a, P: Spec>(
    puzzle: P,
    rival: Box<dyn Machine<P> + 'a>,
    case: &P::Case,
) -> Result<Compared, Disagreement> {
    let mut lockstep = Lockstep::of(puzzle, vec![reference(puzzle), rival]);
    let compared = lockstep.walk(case)?;
    let first = usize::from(!affords_references(puzzle, case, &compared));
    lockstep.answers(case, &compared, first..).map(|_| compared)
}

/// The answer by the first reference, or by the next if that one panics.
pub(crate) fn reference_answer<P: Spec>(puzzle: P, case: &P::Case) -> Answer {
    let alone = |machine| Lockstep::of(puzzle, vec![machine]).reference_answer(case);
    puzzle.engines().into_iter().find_map(alone).unwrap_or_default()
}

/// The answer that most engines and the steps give, for a case on which they differ.
pub(crate) fn commonest_answer<P: Spec>(puzzle: P, case: &P::Case) -> Answer {
    let alone = |mut machine: Box<dyn Machine<P>>| catch(|| machine.answer(case)).ok();
    // One back end speaks for them all, since they share a search.
    let mut answers: Vec<Answer> = puzzle.engines().into_iter().take(3).filter_map(alone).collect();
    answers.extend((answers.len() < 3).then(|| reference_answer(puzzle, case)));
    let votes = |answer: &Answer| answers.iter().filter(|&other| other == answer).count();
    answers.iter().copied().rev().max_by_key(votes).unwrap_or_default()
}
