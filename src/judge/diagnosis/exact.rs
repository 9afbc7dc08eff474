//! Names a program's mistake, or declines to.
//!
//! Every form of every fault starts as a suspect, and one answer that differs from the program's
//! clears it, unless the form leaves that answer to chance. A name is given only if all the suspects left share it, after the program has
//! matched on the suite, on fresh cases, on fresh cases where the suspect is wrong, and on
//! cases that set suspects apart.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Evidence, Named, SEED};
use crate::harness::{Complete, Range, Shape, parallel, suite};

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

struct Suspect<P: Complete> {
    fault: usize,
    form: P::Model,
    witnesses: usize,
}

struct Inquiry<'e, 'a, P: Complete> {
    evidence: &'e mut Evidence<'a, P>,
    suspects: Vec<Suspect<P>>,
}

/// The fault that gives every answer of the program, and the one direction that it lies in, if any.
pub(super) fn name<P: Complete>(
    evidence: &mut Evidence<P>,
) -> Result<Option<(Named<P>, Option<String>)>> {
    let (puzzle, mut faults) = (evidence.puzzle, evidence.puzzle.faults());
    let Some(counterexample) = evidence.runs.first().map(|run| run.case.clone()) else {
        return Ok(None);
    };
    let forms = faults.iter().enumerate().flat_map(|(fault, entry)| {
        entry.forms.iter().map(move |&form| Suspect { fault, form, witnesses: 0 })
    });
    let mut inquiry = Inquiry { evidence, suspects: forms.collect() };
    let generate = |index: u64| puzzle.generate_at(SEED, index, Range::Statement, Shape::default());
    let affordable = |case: &P::Case| !puzzle.is_costly(case);

    // A large counterexample waits until few suspects are left to be run on it.
    let is_small = |case: &P::Case| P::size(case).side <= SMALL_SIDE;
    let (small, large): (Vec<_>, Vec<_>) =
        smallest_first::<P>(suite::cases(puzzle).into_iter().filter(affordable))
            .partition(is_small);
    inquiry.hear(0..usize::from(is_small(&counterexample)));
    // These get three times as long, since a JVM can take half a second to start for each.
    let deadline = inquiry.evidence.deadline;
    inquiry.evidence.deadline += 2 * deadline.saturating_duration_since(Instant::now());
    inquiry.question(small, Duration::MAX)?;
    // A name rests on all of those, and on some of each later round.
    if !inquiry.evidence.has_time() {
        return Ok(None);
    }
    inquiry.evidence.deadline = deadline.max(Instant::now() + 4 * PATIENCE);
    inquiry.hear(0..usize::from(!is_small(&counterexample) && affordable(&counterexample)));
    // The largest come early, since a mistake about sizes shows only there.
    inquiry.question(large.last().cloned().into_iter().chain(large), PATIENCE)?;
    if !inquiry.suspects.is_empty() {
        let fresh = parallel::map(FRESH_CASES, generate);
        inquiry.question(smallest_first::<P>(fresh.into_iter().filter(affordable)), PATIENCE)?;
    }
    let sifting = Instant::now();
    for batch in 0..BATCHES {
        let witnesses =
            if sifting.elapsed() < PATIENCE { WITNESSES_SOUGHT } else { WITNESSES_NEEDED };
        if inquiry.is_settled(witnesses) || !inquiry.evidence.has_time() {
            break;
        }
        let (first, suspects, deadline) =
            (FRESH_CASES + batch * BATCH, &inquiry.suspects, inquiry.evidence.deadline);
        let telling = parallel::map(BATCH, |index| {
            let case = (Instant::now() < deadline).then(|| generate(first + index));
            case.filter(|case| affordable(case) && is_telling(puzzle, suspects, case))
        });
        inquiry.question(
            smallest_first::<P>(telling.into_iter().flatten()).take(WITNESSES_SOUGHT),
            PATIENCE,
        )?;
    }
    // Where generation finds too few witnesses of a rare fault, images of the known ones are more.
    if inquiry.suspects.iter().any(|suspect| suspect.witnesses < WITNESSES_NEEDED) {
        let mut telling = inquiry.evidence.neighbours(BATCH as usize);
        telling.retain(|case| {
            inquiry.evidence.has_time() && is_telling(puzzle, &inquiry.suspects, case)
        });
        inquiry.question(telling.into_iter().take(WITNESSES_SOUGHT), PATIENCE)?;
    }
    if !inquiry.is_settled(WITNESSES_NEEDED) {
        return Ok(None);
    }
    let mut directions = inquiry.suspects.iter().map(|suspect| P::only_direction(suspect.form));
    let direction = directions
        .next()
        .flatten()
        .filter(|first| directions.all(|other| other.as_ref() == Some(first)));
    if !affordable(&counterexample) {
        inquiry.suspects.truncate(1);
        inquiry.hear(0..1);
    }
    Ok(inquiry
        .suspects
        .first()
        .map(|first| ((faults.swap_remove(first.fault), first.form), direction)))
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
    let Some(predicted) = puzzle.predict(case, &[suspects[0].form]) else {
        return false;
    };
    let mut rivals = suspects.iter().filter(|other| other.fault != suspects[0].fault).peekable();
    match rivals.peek() {
        Some(_) => rivals
            .any(|rival| puzzle.predict(case, &[rival.form]).is_some_and(|own| own != predicted)),
        None => predicted != puzzle.solve(case),
    }
}

