//! What went wrong first in one watched run.

use std::ops::Range;

use twinboard_core::puzzle::picture::View;

use super::copy::ProbePlan;
use super::reader::Reader;
use super::run::WatchedRun;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Symptom {
    /// The last step of the play left a wrong state.
    WrongMove(WrongState),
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

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct WrongState {
    /// Each view that was read.
    pub(super) views: Vec<Option<View>>,
    /// The number of the one that is wrong, and what it holds.
    pub(super) view: usize,
    pub(super) seen: View,
    pub(super) origin: Origin,
    /// Whether the program showed which choice it was making, whatever state it started from.
    pub(super) shows_choice: bool,
    /// Whether `seen` is an image of what was read, in a program that turns its board.
    pub(super) is_turned: bool,
}

/// How much the program showed of where a wrong state came from. The rest of the play is a guess,
/// which serves to rank lines and is never told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The state before it, and the step that it was making.
    Step,
    /// Only the state before it.
    State,
    Unknown,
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
    /// Some branches begin where an earlier one ended.
    Restoring,
}

pub(super) struct Divergence {
    pub(super) symptom: Symptom,
    pub(super) play: Vec<usize>,
    /// The reader of what is wrong, or else of the board.
    pub(super) reader: Reader,
    /// The dumps around the step.
    pub(super) dumps: Range<usize>,
}

impl Divergence {
    /// Whether this may only show what went wrong earlier, in views that were not read.
    pub(super) fn may_come_of(&self, unread: &[usize], watched: &WatchedRun) -> bool {
        let (steps, Some(state)) = (self.play.len(), self.wrong_state()) else {
            return !unread.is_empty();
        };
        let mover = (steps - 1) % watched.ground.things.max(1);
        let cell = |view: &View| match view {
            View::Places(places) => places.get(mover).copied().flatten(),
            View::Piles(rows) => rows.iter().enumerate().find_map(|(row, piles)| {
                Some((row, piles.iter().position(|pile| pile.contains(&mover))?))
            }),
            _ => None,
        };
        // However things are piled, only the mover turns.
        if let View::Kinds(seen) = &state.seen
            && let View::Kinds(right) = &watched.plays.opening(steps)[steps].views[state.view]
            && seen.get(mover) == right.get(mover)
        {
            return false;
        }
        let explains = |&view: &usize| {
            let right = watched.plays.opening(steps).swap_remove(steps).views;
            // A mover that lands in the right cell was heading the right way.
            let lands_rightly =
                cell(&state.seen).is_some_and(|it| cell(&right[state.view]) == Some(it));
            !(lands_rightly && matches!(right[view], View::Kinds(_)))
        };
        steps > 1 && unread.iter().any(explains)
    }

    pub(super) fn wrong_state(&self) -> Option<&WrongState> {
        if let Symptom::WrongMove(state) = &self.symptom { Some(state) } else { None }
    }
}

/// The visits of one step, and whether it was right.
pub(super) type StepVisits = (Range<usize>, bool);

/// A place in a program, and a way to read it, where its states follow the rules.
pub(super) trait Observer {
    fn probe(&self) -> usize;
    fn readers(&self) -> Vec<&Reader>;
    /// The numbers of the views that a step may get wrong unseen.
    fn unread_views(&self) -> Vec<usize>;
    /// What a run must report for [`Self::divergence`].
    fn plan(&self) -> ProbePlan;
    fn divergence(&self, watched: &WatchedRun) -> Option<Divergence>;
    /// The wrong move that takes the fewest steps to reach.
    fn earliest_wrong_move(&self, watched: &WatchedRun) -> Option<Divergence>;
    /// If the program plays on from this state in a run, the plays of the right states that it held
    /// first. It does not play on from a board in the middle of a move, or from one that it only scores.
    fn plays_on_from(&self, watched: &WatchedRun, state: &WrongState) -> Option<Vec<Vec<usize>>>;
    fn steps(&self, watched: &WatchedRun) -> Vec<StepVisits>;
    /// Whether these runs show a search that does not go back to a board between its branches.
    fn leaves_boards_unrestored(&self, _runs: &[&WatchedRun]) -> bool {
        false
    }
}

/// Has some probes report the variables of some readers. The others report once, to show the end.
pub(super) fn plan_for(probes: Vec<usize>, readers: &[&Reader]) -> ProbePlan {
    let variables = readers.iter().flat_map(|reader| reader.variables()).map(str::to_owned);
    ProbePlan { firings: 1, probes, variables: variables.collect(), ..ProbePlan::default() }
}
