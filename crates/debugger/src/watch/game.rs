//! Follows a program through a game that has no choices.

use twinboard_core::puzzle::picture::View;

use super::alignment::{Alignment, next_change, step_that_left};
use super::copy::ProbePlan;
use super::divergence::{Divergence, Observer, Origin, StepVisits, Symptom, WrongState, plan_for};
use super::reader::{Moment, Reader};
use super::reading::Reading;
use super::run::WatchedRun;
use super::shapes;

/// Fewer changes of state than this, in all the runs together, might be chance.
const LEAST_FOLLOWED: usize = 5;

pub(super) struct GameObserver {
    probe: usize,
    /// Each with the number of its view. The first is followed, and the others are read beside it.
    readers: Vec<(usize, Reader)>,
    /// Whether the probe is visited once for each step.
    is_exact: bool,
    /// Whether it is passed over in steps that change nothing.
    skips: bool,
    /// Whether it strays in some run whose answer is right.
    strays_harmlessly: bool,
    unread_views: Vec<usize>,
}

impl GameObserver {
    pub(super) fn find(watched_runs: &[WatchedRun]) -> Option<Self> {
        let readers = shapes::holding_the_start(watched_runs);
        let readings: Vec<Reading> =
            watched_runs.iter().map(|it| Reading::of(it, &readers)).collect();
        let followed = (0..readers.len()).filter(|&it| !matches!(readers[it].1, Reader::Kinds(..)));
        let probes: std::collections::BTreeSet<usize> =
            watched_runs.iter().flat_map(|it| it.trace.firings.keys().copied()).collect();
        let observers =
            followed.flat_map(|reader| probes.iter().map(move |&probe| (probe, reader)));
        let observers = observers
            .filter_map(|(probe, reader)| Self::weighed(&readings, &readers, probe, reader));
        let (_, observer) = observers.max_by_key(|(weight, _)| *weight)?;
        // With no other view to bear it out, such a stray may be a way of holding a right state.
        (observer.readers.len() > 1 || !observer.strays_harmlessly).then_some(observer)
    }

    /// The observer that follows one reader at one probe, and how well it does.
    fn weighed(
        readings: &[Reading],
        readers: &[(usize, Reader)],
        probe: usize,
        first: usize,
    ) -> Option<(impl Ord + Copy + use<>, Self)> {
        let own_view = readers[first].0;
        let alignments: Vec<Alignment> =
            readings.iter().map(|it| it.alignment(probe, first, own_view, false)).collect();
        let total = |count: fn(&Alignment) -> usize| alignments.iter().map(count).sum::<usize>();
        let (changes, skips) = (total(|it| it.changes), total(|it| it.skips) > 0);
        let is_exact = !skips && 20 * total(|it| it.stutters) <= changes;
        // A state that strays where the answer is right is held in some way that is not understood.
        let runs = || readings.iter().zip(&alignments);
        let right: Vec<_> =
            runs().filter(|(it, _)| it.watched.answer() == Some(it.watched.expected)).collect();
        let strays = right.iter().filter(|(_, alignment)| alignment.stray.is_some()).count();
        if changes < LEAST_FOLLOWED
            || (strays > 2 && 2 * strays > right.len() && 2 * right.len() > readings.len())
        {
            return None;
        }
        let mut observer = Self {
            probe,
            readers: vec![readers[first].clone()],
            is_exact,
            skips,
            strays_harmlessly: strays > 0,
            unread_views: Vec::new(),
        };
        let mut agreed = 0;
        for view in (0..readings[0].watched.start.len()).filter(|&view| view != own_view) {
            let weigh = |reader: usize| {
                let (mut steps, mut harmless, mut lost, mut survived) = (0, 0, 0, 0);
                for (reading, alignment) in runs() {
                    let agrees = |&made: &usize| {
                        reading.agrees(alignment, made, reader, [own_view, view], is_exact)
                    };
                    let right = (0..alignment.dumps.len()).take_while(agrees).count();
                    // A probe that fires twice in a step would pass for an idle step, and seem to see more.
                    let idle = reading.stops[..right]
                        .windows(2)
                        .filter(|it| it[0].views[own_view] == it[1].views[own_view]);
                    steps += right - idle.count();
                    let (is_lost, right_moves) =
                        reading.misplaced_moves(alignment, reader, [own_view, view]);
                    (lost, survived) = (lost + usize::from(is_lost), survived + right_moves);
                    harmless += usize::from(
                        right < alignment.dumps.len()
                            && alignment.stray.is_none()
                            && reading.watched.answer() == Some(reading.watched.expected),
                    );
                }
                let follows = steps > readings.len() && 2 * harmless < readings.len();
                // A table that is wrong from the first move on counts if that is what play fails by.
                (follows || lost > 2 + survived).then_some((steps, std::cmp::Reverse(reader)))
            };
            if let Some((steps, reader)) =
                (0..readers.len()).filter(|&it| readers[it].0 == view).filter_map(weigh).max()
            {
                agreed += steps;
                observer.readers.push(readers[reader.0].clone());
            } else {
                observer.unread_views.push(view);
            }
        }
        // Piles show the places too.
        let has_piles = observer.readers.iter().any(|(_, it)| matches!(it, Reader::Piles(_)));
        let start = &readings[0].watched.start;
        observer
            .unread_views
            .retain(|&view| !(has_piles && matches!(start[view], View::Places(_))));
        let first_visit =
            readings.iter().find_map(|it| it.watched.trace.firings(probe).first().copied());
        let leads = alignments.iter().any(|it| it.leads);
        // The head of a loop is visited once more than its body, which may look like a step.
        let visits =
            readings[0].watched.trace.visits.iter().filter(|&&it| usize::from(it) == probe);
        let order = std::cmp::Reverse((first, visits.count(), first_visit));
        Some(((changes, is_exact, !skips, leads, agreed, order), observer))
    }