impl<P: Complete> Inquiry<'_, '_, P> {
    fn is_settled(&self, witnesses: usize) -> bool {
        self.suspects.first().is_none_or(|first| {
            first.witnesses >= witnesses
                && self.suspects.iter().all(|other| other.fault == first.fault)
        })
    }

    /// Asks in small groups, and stops as soon as no suspect is left, or no patience or time.
    fn question(
        &mut self,
        cases: impl IntoIterator<Item = P::Case>,
        patience: Duration,
    ) -> Result<()> {
        let (mut cases, started) = (cases.into_iter().peekable(), Instant::now());
        while !self.suspects.is_empty()
            && started.elapsed() < patience
            && self.evidence.has_time()
            && cases.peek().is_some()
        {
            let runs = self.evidence.ask(cases.by_ref().take(8))?;
            self.hear(runs);
        }
        Ok(())
    }

    /// Clears the suspects that answer any of these runs otherwise, or that there is no time to ask.
    fn hear(&mut self, runs: std::ops::Range<usize>) {
        let (puzzle, grace) = (self.evidence.puzzle, self.evidence.deadline + PATIENCE);
        for run in &self.evidence.runs[runs] {
            self.suspects.retain_mut(|suspect| {
                Instant::now() < grace
                    && puzzle.predict(&run.case, &[suspect.form]).is_none_or(|predicted| {
                        suspect.witnesses += usize::from(run.fails());
                        run.actual == Some(predicted)
                    })
            });
            if Instant::now() >= grace {
                self.suspects.clear();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Reply;
    use super::*;
    use crate::harness::{Answer, Faults, Problem};
    use crate::puzzles::{game2048, stack_game};

    fn name_for<P: Complete>(
        puzzle: P,
        program: impl Fn(&P::Case) -> Answer,
    ) -> Option<&'static str> {
        let failing = suite::cases(puzzle)
            .into_iter()
            .find(|case| program(case) != puzzle.solve(case))
            .unwrap();
        let mut ask =
            |cases: &[P::Case]| Ok(cases.iter().map(|case| Reply::Number(program(case))).collect());
        let diagnosed = super::super::diagnose(puzzle, &failing, true, &mut ask).unwrap();
        diagnosed.named.map(|(fault, _)| fault.name)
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
    fn naming_ends_without_a_name_when_time_runs_out_in_the_suite() {
        let puzzle = game2048::Rules::EASY;
        let fault = puzzle.faults()[0].usual_form();
        let mut ask = |cases: &[_]| {
            Ok(cases.iter().map(|case| Reply::Number(puzzle.solve_wrongly(case, fault))).collect())
        };
        let mut evidence = Evidence::new(puzzle, &mut ask, Duration::from_secs(600));
        let is_wrong = |case: &_| puzzle.solve_wrongly(case, fault) != puzzle.solve(case);
        evidence.ask(suite::cases(puzzle).into_iter().filter(is_wrong).take(8)).unwrap();
        evidence.deadline = Instant::now();
        assert!(name(&mut evidence).unwrap().is_none());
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
