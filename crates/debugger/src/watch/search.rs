//! Follows a program through a search, in whatever order it tries the moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use foldhash::HashSet;
use twinboard_core::puzzle::engine::{Answer, Goal};

use super::choices::ChoiceSigns;
use super::copy::ProbePlan;
use super::divergence::{Divergence, Observer, Origin, StepVisits, Symptom, WrongState, plan_for};
use super::graph::{START, distance, is_final};
use super::locate::{VIEW, best_spot, likely_probes, likely_readers};
use super::reader::{Moment, Reader};
use super::run::WatchedRun;
use super::tally::{Held, Spot, Tally};

/// A breadth-first search comes back to a state within so many steps.
const MOST_STEPS_AHEAD: usize = 5000;

pub(super) struct SearchObserver {
    pub(super) goal: Goal,
    readers: Vec<Reader>,
    pub(super) turns: bool,
    /// The probes that are visited about once for each step.
    probes: Vec<usize>,
    /// Where a finished step is seen.
    pub(super) spot: Spot,
    /// Where the state before a step is seen, surest first.
    pub(super) sources: Vec<Spot>,
    /// Whether the number of steps depends on the board.
    pub(super) prunes: bool,
    signs: ChoiceSigns,
}

impl SearchObserver {
    /// The surveys show which probes and readers are worth the whole runs that `follow` makes.
    pub(super) fn find(
        goal: Goal,
        surveys: &[WatchedRun],
        follow: impl FnOnce(&ProbePlan) -> Result<Vec<WatchedRun>>,
    ) -> Result<Option<(Self, Vec<WatchedRun>)>> {
        let readers = likely_readers(surveys);
        let Some(probes) = likely_probes(surveys, &readers) else {
            return Ok(None);
        };
        let (signs, mut plan) =
            (ChoiceSigns::of(surveys), plan_for(probes.clone(), &Vec::from_iter(&readers)));
        plan.variables.extend(signs.variables.clone());
        let watched_runs = follow(&plan)?;
        let Some((spot, turns)) = best_spot(&watched_runs, &readers, &probes) else {
            return Ok(None);
        };
        let steps: HashSet<usize> = watched_runs
            .iter()
            .filter(|it| it.trace.is_whole)
            .map(|it| it.trace.firings(spot.0).len())
            .collect();
        let mut observer = Self {
            goal,
            readers,
            turns,
            probes,
            spot,
            sources: Vec::new(),
            prunes: steps.len() > 1,
            signs,
        };
        observer.sources = observer.learn_sources(&watched_runs);
        observer.learn_choices(&watched_runs);
        Ok(Some((observer, watched_runs)))
    }

