//! Judges the states that a search holds. One is right if a step leads to it from an earlier one.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet, HashSetExt};
use twinboard_core::puzzle::picture::View;

use super::graph::{Graph, START, is_final};
use super::reader::{Reader, Timeline};
use super::run::WatchedRun;

/// A probe, and the number of a reader.
pub(super) type Spot = (usize, usize);

/// A run, with the number that each reader reads at each moment.
pub(super) struct Tally<'a> {
    pub(super) watched: &'a WatchedRun,
    pub(super) graph: Graph<'a>,
    pub(super) timelines: Vec<Timeline<Option<usize>>>,
}

/// What one visit of a spot showed.
#[derive(Clone, Copy)]
pub(super) struct Held {
    /// The dump of the visit before, and its own.
    pub(super) dumps: [usize; 2],
    pub(super) number: usize,
    pub(super) is_right: bool,
}

impl<'a> Tally<'a> {
    pub(super) fn of(
        watched: &'a WatchedRun,
        readers: &[Reader],
        view: usize,
        turns: bool,
    ) -> Self {
        let mut graph = Graph::new(&*watched.plays, view, turns);
        let mut number =
            |view: Option<View>| view.filter(|it| !is_final(it)).map(|it| graph.number(&it));
        let timelines = readers.iter().map(|it| it.timeline_of(watched, &mut number)).collect();
        Self { watched, graph, timelines }
    }

    /// What a spot showed. A step to it may start from a state that only another spot showed, as
    /// when this one is visited at the end of a whole sequence.
    pub(super) fn held(&mut self, spot: Spot) -> Vec<Held> {
        let changes = self.timelines.iter().flat_map(|it| &it.0);
        let mut others = Vec::from_iter(changes.filter_map(|&(dump, it)| Some((dump, it?))));
        others.sort_unstable();
        self.judged(spot, &others)
    }

    /// `others` are states that count as shown, in the order of their dumps.
    fn judged(&mut self, (probe, reader): Spot, others: &[(usize, usize)]) -> Vec<Held> {
        let (mut known, mut expanded, mut earlier) =
            (HashSet::from_iter([START]), HashSet::new(), 0);
        known.extend(self.graph.children(START));
        let mut others = others.iter().peekable();
        let mut is_right = |number: usize| {
            let is_known = known.contains(&number);
            if is_known && expanded.insert(number) {
                known.extend(self.graph.children(number));
            }
            is_known
        };
        let judge = |&dump: &usize| {
            let dumps = [std::mem::replace(&mut earlier, dump), dump];
            std::iter::from_fn(|| others.next_if(|it| it.0 < dump))
                .for_each(|it| _ = is_right(it.1));
            let number = (*self.timelines[reader].at(dump))?;
            Some(Held { dumps, number, is_right: is_right(number) })
        };
        self.watched.trace.firings(probe).iter().filter_map(judge).collect()
    }

    /// How many different right states a spot shows, the start apart; how many others; and how
    /// many come before the first of those.
    pub(super) fn count(&mut self, spot: Spot) -> [usize; 3] {
        let (mut all, mut seen) = (self.judged(spot, &[]), HashSet::new());
        all.retain(|it| it.number != START && seen.insert((it.number, it.is_right)));
        let right = all.iter().filter(|it| it.is_right).count();
        [right, all.len() - right, all.iter().take_while(|it| it.is_right).count()]
    }

    /// What each spot showed last, from the visit before `held` on.
    pub(super) fn sources(&self, held: &Held) -> HashMap<Spot, usize> {
        let shown = |dump: usize| {
            let probe = self.watched.trace.dumps[dump].probe;
            self.timelines
                .iter()
                .enumerate()
                .filter_map(move |(reader, it)| Some(((probe, reader), (*it.at(dump))?)))
        };
        (held.dumps[0]..=held.dumps[1]).flat_map(shown).collect()
    }

    /// Every state that any reader held, with the fewest steps to it through such states.
    pub(super) fn steps(&mut self) -> BTreeMap<usize, usize> {
        let seen = self.timelines.iter().flat_map(|it| &it.0).filter_map(|it| it.1).collect();
        self.graph.steps_through(&seen)
    }
}
