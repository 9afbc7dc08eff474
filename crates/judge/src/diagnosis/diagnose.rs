//! Tries for a name, and then for clues and suspects.

use anyhow::Result;
use twinboard_core::schema::input::Input;

use super::clues::Clue;
use super::evidence::{Answered, Ask, Evidence};
use super::exact::Naming;
use super::suspects::Suspect;
use super::{clues, exact, suspects};
use crate::budgets::STAGES;
use crate::puzzle::{AnyPuzzle, Variant};

#[derive(Default)]
pub struct Diagnosed {
    /// The variant that gives every answer of the program.
    pub named: Option<Variant>,
    /// Or the variants that do, if they are of several faults. Watching may tell which it is.
    pub tied: Vec<Variant>,
    /// The likeliest first, each with the variant that gives the program's answer on the case shown.
    pub suspects: Vec<(Suspect, Option<Variant>)>,
    pub clues: Vec<Clue>,
    /// The cases that the program was seen to fail.
    pub(crate) failing: Vec<Input>,
    /// Whether the clock stopped the search for a name while a fault still matched.
    pub is_cut_short: bool,
    /// Whether it stopped the search for suspects.
    pub(crate) lacks_suspects: bool,
}

/// `is_quick` says that a run takes about a millisecond.
pub fn diagnose<'a>(
    puzzle: AnyPuzzle,
    counterexample: &Input,
    is_quick: bool,
    ask: &'a mut Ask<'a>,
) -> Result<Diagnosed> {
    let mut evidence = Evidence::new(puzzle, ask, STAGES.naming_first);
    evidence.ask([counterexample.clone()])?;
    let mut diagnosed = Diagnosed::default();
    if !evidence.runs.first().is_some_and(Answered::fails) {
        return Ok(diagnosed);
    }
    match exact::name(&mut evidence)? {
        Naming::Named(variant, choice) => {
            diagnosed.named = Some(variant);
            diagnosed.clues.extend(choice.map(|choice| Clue::of_choice(puzzle, &choice)));
        }
        unnamed => {
            diagnosed.is_cut_short = unnamed == Naming::CutShort;
            if let Naming::Tied(variants) = unnamed {
                diagnosed.tied = variants;
            }
            let allowance = STAGES.pointers[usize::from(!is_quick)];
            evidence.gather(allowance)?;
            evidence.meter = allowance.start();
            diagnosed.clues = clues::find(&mut evidence)?;
            let suspects = suspects::find(&evidence, &diagnosed.clues, STAGES.suspecting.start());
            diagnosed.lacks_suspects = suspects.is_none();
            diagnosed.suspects = suspects.unwrap_or_default();
        }
    }
    diagnosed.failing = evidence.failures().map(|run| run.case.clone()).collect();
    Ok(diagnosed)
}
