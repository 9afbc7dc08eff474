//! Follows a program through a search, in whatever order it tries the moves.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::HashSet;

use super::copy::Plan;
use super::graph::{Graph, START, distance, is_final};
use super::reader::{Glance, Reader};
use super::shapes;
use super::sighting::{Footprint, Lookout, Mishap, Omission, Sighting, plan_for};
use super::tally::{Held, Spot, Tally};
use super::viewing::Viewing;
use crate::harness::Goal;
use crate::harness::picture::View;

/// Fewer right states than this, in all the runs together, might be chance.
const LEAST_FOLLOWED: usize = 8;
const MOST_READERS: usize = 8;
const MOST_PROBES: usize = 30;
/// How many of a variable's values are tried, to see whether it ever holds a board.
const SAMPLES: usize = 150;
/// The only view that a search is followed by.
const VIEW: usize = 0;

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

/// The right and the other states at each spot, over several runs.
fn counts(tallies: &mut [Tally]) -> BTreeMap<Spot, [usize; 2]> {
    let mut counts: BTreeMap<Spot, [usize; 2]> = BTreeMap::new();
    for tally in tallies {
        let (probes, readers) = (tally.viewing.trace.firings.keys(), tally.timelines.len());
        for spot in probes.flat_map(|&probe| (0..readers).map(move |reader| (probe, reader))) {
            let ([right, other], total) = (tally.count(spot), counts.entry(spot).or_default());
            *total = [total[0] + right, total[1] + other];
        }
    }
    counts
}

fn most_right(counts: &BTreeMap<Spot, [usize; 2]>) -> usize {
    counts.values().map(|[right, _]| *right).max().unwrap_or(0)
}

/// The readers that give the most states of the puzzle.
fn likely_readers(surveys: &[Viewing]) -> Vec<Reader> {
    let readers = match &surveys[0].start[VIEW] {
        View::Grid(_) => shapes::grids(&surveys[0]),
        _ => shapes::holding_the_start(surveys)
            .into_iter()
            .filter(|it| it.0 == VIEW)
            .map(|it| it.1)
            .collect(),
    };
    let turns = matches!(surveys[0].start[VIEW], View::Grid(_));
    let mut graphs: Vec<Graph> =
        surveys.iter().map(|it| Graph::new(&*it.tour, VIEW, turns)).collect();
    let mut hits = |reader: &Reader| {
        let in_run = |(viewing, graph): (&Viewing, &mut Graph)| {
            let changes = &viewing.trace.variables.get(reader.variables()[0])?.changes;
            let dumps =
                changes.iter().step_by(changes.len().div_ceil(SAMPLES)).map(|it| it.0 as usize);
            // A step may change several variables, one after another.
            let dumps = dumps.flat_map(|dump| dump..dump + reader.variables().len());
            let numbers: HashSet<usize> = dumps
                .filter_map(|dump| reader.read(Glance { viewing, dump }))
                .map(|it| graph.number(&it))
                .collect();
            Some(numbers.iter().filter(|&&it| it != START && graph.state(it).is_some()).count())
        };
        surveys.iter().zip(&mut graphs).filter_map(in_run).sum::<usize>()
    };
    let mut weighed: Vec<(usize, Reader)> =
        readers.into_iter().map(|reader| (hits(&reader), reader)).collect();
    weighed.sort_by_key(|(hits, _)| Reverse(*hits));
    let mut taken: Vec<Reader> = Vec::new();
    for (_, reader) in weighed.into_iter().filter(|(hits, _)| *hits > 1) {
        if taken.len() < MOST_READERS
            && taken.iter().all(|other| other.variables() != reader.variables())
        {
            taken.push(reader);
        }
    }
    taken
}

impl Perch {
    /// The surveys show which probes and readers are worth the whole runs that `follow` makes.
    pub(super) fn find(
        goal: Goal,
        surveys: &[Viewing],
        follow: impl FnOnce(&Plan) -> Result<Vec<Viewing>>,
    ) -> Result<Option<(Self, Vec<Viewing>)>> {
        let readers = likely_readers(surveys);
        let counted = |viewings: &[Viewing], turns: bool| {
            counts(
                &mut viewings
                    .iter()
                    .map(|it| Tally::of(it, &readers, VIEW, turns))
                    .collect::<Vec<_>>(),
            )
        };
        let may_turn = matches!(readers.first(), Some(Reader::Grid(_)));
        let surveyed = counted(surveys, may_turn);
        let mut spots: Vec<Spot> = surveyed.keys().copied().collect();
        spots.sort_by_key(|spot| (Reverse(surveyed[spot][0]), surveyed[spot][1]));
        let Some(best) = spots.first().filter(|it| surveyed[it][0] >= LEAST_FOLLOWED / 2) else {
            return Ok(None);
        };
        let mut visits = vec![0_usize; 1 << 16];
        surveys
            .iter()
            .flat_map(|it| &it.trace.visits)
            .for_each(|&probe| visits[usize::from(probe)] += 1);
        let mut probes: Vec<usize> = Vec::new();
        for (probe, _) in spots
            .iter()
            .filter(|spot| surveyed[spot][0] > 0 && visits[spot.0] <= 6 * visits[best.0])
        {
            probes.extend((probes.len() < MOST_PROBES && !probes.contains(probe)).then_some(probe));
        }

        let viewings = follow(&plan_for(probes.clone(), &readers.iter().collect::<Vec<_>>()))?;
        let strays = |counts: &BTreeMap<Spot, [usize; 2]>| {
            let is_top = |(spot, [right, _]): &(&Spot, &[usize; 2])| {
                probes.contains(&spot.0) && 20 * right >= 19 * most_right(counts)
            };
            counts
                .iter()
                .filter(is_top)
                .map(|(&spot, &[right, other])| (other, Reverse(right), spot))
                .min()
        };
        let [plain, turned] = [false, may_turn].map(|turns| counted(&viewings, turns));
        // Images count as one state when boards may turn, so only the strays can be compared.
        let turns = match (strays(&plain), strays(&turned)) {
            (Some((plain, Reverse(right), _)), Some((turned, Reverse(right_turned), _))) => {
                2 * turned < plain || 2 * right < right_turned
            }
            _ => false,
        };
        let Some((_, Reverse(right), spot)) = strays(if turns { &turned } else { &plain }) else {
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
        Ok((right >= LEAST_FOLLOWED).then_some((perch, viewings)))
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

    fn plan(&self) -> Plan {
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
