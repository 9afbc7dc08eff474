//! Names a program's mistake, or declines to.
//!
//! Every form of every fault starts as a contender, and one answer that differs from the program's
//! clears it, unless the form leaves that answer to chance. A name is given only if all that are
//! left share it, after the program has matched on the suite, on fresh cases, on fresh cases where
//! the contender is wrong, and on cases that set contenders apart.

use anyhow::Result;

use super::evidence::{ANY, Evidence, SEED};
use crate::harness::budgets::{Allowance, BUDGETS};
use crate::harness::oracle::{AnyPuzzle, Form};
use crate::harness::parallel;
use crate::harness::schema::input::Input;

const FRESH_CASES: u64 = 100;
/// How many wrong answers, the counterexample's among them, the program must share with a
/// contender, and how many are sought.
const WITNESSES_NEEDED: usize = 4;
const WITNESSES_SOUGHT: usize = 24;
/// Generated cases are sifted for witnesses in batches, up to a limit.
const BATCH: u64 = 250;
const BATCHES: u64 = 8;

#[derive(PartialEq)]
pub(super) enum Naming {
    /// With the one choice that the mistake lies in, if any.
    Named(Form, Option<String>),
    /// Forms of several faults give every answer, and no case tells them apart.
    Tied(Vec<Form>),
    NoMatch,
    /// The clock stopped it while a fault still matched.
    CutShort,
}

struct Contender {
    form: Form,
    witnesses: usize,
}

struct Inquiry<'e, 'a> {
    evidence: &'e mut Evidence<'a>,
    contenders: Vec<Contender>,
}

/// The form that gives every answer of the program. The evidence holds its first.
pub(super) fn name(evidence: &mut Evidence) -> Result<Naming> {
    let (puzzle, counterexample) = (evidence.puzzle, evidence.runs[0].case.clone());
    let contenders = puzzle.forms().map(|form| Contender { form, witnesses: 0 }).collect();
    let mut inquiry = Inquiry { evidence, contenders };
    let (generate, round) = (|index| puzzle.generate_at(SEED, index, ANY), BUDGETS.naming_round);
    let affordable = |case: &Input| !puzzle.is_costly(case);

    // A name rests on all of the suite's smaller cases, and on some of each later round. A large
    // counterexample waits until few contenders are left to be run on it.
    let suite = smallest_first(puzzle.suite_cases().into_iter().filter(affordable));
    let middle = suite.get(suite.len() / 2).map_or(0, |case| case.size().side);
    let is_small = |case: &Input| case.size().side <= middle;
    let (small, large): (Vec<_>, Vec<_>) = suite.into_iter().partition(is_small);
    inquiry.hear(0..usize::from(is_small(&counterexample)));
    inquiry.question(small, BUDGETS.naming_first)?;
    if !inquiry.contenders.is_empty() && !inquiry.evidence.has_room() {
        return Ok(Naming::CutShort);
    }
    inquiry.evidence.meter = BUDGETS.naming_later.start();
    inquiry.hear(0..usize::from(!is_small(&counterexample) && affordable(&counterexample)));
    // The largest come early, since a mistake about sizes shows only there.
    inquiry.question(large.last().cloned().into_iter().chain(large), round)?;
    if !inquiry.contenders.is_empty() {
        let fresh = parallel::map(FRESH_CASES, generate);
        inquiry.question(smallest_first(fresh.into_iter().filter(affordable)), round)?;
    }
    let sifting = round.start();
    for batch in 0..BATCHES {
        let witnesses = if sifting.is_late() { WITNESSES_NEEDED } else { WITNESSES_SOUGHT };
        if inquiry.is_settled(witnesses) || !inquiry.evidence.has_room() {
            break;
        }
        let (first, contenders, meter) =
            (FRESH_CASES + batch * BATCH, &inquiry.contenders, inquiry.evidence.meter);
        let telling = parallel::map(BATCH, |index| {
            let case = (!meter.is_late()).then(|| generate(first + index));
            case.filter(|case| affordable(case) && is_telling(puzzle, contenders, case))
        });
        let telling = smallest_first(telling.into_iter().flatten());
        inquiry.question(telling.into_iter().take(WITNESSES_SOUGHT), round)?;
    }
    // Where generation finds too few witnesses of a rare fault, images of the known ones are more.
    if inquiry.contenders.iter().any(|contender| contender.witnesses < WITNESSES_NEEDED) {
        let mut telling = inquiry.evidence.neighbours(BATCH as usize);
        telling.retain(|case| {
            inquiry.evidence.has_room() && is_telling(puzzle, &inquiry.contenders, case)
        });
        inquiry.question(telling.into_iter().take(WITNESSES_SOUGHT), round)?;
    }
    if !inquiry.is_settled(WITNESSES_NEEDED) {
        let is_shown =
            affordable(&counterexample) && inquiry.contenders[0].witnesses >= WITNESSES_NEEDED;
        return Ok(match () {
            () if !inquiry.evidence.has_room() => Naming::CutShort,
            () if is_shown => Naming::Tied(inquiry.contenders.iter().map(|it| it.form).collect()),
            () => Naming::NoMatch,
        });
    }
    let mut choices = inquiry.contenders.iter().map(|contender| puzzle.only_choice(contender.form));
    let choice =
        choices.next().flatten().filter(|first| choices.all(|other| other.as_ref() == Some(first)));
    if !affordable(&counterexample) {
        inquiry.contenders.truncate(1);
        inquiry.hear(0..1);
    }
    Ok(inquiry
        .contenders
        .first()
        .map_or(Naming::NoMatch, |first| Naming::Named(first.form, choice)))
}

