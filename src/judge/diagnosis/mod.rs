//! What can be said of a program's mistake from its answers alone: a name, or else suspects and
//! clues. A false pointer is worse than none, so each must survive cases made to refute it.

mod clues;
mod exact;
mod suspects;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use super::process::ensure_not_interrupted;
use crate::harness::{Answer, Complete, Fault, Faults, Range, Shape, parallel, rng_at, suite};
pub(crate) use clues::Clue;
pub(crate) use suspects::Suspect;

const SEED: u64 = 17_837;

/// A fault, and the form of it that the program matches.
pub(crate) type Named<P> = (Fault<<P as Faults>::Model>, <P as Faults>::Model);

pub(crate) struct Diagnosed<P: Complete> {
    pub(crate) named: Option<Named<P>>,
    /// The likeliest first, each with the form that gives the program's answer on the case shown.
    pub(crate) suspects: Vec<(Suspect, Option<P::Model>)>,
    pub(crate) clues: Vec<Clue>,
    /// The cases that the program was seen to fail.
    pub(crate) failing: Vec<P::Case>,
}

impl<P: Complete> Default for Diagnosed<P> {
    fn default() -> Self {
        Self { named: None, suspects: Vec::new(), clues: Vec::new(), failing: Vec::new() }
    }
}

/// What a program makes of one case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    Number(Answer),
    /// It crashed, or printed something else.
    NoNumber,
    /// It was stopped, which says nothing of its mistake.
    TooSlow,
}

type Ask<'a, Case> = dyn FnMut(&[Case]) -> Result<Vec<Reply>> + 'a;

/// Each takes as long as the time limit, so no more is asked after this many.
const MOST_TOO_SLOW: usize = 24;

struct Run<Case> {
    case: Case,
    expected: Answer,
    actual: Option<Answer>,
}

impl<Case> Run<Case> {
    fn fails(&self) -> bool {
        self.actual != Some(self.expected)
    }
}

/// Every answer that the program has given. The first is to the counterexample.
struct Evidence<'a, P: Complete> {
    puzzle: P,
    ask: &'a mut Ask<'a, P::Case>,
    asked: HashSet<P::Case>,
    runs: Vec<Run<P::Case>>,
    too_slow: usize,
    /// Nothing is asked after this.
    deadline: Instant,
    rng: Rng,
}

/// `is_quick` says that a run takes about a millisecond.
pub(super) fn diagnose<'a, P: Complete>(
    puzzle: P,
    counterexample: &P::Case,
    is_quick: bool,
    ask: &'a mut Ask<'a, P::Case>,
) -> Result<Diagnosed<P>> {
    const NAMING_TIME: Duration = Duration::from_secs(25);
    let mut evidence = Evidence::new(puzzle, ask, NAMING_TIME);
    evidence.ask([counterexample.clone()])?;
    let mut diagnosed = Diagnosed::default();
    if !evidence.runs.first().is_some_and(Run::fails) {
        return Ok(diagnosed);
    }
    if let Some((named, direction)) = exact::name(&mut evidence)? {
        diagnosed.named = Some(named);
        diagnosed.clues.extend(direction.map(Clue::of_direction));
    } else {
        let (time, scale) =
            if is_quick { (Duration::from_secs(3), 2) } else { (Duration::from_secs(8), 1) };
        let started = Instant::now();
        evidence.deadline = started + time / 3;
        evidence.gather(80 * scale)?;
        evidence.deadline = started + time * 3 / 4;
        diagnosed.clues = clues::find(&mut evidence)?;
        evidence.deadline = Instant::now() + time / 4;
        diagnosed.suspects = suspects::find(&evidence, &diagnosed.clues);
    }
    diagnosed.failing = evidence.failures().map(|run| run.case.clone()).collect();
    Ok(diagnosed)
}

impl<'a, P: Complete> Evidence<'a, P> {
    fn new(puzzle: P, ask: &'a mut Ask<'a, P::Case>, time: Duration) -> Self {
        let (asked, runs, deadline) = (HashSet::new(), Vec::new(), Instant::now() + time);
        Self { puzzle, ask, asked, runs, too_slow: 0, deadline, rng: rng_at(SEED, 0) }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && self.too_slow < MOST_TOO_SLOW
    }