    fn alignment(&self, reading: &Reading) -> Alignment {
        reading.alignment(self.probe, 0, self.readers[0].0, self.is_exact)
    }

    /// The step that left the state wrong for good, with the reader that shows it and the dump.
    fn wrong_step(&self, reading: &Reading, alignment: &Alignment) -> Option<[usize; 3]> {
        let (made, first) = (alignment.made(), self.readers[0].0);
        let onset = |reader: usize| {
            let (view, kind) = &self.readers[reader];
            // While the first reader is right, only the piles can change when the game ends.
            let matters = alignment.stray.is_some()
                || (self.is_exact
                    && reading.breaks_off(alignment)
                    && reading.misplaces_mover(alignment, made, reader, *view))
                || (matches!(kind, Reader::Piles(_))
                    && reading.watched.answer() != Some(reading.watched.expected));
            let is_wrong = |&step: &usize| {
                matters
                    && step + 1 < reading.stops.len()
                    && !reading.agrees(alignment, step, reader, [first, *view], self.is_exact)
            };
            let step = (1..=made).rev().take_while(is_wrong).last()?;
            Some([step, reader, alignment.dumps[step]])
        };
        let step = if self.skips { next_change(&reading.stops, first, made) } else { made + 1 };
        let guess = step.min(reading.stops.len() - 1);
        let stray = alignment.stray.map(|dump| {
            let seen = reading.timelines[0].at(dump).as_ref().filter(|_| !self.is_exact);
            let things = reading.watched.ground.things;
            let step =
                seen.and_then(|it| step_that_left(it, (&reading.stops, first), guess, things));
            [step.unwrap_or(guess), 0, dump]
        });
        (1..self.readers.len()).filter_map(onset).chain(stray).min()
    }

    /// A program that ends in a step is seen only after it, and perhaps in the middle of it.
    fn wrong_last_step(&self, reading: &Reading, alignment: &Alignment) -> Option<[usize; 3]> {
        let (made, last) = (alignment.made(), reading.watched.trace.dumps.len() - 1);
        let reader = self.readers.iter().position(|(_, it)| matches!(it, Reader::Piles(_)))?;
        let seen @ View::Piles(rows) = reading.timelines[reader].at(last).as_ref()? else {
            return None;
        };
        let mut things: Vec<usize> = rows.concat().concat();
        things.sort_unstable();
        let is_whole = things.into_iter().eq(0..reading.watched.ground.things);
        let is_known = reading.stops[made..].iter().take(2).any(|stop| stop.views.contains(seen));
        let is_early =
            self.is_exact && made + 2 < reading.stops.len() && reading.watched.answer().is_some();
        (is_early && is_whole && !is_known && reading.watched.trace.is_whole).then_some([
            made + 1,
            reader,
            last,
        ])
    }

    fn wrong_move(&self, reading: &Reading, alignment: &Alignment) -> Option<Divergence> {
        let [step, reader, dump] = self
            .wrong_step(reading, alignment)
            .or_else(|| self.wrong_last_step(reading, alignment))?;
        // Labels that come of the order in which objects are first seen may differ from run to run.
        let start = Some(&reading.stops[0].views[self.readers[reader].0]);
        reading.timelines[reader].0.iter().find(|(_, seen)| seen.as_ref() == start)?;
        let mut views = vec![None; reading.stops[step].views.len()];
        for (view, reader) in &self.readers {
            views[*view] = reader.read(Moment { watched: reading.watched, dump });
        }
        let (view, reader) = self.readers[reader].clone();
        let seen = views[view].clone().filter(|seen| *seen != reading.stops[step].views[view])?;
        Some(Divergence {
            symptom: Symptom::WrongMove(WrongState {
                views,
                view,
                seen,
                origin: Origin::Step,
                shows_choice: true,
                is_turned: false,
            }),
            play: vec![0; step],
            reader,
            dumps: alignment.dumps[(step - 1).min(alignment.made())]..dump,
        })
    }

