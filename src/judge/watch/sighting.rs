//! What went wrong first in one watched run.

use std::ops::Range;

use super::copy::ProbePlan;
use super::reader::Reader;
use super::viewing::Viewing;
use crate::harness::picture::View;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Mishap {
    /// The last step of the play left these views, of which the one with this number is wrong.
    WrongMove(Vec<View>, usize),
    /// The play leads to the last right state, or with `true` one step further.
    Crashes(bool),
    Hangs(bool),
    /// The last step of the play is never made.
    Misses(Omission),
    /// It goes on after the play, which ends the game.
    PlaysOn,
    /// The play is longer than the rules allow.
    Overruns(Omission),
    StopsEarly,
    /// The play gives the answer.
    Misreports,
}

/// What a search that goes astray is like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Omission {
    /// It stops at another depth.
    Depth,
    /// It never makes that choice.
    Choice,
    /// It makes fewer steps on some boards than on others.
    Pruning,
    /// It makes as many steps as ever, from other boards.
    Elsewhere,
}

pub(super) struct Sighting {
    pub(super) mishap: Mishap,
    pub(super) play: Vec<usize>,
    /// The reader of what is wrong, or else of the board.
    pub(super) reader: Reader,
    /// The dumps around the step.
    pub(super) dumps: Range<usize>,
    /// How many states were seen to be right before it.
    pub(super) right: usize,
}

/// The visits of one step, and whether it was right.
pub(super) type Footprint = (Range<usize>, bool);

/// A place in a program, and a way to read it, where its states follow the rules.
pub(super) trait Lookout {
    fn probe(&self) -> usize;
    fn readers(&self) -> Vec<&Reader>;
    /// What a run must report for [`Self::sighting`].
    fn plan(&self) -> ProbePlan;
    fn sighting(&self, viewing: &Viewing) -> Option<Sighting>;
    /// The wrong move that takes the fewest steps to reach.
    fn earliest_wrong_move(&self, viewing: &Viewing) -> Option<Sighting>;
    fn steps(&self, viewing: &Viewing) -> Vec<Footprint>;
}

/// Has some probes report the variables of some readers. The others report once, to show the end.
pub(super) fn plan_for(probes: Vec<usize>, readers: &[&Reader]) -> ProbePlan {
    let variables = readers.iter().flat_map(|reader| reader.variables()).map(str::to_owned);
    ProbePlan { firings: 1, probes, variables: variables.collect(), ..ProbePlan::default() }
}
