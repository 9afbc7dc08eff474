//! Follows a program through a search, in whatever order it tries the moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::HashSet;

use super::copy::ProbePlan;
use super::graph::{Graph, START, distance, is_final};
use super::reader::{Glance, Reader};
use super::scouting::{VIEW, best_spot, likely_probes, likely_readers};
use super::sighting::{Footprint, Lookout, Mishap, Omission, Sighting, plan_for};
use super::tally::{Held, Spot, Tally};
use super::viewing::Viewing;
use crate::harness::{Answer, Goal};

pub(super) struct Perch {
    goal: Goal,
    readers: Vec<Reader>,
    turns: bool,
    /// The probes that are visited about once for each step.
    probes: Vec<usize>,
    /// Where a finished step is seen.
    spot: Spot,
    /// Where the state before a step is seen, surest first.
    sources: Vec<Spot>,
    /// Whether the number of steps depends on the board.
    prunes: bool,
}

impl Perch {
    /// The surveys show which probes and readers are worth the whole runs that `follow` makes.
    pub(super) fn find(
        goal: Goal,
        surveys: &[Viewing],
        follow: impl FnOnce(&ProbePlan) -> Result<Vec<Viewing>>,
    ) -> Result<Option<(Self, Vec<Viewing>)>> {
        let readers = likely_readers(surveys);
        let Some(probes) = likely_probes(surveys, &readers) else {
            return Ok(None);
        };
        let viewings = follow(&plan_for(probes.clone(), &readers.iter().collect::<Vec<_>>()))?;
        let Some((spot, turns)) = best_spot(&viewings, &readers, &probes) else {
            return Ok(None);
        };
        let steps: HashSet<usize> = viewings
            .iter()
            .filter(|it| it.trace.is_whole)
            .map(|it| it.trace.firings(spot.0).len())
            .collect();
        let mut perch = Self {
            goal,
            readers,
            turns,
            probes,
            spot,
            sources: Vec::new(),
            prunes: steps.len() > 1,
        };
        perch.sources = perch.learn_sources(&viewings);
        Ok(Some((perch, viewings)))
    }

