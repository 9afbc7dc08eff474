//! What is wrong with a search whose every move is right.

use std::ops::Range;

use foldhash::HashSet;
use twinboard_core::puzzle::picture::View;

use super::divergence::{Omission, Symptom};
use super::graph::{Graph, Vertex, is_final};
use super::locate::VIEW;
use super::run::WatchedRun;
use super::search::SearchObserver;
use super::tally::Tally;

/// How far one whole run got.
struct Reach {
    /// How many steps past the limit its furthest board is.
    excess: usize,
    /// Whether a step past the limit would have given a new board.
    could_go_on: bool,
    /// Whether it left out a board within the limit.
    has_gaps: bool,
}

impl Reach {
    fn of(tally: &mut Tally) -> Option<Self> {
        let (steps, graph) = (tally.steps(), &mut tally.graph);
        let is_last = |number: usize| graph.state(number).is_some_and(|it| it.stop.choices == 0);
        let limit = *steps.iter().filter(|it| is_last(*it.0)).map(|it| it.1).min()?;
        let mut leads_elsewhere = |made: Range<usize>| {
            let mut from = steps.iter().filter(|it| made.contains(it.1));
            from.any(|it| graph.children(*it.0).iter().any(|child| !steps.contains_key(child)))
        };
        Some(Self {
            excess: steps.values().max()? - limit,
            could_go_on: leads_elsewhere(limit..limit + 1),
            has_gaps: leads_elsewhere(0..limit),
        })
    }
}

impl SearchObserver {
    /// What is wrong with a whole run whose every step is right, with the play that shows it.
    pub(super) fn outcome(&self, tally: &mut Tally) -> Option<(Symptom, Vec<usize>)> {
        let (watched, reached) = (tally.watched, Vec::from_iter(tally.steps().into_keys()));
        let printed = watched.answer().filter(|_| watched.trace.is_whole)?;
        // A program need not hold the state that ends play. It is taken to get that far if it takes
        // up each state of a shortest way there. Where no source is known, the spot shows those.
        let spots = if self.sources.is_empty() { &[self.spot][..] } else { &self.sources };
        let taken_up =
            spots.iter().flat_map(|&spot| tally.held(spot)).map(|it| it.number).collect();
        let mut scored = reached.clone();
        scored
            .retain(|&it| tally.graph.state(it).is_some_and(|it| !is_final(&it.stop.views[VIEW])));
        for (number, made) in tally.graph.steps_through(&taken_up) {
            let children = tally.graph.children(number);
            let ends_in_time =
                |state: &Vertex| is_final(&state.stop.views[VIEW]) && state.play.len() > made;
            scored.extend(
                children.into_iter().filter(|&it| tally.graph.state(it).is_some_and(ends_in_time)),
            );
        }
        let scoring = |graph: &Graph, answer| {
            let states = scored.iter().filter_map(|&number| graph.state(number));
            states
                .filter(|it| it.stop.score == Some(answer))
                .map(|it| it.play.clone())
                .min_by_key(|play| (play.len(), play.clone()))
        };
        if let Some(play) =
            scoring(&tally.graph, printed).filter(|_| self.goal.prefers(printed, watched.expected))
        {
            let beyond = reached
                .iter()
                .filter_map(|&it| tally.graph.state(it))
                .filter(|it| it.stop.choices == 0);
            let depths: HashSet<usize> = beyond.map(|it| it.play.len()).collect();
            let cause = if depths.len() > 2 { Omission::Elsewhere } else { Omission::Depth };
            return Some((Symptom::Overruns(cause), play));
        }
        if let Some(play) = scoring(&tally.graph, watched.expected) {
            return Some((Symptom::Misreports, play));
        }
        let mut play = watched.plays.best_play();
        let (&last, earlier) = play.split_last()?;
        (watched.plays.options(earlier)[last].score == Some(watched.expected)).then_some(())?;
        for made in 0..play.len() {
            let right = watched.plays.options(&play[..made]).swap_remove(play[made]).views;
            if !reached.contains(&tally.graph.number(&right[VIEW])) {
                let plays =
                    || reached.iter().filter_map(|&it| tally.graph.state(it)).map(|it| &it.play);
                let omission = match () {
                    () if plays().all(|it| it.len() <= made) => Omission::Depth,
                    () if !self.turns && plays().all(|it| it.last() != Some(&play[made])) => {
                        Omission::Choice
                    }
                    () if self.prunes => Omission::Pruning,
                    () => Omission::Elsewhere,
                };
                play.truncate(made + 1);
                return Some((Symptom::Misses(omission), play));
            }
        }
        None
    }

    /// Whether some branches begin where an earlier one ended. Such a search gets past the limit,
    /// and leaves out boards within it. A limit that is one too high would always be passed by one.
    pub(super) fn carries_boards_over(&self, runs: &[&WatchedRun]) -> bool {
        let is_usable =
            |it: &&&WatchedRun| it.trace.is_whole && matches!(it.start[VIEW], View::Grid(_));
        let mut tallies = Vec::from_iter(runs.iter().filter(is_usable).map(|it| self.tally(it)));
        if !tallies.iter_mut().all(|it| it.held(self.spot).iter().all(|it| it.is_right)) {
            return false;
        }
        let all = Vec::from_iter(tallies.iter_mut().filter_map(Reach::of));
        all.iter().any(|it| it.excess > 0 && it.has_gaps)
            && all
                .iter()
                .any(|it| it.excess > 1 || (it.excess == 0 && it.could_go_on && !it.has_gaps))
    }
}
