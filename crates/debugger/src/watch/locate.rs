//! Finds where, and in which variable, a search shows each finished step.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use twinboard_core::puzzle::picture::View;

use super::graph::{Graph, START};
use super::reader::{Moment, Reader};
use super::run::WatchedRun;
use super::shapes;
use super::tally::{Spot, Tally};

/// Fewer right states than this, in all the runs together, might be chance.
const LEAST_FOLLOWED: usize = 8;
/// Two spots may differ by so many states for no reason.
const CHANCE: usize = 3;
const MOST_READERS: usize = 8;
const MOST_PROBES: usize = 20;
/// How many of a variable's values are tried, to see whether it ever holds a board.
const SAMPLES: usize = 150;
/// The only view that a search is followed by.
pub(super) const VIEW: usize = 0;

/// What a spot showed over several runs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Showing {
    right: usize,
    strays: usize,
    /// The right states before each run's first stray.
    lead: usize,
    visits: usize,
}

fn showings(
    watched_runs: &[WatchedRun],
    readers: &[Reader],
    turns: bool,
) -> BTreeMap<Spot, Showing> {
    let mut all: BTreeMap<Spot, Showing> = BTreeMap::new();
    for watched in watched_runs {
        let (mut tally, mut visits) = (Tally::of(watched, readers, VIEW, turns), vec![0; 1 << 16]);
        watched.trace.visits.iter().for_each(|&probe| visits[usize::from(probe)] += 1);
        let probes = watched.trace.firings.keys();
        for spot in probes.flat_map(|&probe| (0..readers.len()).map(move |it| (probe, it))) {
            let ([right, strays, lead], total) = (tally.count(spot), all.entry(spot).or_default());
            total.right += right;
            total.strays += strays;
            total.lead += lead;
            total.visits += visits[spot.0];
        }
    }
    all
}

fn may_turn(readers: &[Reader]) -> bool {
    matches!(readers.first(), Some(Reader::Grid(..)))
}

/// The readers that give the most states of the puzzle.
pub(super) fn likely_readers(surveys: &[WatchedRun]) -> Vec<Reader> {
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
        surveys.iter().map(|it| Graph::new(&*it.plays, VIEW, turns)).collect();
    let mut hits = |reader: &Reader| {
        let in_run = |(watched, graph): (&WatchedRun, &mut Graph)| {
            let changes = &watched.trace.variables.get(reader.variables()[0])?.changes;
            let dumps =
                changes.iter().step_by(changes.len().div_ceil(SAMPLES)).map(|it| it.0 as usize);
            // A step may change several variables, one after another.
            let dumps = dumps.flat_map(|dump| dump..dump + reader.variables().len());
            let numbers: HashSet<usize> = dumps
                .filter_map(|dump| reader.read(Moment { watched, dump }))
                .map(|it| graph.number(&it))
                .collect();
            Some(numbers.iter().filter(|&&it| it != START && graph.state(it).is_some()).count())
        };
        surveys.iter().zip(&mut graphs).filter_map(in_run).sum::<usize>()
    };
    let mut weighed: Vec<(usize, Reader)> =
        readers.into_iter().map(|reader| (hits(&reader), reader)).collect();
    weighed.sort_by_cached_key(|(hits, reader)| {
        let spread = matches!(reader, Reader::Places(_)).then(|| reader.spread(&surveys[0]));
        (spread, Reverse(*hits))
    });
    // One slot of a queue does not show all that the queue holds, so it is the last resort.
    let is_queue = |reader: &Reader| {
        let history = surveys[0]
            .trace
            .variables
            .get(reader.variables()[0])
            .filter(|_| matches!(reader, Reader::Places(_)));
        history.is_some_and(|it| {
            (1..it.changes.len())
                .any(|at| it.value(at).parts().len() > it.value(0).parts().len().max(1))
        })
    };
    weighed.retain(|(hits, _)| *hits > 1);
    if !weighed.iter().all(|(_, it)| is_queue(it)) {
        weighed.retain(|(_, it)| !is_queue(it));
    }
    let mut taken: Vec<Reader> = Vec::new();
    for (_, reader) in weighed {
        // One layer of a board for each depth looks better than all, until it is followed.
        // A variable belongs to one state, so a reader that mixes two states comes too late.
        let is_alike = |other: &Reader| {
            other.variables().iter().any(|it| reader.variables().contains(it))
                && other.is_layered() == reader.is_layered()
        };
        if taken.len() < MOST_READERS && !taken.iter().any(is_alike) {
            taken.push(reader);
        }
    }
    taken
}

