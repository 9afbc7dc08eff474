//! Whole comparisons of a puzzle's engines: every step, the answers, and the invariants.

pub mod counterexample;
pub mod disagreement;
pub(crate) mod in_process;
pub mod lockstep;
pub mod verdict;

use disagreement::{Disagreement, Side};
use lockstep::{Compared, Lockstep, REFERENCES};

use crate::budgets::BUDGETS;
use crate::guard::panics::catch;
use crate::guard::{Work, watch};
use crate::puzzle::Spec;
use crate::puzzle::engine::Machine;
use crate::puzzle::fault::Model;

pub fn engines<P: Spec>(
    puzzle: P,
    case: &P::Case,
    mistake: Option<P::Mistake>,
) -> Result<Compared, Disagreement> {
    match mistake {
        None => {
            let mut lockstep = Lockstep::of(puzzle, puzzle.engines());
            let compared = machines(puzzle, &mut lockstep, case)?;
            audit(puzzle, case).map_err(|found| {
                let answer = &lockstep.spelled(case, compared.answer.unwrap_or_default());
                found.with_answers(answer, answer)
            })?;
            Ok(compared)
        }
        Some(mistake) => {
            pair(Lockstep::of(puzzle, vec![reference(puzzle), planted(puzzle, mistake)]), case)
        }
    }
}

pub(crate) fn audit<P: Spec>(puzzle: P, case: &P::Case) -> Result<(), Disagreement> {
    let audit = || catch(|| puzzle.extras().invariants.audit(case));
    watch(&|_| "the audit".to_owned(), Some(case), Work::UNKNOWN, audit).unwrap_or_else(|words| {
        let sides = (Side::new("the case", case), Side::new("the audit", words));
        Err(Disagreement::panic("the audit of shortcuts", sides.0, sides.1))
    })
}

pub fn planted<P: Spec>(puzzle: P, mistake: P::Mistake) -> Box<dyn Machine<P>> {
    Box::new(P::Mistake::machine(puzzle, &[mistake]))
}

pub fn reference<P: Spec>(puzzle: P) -> Box<dyn Machine<P>> {
    puzzle.engines().swap_remove(0)
}

/// A reference's own search repeats the steps that were just compared, and with them all that
/// the lockstep skipped.
fn affords_references<P: Spec>(
    lockstep: &mut Lockstep<P>,
    case: &P::Case,
    compared: &Compared,
) -> bool {
    !compared.repeats || lockstep.cost(case).unwrap_or(0) <= BUDGETS.plain_search_cost
}

pub fn machines<P: Spec>(
    puzzle: P,
    lockstep: &mut Lockstep<P>,
    case: &P::Case,
) -> Result<Compared, Disagreement> {
    let compared = lockstep.walk(case)?;
    if compared.is_cut_short {
        return Ok(compared);
    }
    let are_asked = lockstep.len() <= REFERENCES || affords_references(lockstep, case, &compared);
    let first = if are_asked { 0 } else { REFERENCES };
    let answer = lockstep.answers(case, &compared, first..)?;
    lockstep.invariant(case, 0, Some(answer), |machine| {
        puzzle.extras().invariants.engine_invariant(machine, case)
    })?;
    // Any machine would do, since an invariant is for those that are wrong alike.
    let quickest = if lockstep.len() > REFERENCES { REFERENCES } else { 0 };
    lockstep.invariant(case, quickest, Some(answer), |machine| {
        puzzle.extras().invariants.related_cases(case, answer).take(2).try_for_each(|related| {
            match machine.answer(&related.case) {
                actual if actual == related.answer => Ok(()),
                actual => Err(Disagreement::invariant(
                    related.invariant,
                    ("by the invariant", related.answer),
                    (&format!("{}, on the changed case", machine.name()), actual),
                )),
            }
        })
    })?;
    Ok(Compared { has_every_answer: are_asked, answer: Some(answer), ..compared })
}

/// Holds one machine to the reference, on every step and on its answer. The second reference has
/// the casting vote.
pub fn rival<'a, P: Spec>(
    puzzle: P,
    rival: Box<dyn Machine<P> + 'a>,
    case: &P::Case,
) -> Result<Compared, Disagreement> {
    let second = |puzzle: P| puzzle.engines().into_iter().skip(1).take(1).collect();
    pair(Lockstep::of(puzzle, vec![reference(puzzle), rival]).with_tie_breakers(second), case)
}

fn pair<P: Spec>(mut lockstep: Lockstep<P>, case: &P::Case) -> Result<Compared, Disagreement> {
    let compared = lockstep.walk(case)?;
    let first = usize::from(!affords_references(&mut lockstep, case, &compared));
    lockstep.answers(case, &compared, first..).map(|_| compared)
}

/// What the first engine that gives an answer prints, but for one that is not to be trusted.
pub fn reference_answer<P: Spec>(puzzle: P, case: &P::Case, but: &str) -> String {
    let alone = |machine| {
        let mut lockstep = Lockstep::of(puzzle, vec![machine]);
        lockstep.first_answer(case).map(|answer| lockstep.spelled(case, answer))
    };
    puzzle
        .engines()
        .into_iter()
        .filter(|it| it.name() != but)
        .find_map(alone)
        .unwrap_or("0".to_owned())
}
