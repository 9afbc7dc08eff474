//! Names a program's mistake, or declines to.
//!
//! Every form of every fault starts as a suspect, and one answer that differs from the program's
//! clears it. A name is given only if all the suspects left share it, after the program has
//! matched on the suite, on fresh cases, on fresh cases where the suspect is wrong, and on
//! cases that set suspects apart.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::ensure_not_interrupted;
use crate::harness::{Answer, Complete, Fault, Range, Shape, rng_at};
use crate::harness::{parallel, suite};

const SEED: u64 = 17_837;
/// Every suite case up to this side is asked. Each later round of questions, smallest first,
/// stops after `PATIENCE`, because a slow program takes a second on one large board.
const SMALL_SIDE: usize = 5;
const PATIENCE: Duration = Duration::from_millis(700);
const FRESH_CASES: u64 = 100;
/// How many wrong answers, the counterexample's among them, the program must share with a
/// suspect, and how many are sought.
const WITNESSES_NEEDED: usize = 4;
const WITNESSES_SOUGHT: usize = 24;
/// Generated cases are sifted for witnesses in batches, up to a limit.
const BATCH: u64 = 250;
const BATCHES: u64 = 8;

/// A fault, and the form of it that the program matches.
pub(super) type Named<P> =
    (Fault<<P as crate::harness::Faults>::Model>, <P as crate::harness::Faults>::Model);

struct Suspect<P: Complete> {
    fault: usize,
    form: P::Model,
    witnesses: usize,
}

struct Inquiry<P: Complete, Ask> {
    puzzle: P,
    suspects: Vec<Suspect<P>>,
    asked: HashSet<P::Case>,
    ask: Ask,
}

/// `ask` gives the program's answers to some cases, or `None` where it gives no number.
pub(super) fn diagnose<P: Complete>(
    puzzle: P,
    counterexample: &P::Case,
    ask: impl FnMut(&[P::Case]) -> Result<Vec<Option<Answer>>>,
) -> Result<Option<Named<P>>> {
    let mut faults = puzzle.faults();
    let forms = faults.iter().enumerate().flat_map(|(fault, entry)| {
        entry.forms.iter().map(move |&form| Suspect { fault, form, witnesses: 0 })
    });
    let mut inquiry = Inquiry { puzzle, suspects: forms.collect(), asked: HashSet::new(), ask };
    let generate =
        |index: u64| puzzle.generate(&mut rng_at(SEED, index), Range::Statement, Shape::default());
    let affordable = |case: &P::Case| !puzzle.is_costly(case);

    // A costly counterexample waits until few suspects are left to be run on it.
    let (small, large): (Vec<_>, Vec<_>) =
        suite::cases(puzzle).into_iter().partition(|case| P::size(case).side <= SMALL_SIDE);
    inquiry.question(
        [counterexample.clone()].into_iter().chain(small).filter(affordable),
        Duration::MAX,
    )?;
    inquiry.question([counterexample.clone()], Duration::MAX)?;
    inquiry.question(large.into_iter().filter(affordable), PATIENCE)?;
    inquiry.question(
        smallest_first::<P>((0..FRESH_CASES).map(generate).filter(affordable)),
        PATIENCE,
    )?;
    let sifting = Instant::now();
    for batch in 0..BATCHES {
        if inquiry.is_settled(if sifting.elapsed() < PATIENCE {
            WITNESSES_SOUGHT
        } else {
            WITNESSES_NEEDED
        }) {
            break;
        }
        let first = FRESH_CASES + batch * BATCH;
        let telling = parallel::map(BATCH, |index| {
            Some(generate(first + index))
                .filter(|case| affordable(case) && is_telling(puzzle, &inquiry.suspects, case))
        });
        inquiry.question(
            smallest_first::<P>(telling.into_iter().flatten()).take(WITNESSES_SOUGHT),
            PATIENCE,
        )?;
    }
    // Where generation finds too few witnesses of a rare fault, edits of the counterexample may.
    if inquiry.suspects.iter().any(|suspect| suspect.witnesses < WITNESSES_NEEDED) {
        let edits = puzzle.passes().into_iter().filter(|pass| !pass.is_search);
        let legal = edits
            .flat_map(|pass| (pass.propose)(counterexample.clone()))
            .filter(|case| P::breach(case, Range::Statement).is_none());
        let telling = legal
            .take(BATCH as usize)
            .filter(|case| affordable(case) && is_telling(puzzle, &inquiry.suspects, case));
        inquiry.question(telling.take(WITNESSES_SOUGHT).collect::<Vec<_>>(), PATIENCE)?;
    }

    Ok(match &inquiry.suspects[..] {
        [first, others @ ..]
            if first.witnesses >= WITNESSES_NEEDED
                && others.iter().all(|other| other.fault == first.fault) =>
        {
            Some((faults.swap_remove(first.fault), first.form))
        }
        _ => None,
    })
}