    fn tally<'a>(&self, viewing: &'a Viewing) -> Tally<'a> {
        Tally::of(viewing, &self.readers, VIEW, self.turns)
    }

    fn learn_sources(&self, viewings: &[Viewing]) -> Vec<Spot> {
        let mut scores: BTreeMap<Spot, [usize; 2]> = BTreeMap::new();
        for mut tally in viewings.iter().map(|it| self.tally(it)) {
            for held in tally
                .held(self.spot)
                .iter()
                .filter(|it| it.is_right && it.number != START)
                .take(2000)
            {
                for (spot, number) in tally.sources(held) {
                    let is_parent = tally.graph.children(number).contains(&held.number);
                    scores.entry(spot).or_default()[usize::from(!is_parent)] +=
                        usize::from(number != held.number);
                }
            }
        }
        let mut sources: Vec<_> = scores
            .into_iter()
            .filter(|(_, [hits, misses])| *hits >= 5 && *hits >= 10 * misses)
            .collect();
        sources.sort_by_key(|(_, [hits, misses])| (100 * misses / hits, Reverse(*hits)));
        sources.into_iter().map(|(spot, _)| spot).collect()
    }

    /// The state that a step started from, where a source shows it.
    fn before(&self, tally: &Tally, held: &Held) -> Option<usize> {
        let shown = tally.sources(held);
        self.sources.iter().find_map(|spot| shown.get(spot).copied())
    }

    /// The wrong move that left `all[at]`. Only the first stray is sure to come of a right state.
    fn wrong_move(
        &self,
        tally: &mut Tally,
        all: &[Held],
        at: usize,
        is_first: bool,
    ) -> Option<Sighting> {
        let (held, reader) = (all[at], &self.readers[self.spot.1]);
        let right = |held: &[Held]| {
            held.iter()
                .filter(|it| it.is_right)
                .map(|it| it.number)
                .chain([START])
                .collect::<HashSet<_>>()
        };
        let (earlier, ever) = (right(&all[..at]), right(all));
        let parents = match self.before(tally, &held).filter(|it| earlier.contains(it)) {
            Some(parent) => vec![parent],
            // A state of the puzzle may have come of right steps that were not seen.
            None if at <= 1 && tally.graph.state(held.number).is_some() => return None,
            None => Vec::from_iter(earlier.into_iter().filter(|_| is_first)),
        };
        let seen = reader.read(Glance { viewing: tally.viewing, dump: held.dumps[1] })?;
        let (poses, nearby) = (tally.graph.poses(&seen), tally.sources(&held));
        let mut moves = Vec::new();
        for &parent in &parents {
            let is_far = !nearby.values().any(|&it| it == parent);
            for (choice, child) in tally.graph.children(parent).into_iter().enumerate() {
                let play = [&tally.graph.state(parent)?.play[..], &[choice]].concat();
                let right =
                    tally.viewing.tour.options(&play[..play.len() - 1]).swap_remove(choice).views;
                let pose = poses.iter().min_by_key(|pose| distance(pose, &right[VIEW]))?;
                let doubt = 2 * distance(pose, &right[VIEW])
                    + 3 * usize::from(ever.contains(&child))
                    + 3 * usize::from(is_far)
                    + usize::from(is_final(&right[VIEW]));
                moves.push((doubt, play, right, pose));
            }
        }
        let (_, play, mut views, pose) =
            moves.into_iter().min_by_key(|(doubt, play, ..)| (*doubt, play.len(), play.clone()))?;
        views[VIEW] = pose.clone();
        let dumps = held.dumps[0]..held.dumps[1];
        Some(Sighting {
            mishap: Mishap::WrongMove(views, VIEW),
            play,
            reader: reader.clone(),
            dumps,
            right: at.saturating_sub(1),
        })
    }

    /// A wrong move may leave the board that two right ones would, as merging twice does. So the
    /// first board that gives `score` is followed back, to one that did not come of its source.
    fn first_leap(&self, tally: &mut Tally, all: &[Held], score: Option<Answer>) -> Option<usize> {
        let scores =
            |it: &Held| tally.graph.state(it.number).is_some_and(|it| it.stop.score == score);
        let mut at = all.iter().position(scores)?;
        loop {
            let parent = self.before(tally, &all[at]).filter(|&it| it != all[at].number)?;
            if !tally.graph.children(parent).contains(&all[at].number) {
                return Some(at);
            }
            at = all[..at].iter().position(|it| it.number == parent)?;
        }
    }

    /// What is wrong with a whole run whose every step is right, with the play that shows it.
    fn outcome(&self, tally: &mut Tally) -> Option<(Mishap, Vec<usize>)> {
        let (viewing, reached) = (tally.viewing, tally.reached());
        let printed = viewing.answer().filter(|_| viewing.trace.is_whole)?;
        let scoring = |graph: &Graph, answer| {
            let states = reached.iter().filter_map(|&number| graph.state(number));
            states
                .filter(|it| it.stop.score == Some(answer))
                .map(|it| it.play.clone())
                .min_by_key(|play| (play.len(), play.clone()))
        };
        if let Some(play) =
            scoring(&tally.graph, printed).filter(|_| self.goal.prefers(printed, viewing.expected))
        {
            let beyond = reached
                .iter()
                .filter_map(|&it| tally.graph.state(it))
                .filter(|it| it.stop.choices == 0);
            let depths: HashSet<usize> = beyond.map(|it| it.play.len()).collect();
            let cause = if depths.len() > 2 { Omission::Elsewhere } else { Omission::Depth };
            return Some((Mishap::Overruns(cause), play));
        }
        if let Some(play) = scoring(&tally.graph, viewing.expected) {
            return Some((Mishap::Misreports, play));
        }
        let mut play = viewing.tour.best_play();
        for made in 0..play.len() {
            let right = viewing.tour.options(&play[..made]).swap_remove(play[made]).views;
            if is_final(&right[VIEW]) {
                // Nothing shows whether the last step was made rightly.
                return None;
            }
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
                return Some((Mishap::Misses(omission), play));
            }
        }
        None
    }
}