    fn failures(&self) -> impl Iterator<Item = &Run<P::Case>> + Clone {
        self.runs.iter().filter(|run| run.fails())
    }

    /// Runs those of `cases` that are new and legal, in small groups while there is time. Returns
    /// where their runs are.
    fn ask(&mut self, cases: impl IntoIterator<Item = P::Case>) -> Result<std::ops::Range<usize>> {
        let (mut cases, first) = (cases.into_iter(), self.runs.len());
        while self.has_time() {
            ensure_not_interrupted()?;
            let is_new = |case: &P::Case| {
                P::breach(case, Range::Statement).is_none() && self.asked.insert(case.clone())
            };
            let group: Vec<P::Case> = cases.by_ref().filter(is_new).take(8).collect();
            if group.is_empty() {
                break;
            }
            for (reply, case) in (self.ask)(&group)?.into_iter().zip(group) {
                let actual = match reply {
                    Reply::Number(answer) => Some(answer),
                    Reply::NoNumber => None,
                    Reply::TooSlow => {
                        self.too_slow += 1;
                        continue;
                    }
                };
                self.runs.push(Run { expected: self.puzzle.solve(&case), case, actual });
            }
        }
        Ok(first..self.runs.len())
    }

    fn generated(&mut self, count: u64, shape: impl Fn(u64) -> Shape + Sync) -> Vec<P::Case> {
        let (puzzle, seed) = (self.puzzle, self.rng.u64(..));
        let mut cases = parallel::map(count, |index| {
            puzzle.generate_at(seed, index, Range::Statement, shape(index))
        });
        cases.retain(|case| !puzzle.is_costly(case));
        cases
    }

    /// Edits and mirror images of the smaller failing cases, and a few of passing ones.
    fn neighbours(&mut self, count: usize) -> Vec<P::Case> {
        let mut parents: Vec<&P::Case> =
            self.runs.iter().filter(|run| run.fails()).map(|run| &run.case).collect();
        parents.sort_by_cached_key(|case| self.puzzle.cost(case));
        parents.truncate(40);
        let (puzzle, rng) = (self.puzzle, &mut self.rng);
        let neighbour = |_| {
            let other = &self.runs[rng.usize(..self.runs.len())].case;
            let parent = rng.choice(&parents).copied().filter(|_| rng.u8(..5) > 0).unwrap_or(other);
            let image = P::image(parent, rng.u8(..8));
            let edited = (0..rng.u8(..3)).fold(image, |case, _| puzzle.mutate(rng, &case));
            let is_near =
                P::size(&edited).side <= P::size(parent).side + 1 && !puzzle.is_costly(&edited);
            (is_near && P::breach(&edited, Range::Statement).is_none()).then_some(edited)
        };
        (0..count).filter_map(neighbour).filter(|case| !self.asked.contains(case)).collect()
    }

    /// Passes and failures of many kinds, about the size of the counterexample.
    fn gather(&mut self, count: u64) -> Result<()> {
        let (case, puzzle) = (self.runs[0].case.clone(), self.puzzle);
        if !puzzle.is_costly(&case) {
            self.ask((1..8).map(|image| P::image(&case, image)))?;
        }
        // The suite holds the cases that set a mistake apart from those like it.
        let mut listed = suite::cases(puzzle);
        listed.retain(|case| P::size(case).side <= puzzle.largest_for_faults());
        self.rng.shuffle(&mut listed);
        let (deadline, now) = (self.deadline, Instant::now());
        self.deadline = now + deadline.saturating_duration_since(now) * 2 / 3;
        self.ask(listed)?;
        self.deadline = deadline;
        let side = P::size(&case).side.max(3);
        let shape = |index: u64| Shape { side: Some(side + index as usize % 3), pieces: None };
        let legal = |index: u64| {
            Some(shape(index)).filter(|&shape| P::check_shape(shape).is_ok()).unwrap_or(shape(0))
        };
        for _ in 0..2 {
            if !puzzle.is_costly(&case) {
                let generated = self.generated(count / 2, legal);
                self.ask(generated)?;
            }
            let neighbours = self.neighbours(count as usize / 2);
            self.ask(neighbours)?;
        }
        Ok(())
    }
}