fn smallest_first<P: Complete>(
    cases: impl Iterator<Item = P::Case>,
) -> impl Iterator<Item = P::Case> {
    let mut cases: Vec<P::Case> = cases.collect();
    cases.sort_by_key(P::size);
    cases.into_iter()
}

/// While suspects of several faults are left, a telling case sets them apart; after that, it
/// is one where the suspect is wrong.
fn is_telling<P: Complete>(puzzle: P, suspects: &[Suspect<P>], case: &P::Case) -> bool {
    let predicted = puzzle.solve_wrongly(case, suspects[0].form);
    let mut rivals = suspects.iter().filter(|other| other.fault != suspects[0].fault).peekable();
    match rivals.peek() {
        Some(_) => rivals.any(|rival| puzzle.solve_wrongly(case, rival.form) != predicted),
        None => predicted != puzzle.solve(case),
    }
}

impl<P: Complete, Ask: FnMut(&[P::Case]) -> Result<Vec<Option<Answer>>>> Inquiry<P, Ask> {
    fn is_settled(&self, witnesses: usize) -> bool {
        self.suspects.first().is_none_or(|first| {
            first.witnesses >= witnesses
                && self.suspects.iter().all(|other| other.fault == first.fault)
        })
    }

    /// Asks in small groups, and stops as soon as no suspect is left or patience runs out.
    fn question(
        &mut self,
        cases: impl IntoIterator<Item = P::Case>,
        patience: Duration,
    ) -> Result<()> {
        let (mut cases, started) = (cases.into_iter(), Instant::now());
        while !self.suspects.is_empty() && started.elapsed() < patience {
            ensure_not_interrupted()?;
            let group: Vec<P::Case> =
                cases.by_ref().filter(|case| self.asked.insert(case.clone())).take(8).collect();
            if group.is_empty() {
                break;
            }
            for (case, answer) in group.iter().zip((self.ask)(&group)?) {
                let is_wrong = answer != Some(self.puzzle.solve(case));
                self.suspects.retain_mut(|suspect| {
                    suspect.witnesses += usize::from(is_wrong);
                    answer == Some(self.puzzle.solve_wrongly(case, suspect.form))
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Faults, Problem};
    use crate::puzzles::{game2048, stack_game};

    fn name_for<P: Complete>(
        puzzle: P,
        program: impl Fn(&P::Case) -> Answer,
    ) -> Option<&'static str> {
        let failing = suite::cases(puzzle)
            .into_iter()
            .find(|case| program(case) != puzzle.solve(case))
            .unwrap();
        let named = diagnose(puzzle, &failing, |cases| {
            Ok(cases.iter().map(|case| Some(program(case))).collect())
        });
        named.unwrap().map(|(fault, _)| fault.name)
    }

    fn every_fault_is_named<P: Complete>(puzzle: P) {
        for fault in puzzle.faults() {
            assert_eq!(
                name_for(puzzle, |case| puzzle.solve_wrongly(case, fault.usual_form())),
                Some(fault.name)
            );
        }
    }

    #[test]
    fn names_every_2048_fault() {
        every_fault_is_named(game2048::Rules::EASY);
    }

    #[test]
    fn names_every_stack_game_fault() {
        every_fault_is_named(stack_game::Rules::EVERY_PIECE);
    }

    #[test]
    fn a_mistake_that_only_resembles_a_fault_gets_no_name() {
        let puzzle = stack_game::Rules::EVERY_PIECE;
        let stops_at_998 =
            |game: &_| Some(puzzle.solve(game)).filter(|&turn| turn <= 998).unwrap_or(-1);
        assert_eq!(name_for(puzzle, stops_at_998), None);
        let fault = puzzle
            .faults()
            .into_iter()
            .find(|fault| fault.name == "riders-turn-too")
            .unwrap()
            .usual_form();
        let only_when_small = |game: &stack_game::Game| {
            if game.side() < 12 { puzzle.solve_wrongly(game, fault) } else { puzzle.solve(game) }
        };
        assert_eq!(name_for(puzzle, only_when_small), None);
    }
}
