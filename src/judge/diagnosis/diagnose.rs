//! Tries for a name, and then for clues and suspects.

use anyhow::Result;

use super::clues::{self, Clue};
use super::evidence::{Answered, Ask, Evidence};
use super::exact::{self, Naming};
use super::suspects::{self, Suspect};
use crate::harness::budgets::BUDGETS;
use crate::harness::oracle::{AnyPuzzle, Form};
use crate::harness::schema::input::Input;

#[derive(Default)]
pub(crate) struct Diagnosed {
    /// The form that gives every answer of the program.
    pub(crate) named: Option<Form>,
    /// Or the forms that do, if they are of several faults. Watching may tell which it is.
    pub(crate) tied: Vec<Form>,
    /// The likeliest first, each with the form that gives the program's answer on the case shown.
    pub(crate) suspects: Vec<(Suspect, Option<Form>)>,
    pub(crate) clues: Vec<Clue>,
    /// The cases that the program was seen to fail.
    pub(crate) failing: Vec<Input>,
    /// Whether the clock stopped the search for a name while a fault still matched.
    pub(crate) is_cut_short: bool,
    /// Whether it stopped the search for suspects.
    pub(crate) lacks_suspects: bool,
}

/// `is_quick` says that a run takes about a millisecond.
pub(crate) fn diagnose<'a>(
    puzzle: AnyPuzzle,
    counterexample: &Input,
    is_quick: bool,
    ask: &'a mut Ask<'a>,
) -> Result<Diagnosed> {
    let mut evidence = Evidence::new(puzzle, ask, BUDGETS.naming_first);
    evidence.ask([counterexample.clone()])?;
    let mut diagnosed = Diagnosed::default();
    if !evidence.runs.first().is_some_and(Answered::fails) {
        return Ok(diagnosed);
    }
    match exact::name(&mut evidence)? {
        Naming::Named(form, choice) => {
            diagnosed.named = Some(form);
            diagnosed.clues.extend(choice.map(|choice| Clue::of_choice(puzzle, &choice)));
        }
        unnamed => {
            diagnosed.is_cut_short = unnamed == Naming::CutShort;
            if let Naming::Tied(forms) = unnamed {
                diagnosed.tied = forms;
            }
            let allowance = BUDGETS.pointers[usize::from(!is_quick)];
            evidence.gather(allowance)?;
            evidence.meter = allowance.start();
            diagnosed.clues = clues::find(&mut evidence)?;
            let suspects = suspects::find(&evidence, &diagnosed.clues, BUDGETS.suspecting.start());
            diagnosed.lacks_suspects = suspects.is_none();
            diagnosed.suspects = suspects.unwrap_or_default();
        }
    }
    diagnosed.failing = evidence.failures().map(|run| run.case.clone()).collect();
    Ok(diagnosed)
}
