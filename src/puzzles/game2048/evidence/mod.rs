//! Why the 2048 engines can be believed: laws, proofs and the suite.

pub(super) mod fuzz;
pub(super) mod laws;
#[cfg(feature = "cli")]
mod prove;
pub(crate) mod situations;
#[cfg(feature = "cli")]
mod slips;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod ways;

use super::generate::slides::Slides;
use super::teach::Model;
use super::{Array, Engine, Rules};
use crate::harness::{Disagreement, Faults, Lockstep, Problem};

/// Compares the boards along one sequence of moves, of any length, and checks each slide's laws.
pub(crate) fn follow(slides: &Slides, fault: Option<Model>) -> Result<(), Disagreement> {
    let (rules, mut board) = (Rules::EASY, slides.board().clone());
    let mut machines = rules.engines();
    if let Some(fault) = fault {
        machines.splice(1.., [rules.planted(fault)]);
    }
    let mut lockstep = Lockstep::of(rules, machines);
    lockstep.follow(&board, slides.moves())?;
    slides.moves().iter().try_for_each(|&direction| {
        lockstep.law(0, 0, |machine| laws::symmetry(machine, &board, direction))?;
        board = Array.slide(&board, direction);
        Ok(())
    })
}
