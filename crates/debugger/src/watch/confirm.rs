//! Tests what was seen by further runs, before it is told.

use anyhow::Result;

use super::copy::ProbePlan;
use super::divergence::{Divergence, Omission, Origin, Symptom, WrongState};
use super::run::WatchedRun;
use super::watcher::Watcher;

impl Watcher<'_> {
    /// A whole run from the state after `play`, if a case can start there.
    fn resumed(&mut self, watched: &WatchedRun, play: &[usize]) -> Result<Option<WatchedRun>> {
        let plan = ProbePlan { bytes: self.stage.room(), goes_on: true, ..self.observer.plan() };
        watched.plays.resumed(play).map(|case| self.stage.view(&case, &plan)).transpose()
    }

    /// A wrong state counts if the program plays on from it: in this run, or when it is started
    /// from the state before. Where that state was a guess, the second is needed.
    fn confirm_move(
        &mut self,
        watched: &WatchedRun,
        play: &[usize],
        state: &mut WrongState,
    ) -> Result<bool> {
        if state.origin != Origin::Unknown && self.observer.plays_on_from(watched, state).is_some()
        {
            return Ok(true);
        }
        let Some(again) = self.resumed(watched, &play[..play.len() - 1])? else {
            return Ok(false);
        };
        let Some(earlier) = self.observer.plays_on_from(&again, state) else {
            return Ok(false);
        };
        // The guess is right if the program gets there later from each state that it held on the way.
        let mut is_nearest =
            state.origin == Origin::Unknown && earlier.len() < again.plays.options(&[]).len();
        for play in earlier.iter().filter(move |_| is_nearest) {
            let other =
                self.resumed(&again, play)?.and_then(|it| self.observer.plays_on_from(&it, state));
            is_nearest &= other.is_none_or(|it| it.len() > earlier.len());
        }
        if is_nearest {
            state.origin = if state.shows_choice { Origin::Step } else { Origin::State };
        }
        Ok(true)
    }

    /// A missing state counts unless one seems to be missing where the answer is right too, as when
    /// the program holds its last boards in another way. Later starts on a best play are such runs.
    fn confirm_omission(&mut self, watched: &WatchedRun) -> Result<bool> {
        let (best, mut later) = (watched.plays.best_play(), Vec::new());
        for made in 1..best.len().min(3) {
            later.extend(self.resumed(watched, &best[..made])?);
        }
        let right = self.runs.iter().chain(&later).filter(|it| it.answer() == Some(it.expected));
        Ok(!right
            .filter_map(|it| self.observer.divergence(it))
            .any(|it| matches!(it.symptom, Symptom::Misses(_))))
    }

    pub(super) fn confirmed(
        &mut self,
        watched: &WatchedRun,
        divergence: Option<Divergence>,
    ) -> Result<Option<Divergence>> {
        let Some(mut divergence) = divergence else {
            return Ok(None);
        };
        let stands = match &mut divergence.symptom {
            Symptom::WrongMove(state) => self.confirm_move(watched, &divergence.play, state)?,
            Symptom::Misses(_) => self.confirm_omission(watched)?,
            _ => true,
        };
        let runs = Vec::from_iter(self.runs.iter().chain([watched]));
        if let Symptom::Misses(cause) | Symptom::Overruns(cause) = &mut divergence.symptom
            && self.observer.leaves_boards_unrestored(&runs)
        {
            *cause = Omission::Restoring;
        }
        Ok(stands.then_some(divergence))
    }
}
