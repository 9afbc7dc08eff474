//! Names a program's mistake, or declines to.
//!
//! Every variant of every fault starts as a contender, and one answer that differs from the program's
//! clears it, unless the variant leaves that answer to chance. A name is given only if all that are
//! left share it, after the program has matched on the suite, on fresh cases, on fresh cases where
//! the contender is wrong, and on cases that set contenders apart.

use anyhow::Result;
use twinboard_core::budgets::Allowance;
use twinboard_core::parallel;
use twinboard_core::schema::input::Input;

use super::evidence::{ANY, Evidence, SEED};
use crate::budgets::STAGES;
use crate::puzzle::{AnyPuzzle, Variant};

const FRESH_CASES: u64 = 100;
/// How many wrong answers, the counterexample's among them, the program must share with a
/// contender, and how many are sought.
const WITNESSES_NEEDED: usize = 4;
const WITNESSES_SOUGHT: usize = 24;
/// Generated cases are sifted for witnesses in batches, up to a limit.
const BATCH: u64 = 250;
const BATCHES: u64 = 8;

#[derive(PartialEq)]
pub enum Naming {
    /// With the one choice that the mistake lies in, if any.
    Named(Variant, Option<String>),
    /// Forms of several faults give every answer, and no case tells them apart.
    Tied(Vec<Variant>),
    NoMatch,
    /// The clock stopped it while a fault still matched.
    CutShort,
}

struct Contender {
    variant: Variant,
    witnesses: usize,
}

struct Elimination<'e, 'a> {
    evidence: &'e mut Evidence<'a>,
    contenders: Vec<Contender>,
}

/// The variant that gives every answer of the program. The evidence holds its first.
pub fn name(evidence: &mut Evidence) -> Result<Naming> {
    let (puzzle, counterexample) = (evidence.puzzle, evidence.runs[0].case.clone());
    let contenders = puzzle.variants().map(|variant| Contender { variant, witnesses: 0 }).collect();
    let mut elimination = Elimination { evidence, contenders };
    let (generate, round) = (|index| puzzle.generate_at(SEED, index, ANY), STAGES.naming_round);
    let affordable = |case: &Input| !puzzle.is_costly(case);

    // A name rests on all of the suite's smaller cases, and on some of each later round. A large
    // counterexample waits until few contenders are left to be run on it.
    let suite = smallest_first(puzzle.suite_cases().into_iter().filter(affordable));
    let middle = suite.get(suite.len() / 2).map_or(0, |case| case.size().side);
    let is_small = |case: &Input| case.size().side <= middle;
    let (small, large): (Vec<_>, Vec<_>) = suite.into_iter().partition(is_small);
    elimination.hear(0..usize::from(is_small(&counterexample)));
    elimination.question(small, STAGES.naming_first)?;
    if !elimination.contenders.is_empty() && !elimination.evidence.has_room() {
        return Ok(Naming::CutShort);
    }
    elimination.evidence.meter = STAGES.naming_later.start();
    elimination.hear(0..usize::from(!is_small(&counterexample) && affordable(&counterexample)));
    // The largest come early, since a mistake about sizes shows only there.
    elimination.question(large.last().cloned().into_iter().chain(large), round)?;
    if !elimination.contenders.is_empty() {
        let fresh = parallel::map(FRESH_CASES, generate);
        elimination.question(smallest_first(fresh.into_iter().filter(affordable)), round)?;
    }
    let sifting = round.start();
    for batch in 0..BATCHES {
        let witnesses = if sifting.is_late() { WITNESSES_NEEDED } else { WITNESSES_SOUGHT };
        if elimination.is_settled(witnesses) || !elimination.evidence.has_room() {
            break;
        }
        let (first, contenders, meter) =
            (FRESH_CASES + batch * BATCH, &elimination.contenders, elimination.evidence.meter);
        let telling = parallel::map(BATCH, |index| {
            let case = (!meter.is_late()).then(|| generate(first + index));
            case.filter(|case| affordable(case) && is_telling(puzzle, contenders, case))
        });
        let telling = smallest_first(telling.into_iter().flatten());
        elimination.question(telling.into_iter().take(WITNESSES_SOUGHT), round)?;
    }
    // Where generation finds too few witnesses of a rare fault, images of the known ones are more.
    if elimination.contenders.iter().any(|contender| contender.witnesses < WITNESSES_NEEDED) {
        let mut telling = elimination.evidence.neighbours(BATCH as usize);
        telling.retain(|case| {
            elimination.evidence.has_room() && is_telling(puzzle, &elimination.contenders, case)
        });
        elimination.question(telling.into_iter().take(WITNESSES_SOUGHT), round)?;
    }
    if !elimination.is_settled(WITNESSES_NEEDED) {
        let is_shown =
            affordable(&counterexample) && elimination.contenders[0].witnesses >= WITNESSES_NEEDED;
        return Ok(match () {
            () if !elimination.evidence.has_room() => Naming::CutShort,
            () if is_shown => {
                Naming::Tied(elimination.contenders.iter().map(|it| it.variant).collect())
            }
            () => Naming::NoMatch,
        });
    }
    let mut choices =
        elimination.contenders.iter().map(|contender| puzzle.only_choice(contender.variant));
    let choice =
        choices.next().flatten().filter(|first| choices.all(|other| other.as_ref() == Some(first)));
    if !affordable(&counterexample) {
        elimination.contenders.truncate(1);
        elimination.hear(0..1);
    }
    Ok(elimination
        .contenders
        .first()
        .map_or(Naming::NoMatch, |first| Naming::Named(first.variant, choice)))
}

fn smallest_first(cases: impl Iterator<Item = Input>) -> Vec<Input> {
    let mut cases: Vec<Input> = cases.collect();
    cases.sort_by_cached_key(Input::size);
    cases
}

/// While contenders of several faults are left, a telling case sets them apart; after that, it
/// is one where the contender is wrong.
fn is_telling(puzzle: AnyPuzzle, contenders: &[Contender], case: &Input) -> bool {
    let first = contenders[0].variant;
    let Some(predicted) = puzzle.predict(case, &[first]) else {
        return false;
    };
    let mut rivals =
        contenders.iter().filter(|other| other.variant.fault != first.fault).peekable();
    match rivals.peek() {
        Some(_) => rivals.any(|rival| {
            puzzle.predict(case, &[rival.variant]).is_some_and(|own| own != predicted)
        }),
        None => predicted != puzzle.solve(case),
    }
}

impl Elimination<'_, '_> {
    fn is_settled(&self, witnesses: usize) -> bool {
        self.contenders.first().is_none_or(|first| {
            first.witnesses >= witnesses
                && self.contenders.iter().all(|other| other.variant.fault == first.variant.fault)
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
            (self.evidence.puzzle, self.evidence.meter, STAGES.naming_round.start());
        for run in &self.evidence.runs[runs] {
            self.contenders.retain_mut(|contender| {
                !(meter.is_late() && grace.is_late())
                    && puzzle.predict(&run.case, &[contender.variant]).is_none_or(|predicted| {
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