fn smallest_first(cases: impl Iterator<Item = Input>) -> Vec<Input> {
    let mut cases: Vec<Input> = cases.collect();
    cases.sort_by_cached_key(Input::size);
    cases
}

/// While contenders of several faults are left, a telling case sets them apart; after that, it
/// is one where the contender is wrong.
fn is_telling(puzzle: AnyPuzzle, contenders: &[Contender], case: &Input) -> bool {
    let first = contenders[0].form;
    let Some(predicted) = puzzle.predict(case, &[first]) else {
        return false;
    };
    let mut rivals = contenders.iter().filter(|other| other.form.fault != first.fault).peekable();
    match rivals.peek() {
        Some(_) => rivals
            .any(|rival| puzzle.predict(case, &[rival.form]).is_some_and(|own| own != predicted)),
        None => predicted != puzzle.solve(case),
    }
}

impl Inquiry<'_, '_> {
    fn is_settled(&self, witnesses: usize) -> bool {
        self.contenders.first().is_none_or(|first| {
            first.witnesses >= witnesses
                && self.contenders.iter().all(|other| other.form.fault == first.form.fault)
        })
    }

    /// Asks in small groups, and stops as soon as no contender is left, or no allowance.
    fn question(
        &mut self,
        cases: impl IntoIterator<Item = Input>,
        allowance: Allowance,
    ) -> Result<()> {
        let (mut cases, mut meter) = (cases.into_iter().peekable(), allowance.start());
        while !self.contenders.is_empty()
            && meter.has_room()
            && self.evidence.has_room()
            && cases.peek().is_some()
        {
            let runs = self.evidence.ask(cases.by_ref().take(8))?;
            meter.spend(runs.len() as u64);
            self.hear(runs);
        }
        Ok(())
    }

    /// Clears the contenders that answer any of these runs otherwise, or that there is no time to ask.
    fn hear(&mut self, runs: std::ops::Range<usize>) {
        let (puzzle, meter, grace) =
            (self.evidence.puzzle, self.evidence.meter, BUDGETS.naming_round.start());
        for run in &self.evidence.runs[runs] {
            self.contenders.retain_mut(|contender| {
                !(meter.is_late() && grace.is_late())
                    && puzzle.predict(&run.case, &[contender.form]).is_none_or(|predicted| {
                        contender.witnesses += usize::from(run.fails());
                        run.actual == Some(predicted)
                    })
            });
        }
        if meter.is_late() && grace.is_late() {
            self.contenders.clear();
        }
    }
}