impl Lookout for Perch {
    fn probe(&self) -> usize {
        self.spot.0
    }

    fn readers(&self) -> Vec<&Reader> {
        self.readers.iter().collect()
    }

    fn plan(&self) -> ProbePlan {
        plan_for(self.probes.clone(), &self.readers())
    }

    fn sighting(&self, viewing: &Viewing) -> Option<Sighting> {
        let mut tally = self.tally(viewing);
        let all = tally.held(self.spot);
        if let Some(at) = all.iter().position(|held| !held.is_right) {
            return self.wrong_move(&mut tally, &all, at, true);
        }
        let last =
            all.last().map_or(Held { dumps: [0; 2], number: START, is_right: true }, |it| *it);
        let halt = match () {
            () if viewing.has_crashed() => Some(Mishap::Crashes(false)),
            () => viewing.is_stuck_after(last.dumps[1]).then_some(Mishap::Hangs(false)),
        };
        let (mishap, play) = match halt {
            Some(mishap) => {
                let unfinished =
                    Held { dumps: [last.dumps[1], viewing.trace.dumps.len() - 1], ..last };
                let state = self.before(&tally, &unfinished).and_then(|it| tally.graph.state(it));
                (mishap, state.or(tally.graph.state(last.number))?.play.clone())
            }
            None => self.outcome(&mut tally)?,
        };
        if matches!(mishap, Mishap::Overruns(_))
            && let Some(at) = self.first_leap(&mut tally, &all, viewing.answer())
        {
            return self.wrong_move(&mut tally, &all, at, false);
        }
        // A missed step would have followed the first visit that showed the state before it.
        let parent = play.split_last().filter(|_| matches!(mishap, Mishap::Misses(_))).and_then(
            |(_, earlier)| {
                let number = earlier
                    .iter()
                    .fold(START, |number, &choice| tally.graph.children(number)[choice]);
                all.iter().find(|held| held.number == number)
            },
        );
        let dumps = parent.unwrap_or(&last).dumps[1]..usize::MAX;
        Some(Sighting {
            mishap,
            play,
            reader: self.readers[self.spot.1].clone(),
            dumps,
            right: all.len().saturating_sub(1),
        })
    }

    fn earliest_wrong_move(&self, viewing: &Viewing) -> Option<Sighting> {
        let mut tally = self.tally(viewing);
        let all = tally.held(self.spot);
        let first = all.iter().position(|held| !held.is_right)?;
        let depth =
            |at: usize| Some((tally.graph.state(self.before(&tally, &all[at])?)?.play.len(), at));
        let earliest = (first..all.len()).filter(|&at| !all[at].is_right).filter_map(depth).min();
        earliest
            .and_then(|(_, at)| self.wrong_move(&mut tally, &all, at, false))
            .or_else(|| self.wrong_move(&mut tally, &all, first, true))
    }

    fn steps(&self, viewing: &Viewing) -> Vec<Footprint> {
        let mut tally = self.tally(viewing);
        let all = tally.held(self.spot);
        let right: HashSet<usize> =
            all.iter().filter(|it| it.is_right).map(|it| it.number).collect();
        let first = all.iter().find(|held| !held.is_right).map(|held| held.dumps);
        let is_judged = |held: &&Held| {
            held.is_right
                || Some(held.dumps) == first
                || self.before(&tally, held).is_some_and(|it| right.contains(&it))
        };
        let step =
            |held: &Held| (viewing.trace.between(held.dumps[0]..held.dumps[1]), held.is_right);
        all.iter().skip(1).take(3000).filter(is_judged).map(step).collect()
    }
}