    pub(super) fn tally<'a>(&self, watched: &'a WatchedRun) -> Tally<'a> {
        Tally::of(watched, &self.readers, VIEW, self.turns)
    }

    fn learn_sources(&self, watched_runs: &[WatchedRun]) -> Vec<Spot> {
        let mut scores: BTreeMap<Spot, [usize; 2]> = BTreeMap::new();
        for mut tally in watched_runs.iter().map(|it| self.tally(it)) {
            let mut counted = HashSet::default();
            for held in tally
                .held(self.spot)
                .iter()
                .filter(|it| it.is_right && it.number != START)
                .take(2000)
            {
                for (spot, number) in tally.sources(held) {
                    let is_parent = tally.graph.children(number).contains(&held.number);
                    scores.entry(spot).or_default()[usize::from(!is_parent)] += usize::from(
                        number != held.number && counted.insert((spot, number, held.number)),
                    );
                }
            }
        }
        let mut sources: Vec<_> = scores
            .into_iter()
            .filter(|(_, [hits, misses])| *hits >= 5 && *hits >= 5 * misses)
            .collect();
        sources.sort_by_key(|(_, [hits, misses])| (100 * misses / hits, Reverse(*hits)));
        sources.into_iter().map(|(spot, _)| spot).collect()
    }

    /// A board that is turned as the program plays has no direction of its own.
    fn learn_choices(&mut self, watched_runs: &[WatchedRun]) {
        for watched in watched_runs.iter().filter(|_| !self.turns) {
            let (mut tally, mut steps) =
                (Tally::of(watched, &self.readers, VIEW, false), HashSet::default());
            for held in tally.held(self.spot).iter().filter(|it| it.is_right).take(2000) {
                if let Some(parent) =
                    self.before(&tally, held).filter(|&it| steps.insert((it, held.number)))
                {
                    self.signs.learn(&mut tally, parent, held);
                }
            }
        }
    }

    /// Whether any step starts from the state that is first held at `all[at]`. Without sources, the
    /// sign of that is that the program does as much work after it as after other states.
    fn is_played_from(&self, tally: &Tally, all: &[Held], at: usize) -> bool {
        let (number, trace) = (all[at].number, &tally.watched.trace);
        if self.sources.is_empty() {
            let mut arrivals = all.to_vec();
            arrivals.dedup_by_key(|it| it.number);
            let work = |at: usize| {
                trace
                    .between(
                        arrivals[at].dumps[1]
                            ..arrivals.get(at + 1).map_or(usize::MAX, |it| it.dumps[1]),
                    )
                    .len()
            };
            let mut usual = Vec::from_iter((0..arrivals.len()).map(work));
            usual.sort_unstable();
            let own = arrivals.partition_point(|it| it.dumps[1] <= all[at].dumps[1]) - 1;
            return 2 * work(own) >= usual[usual.len() / 2];
        }
        let mut later = all[at + 1..].iter().take(MOST_STEPS_AHEAD);
        later.any(|it| self.before(tally, it) == Some(number))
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
    ) -> Option<Divergence> {
        let (held, reader) = (all[at], &self.readers[self.spot.1]);
        let right = |held: &[Held]| {
            held.iter()
                .filter(|it| it.is_right)
                .map(|it| it.number)
                .chain([START])
                .collect::<HashSet<_>>()
        };
        let (earlier, ever) = (right(&all[..at]), right(all));
        let source = self.before(tally, &held).filter(|it| earlier.contains(it));
        let shown = self.signs.choice(tally.watched, &held);
        let is_a_state = tally.graph.state(held.number).is_some();
        let (parents, origin) = match (source, shown) {
            (Some(parent), Some(_)) => (vec![parent], Origin::Step),
            (Some(parent), None) => (vec![parent], Origin::State),
            // A state of the puzzle may have come of right steps that were not seen.
            (None, _) if !is_first || (at <= 1 && is_a_state) => return None,
            (None, _) => (Vec::from_iter(earlier), Origin::Unknown),
        };
        let seen = reader.read(Moment { watched: tally.watched, dump: held.dumps[1] })?;
        let (poses, nearby) = (tally.graph.poses(&seen), tally.sources(&held));
        let mut moves = Vec::new();
        for &parent in &parents {
            let is_far = !nearby.values().any(|&it| it == parent);
            let children = tally.graph.children(parent).into_iter().enumerate();
            for (choice, child) in children.filter(|it| shown.is_none_or(|shown| it.0 == shown)) {
                let play = [&tally.graph.state(parent)?.play[..], &[choice]].concat();
                let right =
                    tally.watched.plays.options(&play[..play.len() - 1]).swap_remove(choice).views;
                let pose = poses.iter().min_by_key(|pose| distance(pose, &right[VIEW]))?;
                let doubt = 2 * distance(pose, &right[VIEW])
                    + 3 * usize::from(ever.contains(&child))
                    + 3 * usize::from(is_far)
                    + usize::from(is_final(&right[VIEW]));
                moves.push((doubt, play, right, pose));
            }
        }
        let (_, play, right, pose) =
            moves.into_iter().min_by_key(|(doubt, play, ..)| (*doubt, play.len(), play.clone()))?;
        let views = (0..right.len()).map(|view| (view == VIEW).then(|| pose.clone())).collect();
        let symptom = Symptom::WrongMove(WrongState {
            views,
            view: VIEW,
            seen: pose.clone(),
            origin,
            shows_choice: shown.is_some(),
            is_turned: *pose != seen,
        });
        Some(Divergence {
            symptom,
            play,
            reader: reader.clone(),
            dumps: held.dumps[0]..held.dumps[1],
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
}

impl Observer for SearchObserver {
    fn probe(&self) -> usize {
        self.spot.0
    }

    fn readers(&self) -> Vec<&Reader> {
        self.readers.iter().collect()
    }

    fn plan(&self) -> ProbePlan {
        let mut plan = plan_for(self.probes.clone(), &self.readers());
        plan.variables.extend(self.signs.variables.clone());
        plan
    }

    fn unread_views(&self) -> Vec<usize> {
        Vec::new()
    }

    fn leaves_boards_unrestored(&self, runs: &[&WatchedRun]) -> bool {
        self.carries_boards_over(runs)
    }

    fn plays_on_from(&self, watched: &WatchedRun, state: &WrongState) -> Option<Vec<Vec<usize>>> {
        let mut tally = self.tally(watched);
        let (all, number) = (tally.held(self.spot), tally.graph.number(&state.seen));
        let at = all
            .iter()
            .position(|it| it.number == number)
            .filter(|&at| self.is_played_from(&tally, &all, at))?;
        let earlier =
            BTreeSet::from_iter(all[..at].iter().map(|it| it.number).filter(|&it| it != START));
        Some(
            earlier
                .into_iter()
                .filter_map(|it| Some(tally.graph.state(it)?.play.clone()))
                .collect(),
        )
    }

    fn divergence(&self, watched: &WatchedRun) -> Option<Divergence> {
        let mut tally = self.tally(watched);
        let all = tally.held(self.spot);
        if let Some(at) = all.iter().position(|held| !held.is_right) {
            return self.wrong_move(&mut tally, &all, at, true);
        }
        let last =
            all.last().map_or(Held { dumps: [0; 2], number: START, is_right: true }, |it| *it);
        let halt = match () {
            () if watched.has_crashed() => Some(Symptom::Crashes(false)),
            () => watched.is_stuck_after(last.dumps[1]).then_some(Symptom::Hangs(false)),
        };
        let (symptom, play) = match halt {
            Some(symptom) => {
                let unfinished =
                    Held { dumps: [last.dumps[1], watched.trace.dumps.len() - 1], ..last };
                let state = self.before(&tally, &unfinished).and_then(|it| tally.graph.state(it));
                (symptom, state.or(tally.graph.state(last.number))?.play.clone())
            }
            None => self.outcome(&mut tally)?,
        };
        if matches!(symptom, Symptom::Overruns(_))
            && let Some(at) = self.first_leap(&mut tally, &all, watched.answer())
        {
            return self.wrong_move(&mut tally, &all, at, false);
        }
        // A missed step would have followed the first visit that showed the state before it.
        let parent = play.split_last().filter(|_| matches!(symptom, Symptom::Misses(_))).and_then(
            |(_, earlier)| {
                let number = earlier
                    .iter()
                    .fold(START, |number, &choice| tally.graph.children(number)[choice]);
                all.iter().find(|held| held.number == number)
            },
        );
        let dumps = parent.unwrap_or(&last).dumps[1]..usize::MAX;
        Some(Divergence { symptom, play, reader: self.readers[self.spot.1].clone(), dumps })
    }

    fn earliest_wrong_move(&self, watched: &WatchedRun) -> Option<Divergence> {
        let mut tally = self.tally(watched);
        let all = tally.held(self.spot);
        let first = all.iter().position(|held| !held.is_right)?;
        let depth =
            |at: usize| Some((tally.graph.state(self.before(&tally, &all[at])?)?.play.len(), at));
        let mut strays =
            Vec::from_iter((first..all.len()).filter(|&at| !all[at].is_right).filter_map(depth));
        strays.sort_unstable();
        let mut candidates = strays.into_iter().map(|(_, at)| at).take(8).chain([first]);
        let at = candidates.find(|&at| self.is_played_from(&tally, &all, at))?;
        self.wrong_move(&mut tally, &all, at, at == first)
            .or_else(|| self.wrong_move(&mut tally, &all, first, true))
    }

    fn steps(&self, watched: &WatchedRun) -> Vec<StepVisits> {
        let mut tally = self.tally(watched);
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
            |held: &Held| (watched.trace.between(held.dumps[0]..held.dumps[1]), held.is_right);
        all.iter().skip(1).take(3000).filter(is_judged).map(step).collect()
    }
}