    /// What is wrong with a run whose every step is right, and after how many steps.
    fn ending(&self, reading: &Reading, alignment: &Alignment) -> Option<(Symptom, usize)> {
        let (Reading { watched, stops, timelines }, made) = (reading, alignment.made());
        let (firings, end) = (watched.trace.firings(self.probe), stops.len() - 1);
        let round = watched.ground.things.max(1);
        let begun = firings.iter().filter(|&&dump| dump > alignment.dumps[made]).count()
            + usize::from(alignment.leads);
        if made == end && begun > end.next_multiple_of(round) - end {
            return Some((Symptom::PlaysOn, end));
        }
        // A program that has printed its answer has left the game.
        let is_in_a_step =
            self.is_exact && alignment.leads && made < end && watched.trace.run.stdout.is_empty();
        if watched.has_crashed() {
            return Some((Symptom::Crashes(is_in_a_step), made + usize::from(is_in_a_step)));
        }
        if watched.answer().is_none() || !watched.trace.is_whole {
            let is_stuck = watched.is_stuck_after(alignment.dumps[made]);
            return is_stuck
                .then_some((Symptom::Hangs(is_in_a_step), made + usize::from(is_in_a_step)));
        }
        let view = self.readers[0].0;
        let has_moved = timelines[0].at(usize::MAX).as_ref() != Some(&stops[made].views[view]);
        let made = match () {
            () if has_moved => next_change(stops, view, made),
            () => made + usize::from(alignment.leads && !self.skips),
        };
        Some(if made >= end { (Symptom::Misreports, end) } else { (Symptom::StopsEarly, made) })
    }
}

impl Observer for GameObserver {
    fn probe(&self) -> usize {
        self.probe
    }

    fn readers(&self) -> Vec<&Reader> {
        self.readers.iter().map(|(_, reader)| reader).collect()
    }

    fn plan(&self) -> ProbePlan {
        plan_for(vec![self.probe], &self.readers())
    }

    fn unread_views(&self) -> Vec<usize> {
        self.unread_views.clone()
    }

    /// A state that is really wrong leads play astray. If another view follows the right play to
    /// its end, this one was only held in a way that is not understood.
    fn plays_on_from(&self, watched: &WatchedRun, state: &WrongState) -> Option<Vec<Vec<usize>>> {
        let reading = Reading::of(watched, &self.readers);
        let goes_right = |(reader, (view, kind)): (usize, &(usize, Reader))| {
            let alignment = reading.alignment(self.probe, reader, *view, false);
            let is_witness = *view != state.view && !matches!(kind, Reader::Kinds(..));
            is_witness
                && alignment.stray.is_none()
                && next_change(&reading.stops, *view, alignment.made()) + 1 >= reading.stops.len()
        };
        let is_early = self
            .wrong_step(&reading, &self.alignment(&reading))
            .is_some_and(|[step, ..]| step + 2 < reading.stops.len());
        (!is_early || !self.readers.iter().enumerate().any(goes_right)).then(Vec::new)
    }

    fn divergence(&self, watched: &WatchedRun) -> Option<Divergence> {
        watched.trace.firings(self.probe).first()?;
        let reading = Reading::of(watched, &self.readers);
        let alignment = self.alignment(&reading);
        self.wrong_move(&reading, &alignment).or_else(|| {
            let (symptom, steps) =
                self.ending(&reading, &alignment).filter(|_| alignment.stray.is_none())?;
            let (made, reader) = (alignment.made(), self.readers[0].1.clone());
            let dumps = match symptom {
                Symptom::PlaysOn => alignment.dumps[made - 1]..alignment.dumps[made],
                _ => alignment.dumps[made]..usize::MAX,
            };
            Some(Divergence { symptom, play: vec![0; steps], reader, dumps })
        })
    }

    fn earliest_wrong_move(&self, watched: &WatchedRun) -> Option<Divergence> {
        watched.trace.firings(self.probe).first()?;
        let reading = Reading::of(watched, &self.readers);
        self.wrong_move(&reading, &self.alignment(&reading))
    }

    fn steps(&self, watched: &WatchedRun) -> Vec<StepVisits> {
        let reading = Reading::of(watched, &self.readers);
        let alignment = self.alignment(&reading);
        let wrong = self.wrong_step(&reading, &alignment);
        let right =
            alignment.dumps.windows(2).take(wrong.map_or(usize::MAX, |[step, ..]| step - 1));
        let wrong = wrong.map(|[step, _, dump]| {
            (alignment.dumps[(step - 1).min(alignment.made())]..dump, false)
        });
        let steps = right.map(|pair| (pair[0]..pair[1], true)).chain(wrong);
        steps.map(|(dumps, is_right)| (watched.trace.between(dumps), is_right)).collect()
    }
}
