//! Tests what was seen by further runs, before it is told.

use anyhow::Result;

use super::copy::ProbePlan;
use super::sighting::{Mishap, Origin, Sighting, WrongState};
use super::viewing::Viewing;
use super::watcher::Watcher;

impl Watcher<'_> {
    /// A whole run from the state after `play`, if a case can start there.
    fn resumed(&mut self, viewing: &Viewing, play: &[usize]) -> Result<Option<Viewing>> {
        let plan = ProbePlan { bytes: self.stage.room(), goes_on: true, ..self.lookout.plan() };
        viewing.tour.resumed(play).map(|case| self.stage.view(&case, &plan)).transpose()
    }

    /// A wrong state counts if the program plays on from it: in this run, or when it is started
    /// from the state before. Where that state was a guess, the second is needed.
    fn confirm_move(
        &mut self,
        viewing: &Viewing,
        play: &[usize],
        state: &mut WrongState,
    ) -> Result<bool> {
        if state.origin != Origin::Unknown && self.lookout.plays_on_from(viewing, state).is_some() {
            return Ok(true);
        }
        let Some(again) = self.resumed(viewing, &play[..play.len() - 1])? else {
            return Ok(false);
        };
        let Some(earlier) = self.lookout.plays_on_from(&again, state) else {
            return Ok(false);
        };
        // The guess is right if the program gets there later from each state that it held on the way.
        let mut is_nearest =
            state.origin == Origin::Unknown && earlier.len() < again.tour.options(&[]).len();
        for play in earlier.iter().filter(move |_| is_nearest) {
            let other =
                self.resumed(&again, play)?.and_then(|it| self.lookout.plays_on_from(&it, state));
            is_nearest &= other.is_none_or(|it| it.len() > earlier.len());
        }
        if is_nearest {
            state.origin = if state.shows_choice { Origin::Step } else { Origin::State };
        }
        Ok(true)
    }

    /// A missing state counts unless one seems to be missing where the answer is right too, as when
    /// the program holds its last boards in another way. Later starts on a best play are such runs.
    fn confirm_omission(&mut self, viewing: &Viewing) -> Result<bool> {
        let (best, mut later) = (viewing.tour.best_play(), Vec::new());
        for made in 1..best.len().min(3) {
            later.extend(self.resumed(viewing, &best[..made])?);
        }
        let right = self.runs.iter().chain(&later).filter(|it| it.answer() == Some(it.expected));
        Ok(!right
            .filter_map(|it| self.lookout.sighting(it))
            .any(|it| matches!(it.mishap, Mishap::Misses(_))))
    }

    pub(super) fn confirmed(
        &mut self,
        viewing: &Viewing,
        sighting: Option<Sighting>,
    ) -> Result<Option<Sighting>> {
        let Some(mut sighting) = sighting else {
            return Ok(None);
        };
        let stands = match &mut sighting.mishap {
            Mishap::WrongMove(state) => self.confirm_move(viewing, &sighting.play, state)?,
            Mishap::Misses(_) => self.confirm_omission(viewing)?,
            _ => true,
        };
        Ok(stands.then_some(sighting))
    }
}