/// The probes that are visited about once for each step. Of those that show the same, one is kept.
pub(super) fn likely_probes(surveys: &[WatchedRun], readers: &[Reader]) -> Option<Vec<usize>> {
    let all = showings(surveys, readers, may_turn(readers));
    let mut spots: Vec<(Spot, Showing)> = all.iter().map(|(&spot, &it)| (spot, it)).collect();
    spots.sort_by_key(|(_, it)| (Reverse(it.right), it.strays));
    let best = spots.first().filter(|(_, it)| it.right >= LEAST_FOLLOWED / 2)?.1;
    // A search too long to see whole is seen furthest by a rare probe, which may lie inside a move.
    let is_cut = surveys.iter().any(|it| !it.trace.is_whole);
    let calmest = spots.iter().filter(|(_, it)| is_cut && it.strays == 0 && it.right > 0);
    let calmest = calmest.max_by_key(|(_, it)| (it.right, Reverse(it.visits))).copied();
    spots.retain(|(_, it)| it.right > 0 && it.visits <= 6 * best.visits);
    spots.splice(..0, calmest);
    let mut kinds = HashSet::default();
    let is_new = |&probe: &usize| {
        kinds.insert(Vec::from_iter(all.range((probe, 0)..(probe + 1, 0)).map(|it| *it.1)))
    };
    Some(spots.iter().map(|(spot, _)| spot.0).filter(is_new).take(MOST_PROBES).collect())
}

fn clearest(all: BTreeMap<Spot, Showing>, probes: &[usize]) -> Option<(Spot, Showing)> {
    let spots = || all.iter().map(|(&spot, &it)| (spot, it)).filter(|it| probes.contains(&it.0.0));
    let most = spots().map(|(_, it)| it.right).max()?;
    let fullest = spots().filter(|(_, it)| 20 * it.right >= 19 * most);
    let fullest = fullest.min_by_key(|(_, it)| (it.strays, Reverse(it.right)))?;
    // A board in the middle of a move is often a later right one by chance, and otherwise a stray.
    // A wrong move would spread, so a spot that strays far less, or far later, shows those up.
    let is_between_moves = |(_, it): &(Spot, Showing)| {
        let Showing { right, strays, lead, .. } = fullest.1;
        let is_calmer =
            strays * it.right > right * CHANCE.max(3 * it.strays) || it.lead > 3 * lead + CHANCE;
        4 * it.right > right && is_calmer
    };
    let calmer = spots().filter(is_between_moves).max_by_key(|&((probe, _), it)| {
        // In the middle of a move, a caller's variable still shows the board before it.
        let strays: usize = all.range((probe, 0)..(probe + 1, 0)).map(|it| it.1.strays).sum();
        (it.right as isize - it.strays as isize, Reverse(strays), it.visits)
    });
    Some(calmer.unwrap_or(fullest))
}

/// The spot, and whether the board is turned or mirrored as the program plays.
pub(super) fn best_spot(
    watched_runs: &[WatchedRun],
    readers: &[Reader],
    probes: &[usize],
) -> Option<(Spot, bool)> {
    // Places may be read from two variables of which one is stale. A wrong state would spread to
    // every reader, so one that never strays is believed before a fuller one that does.
    if !may_turn(readers) {
        let all = showings(watched_runs, readers, false);
        let most = all.values().map(|it| it.right).max()?;
        let is_clean = |it: &Showing| it.strays == 0 && it.right >= LEAST_FOLLOWED.max(most / 3);
        let clean = all.iter().filter(|(spot, it)| probes.contains(&spot.0) && is_clean(it));
        if let Some((&spot, _)) = clean.max_by_key(|(_, it)| it.right) {
            return Some((spot, false));
        }
    }
    let clearest = |turns: bool| clearest(showings(watched_runs, readers, turns), probes);
    let plain = clearest(false)?;
    // Images count as one state when boards may turn, so the right ones are fewer.
    let is_better =
        |(_, it): &(Spot, Showing)| 2 * it.strays < plain.1.strays || 2 * plain.1.right < it.right;
    let turned = may_turn(readers).then(|| clearest(true)).flatten().filter(is_better);
    let (spot, showing) = turned.unwrap_or(plain);
    (showing.right >= LEAST_FOLLOWED).then_some((spot, turned.is_some()))
}
