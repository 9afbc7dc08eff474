//! One run of a game that has no choices, as each reader reads it.

use twinboard_core::puzzle::picture::View;
use twinboard_judge::puzzle::plays::Stop;

use super::alignment::{Alignment, next_change};
use super::reader::{Reader, Timeline};
use super::run::WatchedRun;

/// A run, with what each reader reads in it.
pub(super) struct Reading<'a> {
    pub(super) watched: &'a WatchedRun,
    pub(super) stops: Vec<Stop>,
    pub(super) timelines: Vec<Timeline<Option<View>>>,
}

impl<'a> Reading<'a> {
    pub(super) fn of(watched: &'a WatchedRun, readers: &[(usize, Reader)]) -> Self {
        let timelines = readers.iter().map(|(_, reader)| reader.timeline(watched)).collect();
        Self { watched, stops: watched.plays.opening(usize::MAX), timelines }
    }

    pub(super) fn alignment(
        &self,
        probe: usize,
        reader: usize,
        view: usize,
        is_exact: bool,
    ) -> Alignment {
        Alignment::of(
            &self.stops,
            view,
            &self.timelines[reader],
            self.watched.trace.firings(probe),
            is_exact,
        )
    }

    /// Whether a second reader is right after `made` steps of an alignment. Steps that the first
    /// reader cannot see may be made or not, unless visits count them.
    pub(super) fn agrees(
        &self,
        alignment: &Alignment,
        made: usize,
        reader: usize,
        [first, view]: [usize; 2],
        is_exact: bool,
    ) -> bool {
        let seen = self.timelines[reader].at(alignment.dumps[made]).as_ref();
        let is_alike =
            |stop: &&Stop| !is_exact && stop.views[first] == self.stops[made].views[first];
        let earlier = self.stops[..made].iter().rev().take_while(is_alike);
        let later = self.stops[made..].iter().take_while(is_alike).count();
        let later = self.stops[made..].iter().take(later + 1);
        (made == 0 && !alignment.leads)
            || earlier.chain(later).any(|stop| Some(&stop.views[view]) == seen)
    }

    /// Whether a reader has the thing that moves after `made` steps in the wrong place.
    pub(super) fn misplaces_mover(
        &self,
        alignment: &Alignment,
        made: usize,
        reader: usize,
        view: usize,
    ) -> bool {
        let seen = self.timelines[reader].at(alignment.dumps[made.min(alignment.made())]);
        let (Some(View::Places(seen)), View::Places(right)) = (seen, &self.stops[made].views[view])
        else {
            return false;
        };
        let mover = made % self.watched.ground.things.max(1);
        seen.get(mover) != right.get(mover)
    }

    /// Whether the run crashed or hung before it printed anything.
    pub(super) fn breaks_off(&self, alignment: &Alignment) -> bool {
        let watched = self.watched;
        (watched.has_crashed() || watched.is_stuck_after(alignment.dumps[alignment.made()]))
            && watched.trace.run.stdout.is_empty()
    }

    /// Whether the run goes wrong in the move of a thing that a reader misplaces, and how many such
    /// moves it made rightly before. A table that is in use fails at the first.
    pub(super) fn misplaced_moves(
        &self,
        alignment: &Alignment,
        reader: usize,
        [first, view]: [usize; 2],
    ) -> (bool, usize) {
        let misplaces = |made: &usize| self.misplaces_mover(alignment, *made, reader, view);
        let changes =
            |made: &usize| self.stops[*made].views[first] != self.stops[made + 1].views[first];
        let mut last_moves = alignment.made()..next_change(&self.stops, first, alignment.made());
        // A thing that is sought in the wrong place may also just never move again.
        let fails =
            alignment.stray.is_some() || self.watched.answer() != Some(self.watched.expected);
        (
            fails && last_moves.any(|it| misplaces(&it)),
            (0..alignment.made()).filter(changes).filter(misplaces).count(),
        )
    }
}
