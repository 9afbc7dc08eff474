//! Every answer that a program has given, and the questions to put to it.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use twinboard_core::budgets::{Allowance, Meter};
use twinboard_core::cases::rng::rng_at;
use twinboard_core::parallel;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::input::Input;

use crate::process::ensure_not_stopped;
use crate::puzzle::AnyPuzzle;

pub(super) const SEED: u64 = 17_837;
pub(super) const ANY: Wanted = Wanted::any(Range::Statement);
/// Each takes as long as the time limit, so no more is asked after this many.
const MOST_TOO_SLOW: usize = 24;

/// What a program makes of one case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Number(Answer),
    /// It crashed, or printed something else.
    NoNumber,
    /// It was stopped, which says nothing of its mistake.
    TooSlow,
}

pub(crate) type Ask<'a> = dyn FnMut(&[Input]) -> Result<Vec<Reply>> + 'a;

pub struct Answered {
    pub(super) case: Input,
    pub(super) expected: Answer,
    pub(super) actual: Option<Answer>,
}

impl Answered {
    pub(super) fn fails(&self) -> bool {
        self.actual != Some(self.expected)
    }
}

pub struct Evidence<'a> {
    pub(super) puzzle: AnyPuzzle,
    /// The first is the counterexample's.
    pub(super) runs: Vec<Answered>,
    /// What the stage in hand may still ask.
    pub meter: Meter,
    ask: &'a mut Ask<'a>,
    asked: HashSet<Input>,
    too_slow: usize,
    rng: Rng,
}

impl<'a> Evidence<'a> {
    pub fn new(puzzle: AnyPuzzle, ask: &'a mut Ask<'a>, allowance: Allowance) -> Self {
        let (asked, runs, meter) = (HashSet::new(), Vec::new(), allowance.start());
        Self { puzzle, ask, asked, runs, too_slow: 0, meter, rng: rng_at(SEED, 0) }
    }

    pub(super) fn has_room(&self) -> bool {
        self.meter.has_room() && self.too_slow < MOST_TOO_SLOW
    }

    pub fn failures(&self) -> impl Iterator<Item = &Answered> + Clone {
        self.runs.iter().filter(|run| run.fails())
    }

    /// Runs those of `cases` that are new and legal, in small groups while there is room. Returns
    /// where their runs are.
    pub fn ask(
        &mut self,
        cases: impl IntoIterator<Item = Input>,
    ) -> Result<std::ops::Range<usize>> {
        let (mut cases, first) = (cases.into_iter(), self.runs.len());
        while self.has_room() {
            ensure_not_stopped()?;
            let is_new = |case: &Input| self.puzzle.allows(case) && self.asked.insert(case.clone());
            let group: Vec<Input> = cases.by_ref().filter(is_new).take(8).collect();
            if group.is_empty() {
                break;
            }
            self.meter.spend(group.len() as u64);
            for (reply, case) in (self.ask)(&group)?.into_iter().zip(group) {
                let actual = match reply {
                    Reply::Number(answer) => Some(answer),
                    Reply::NoNumber => None,
                    Reply::TooSlow => {
                        self.too_slow += 1;
                        continue;
                    }
                };
                self.runs.push(Answered { expected: self.puzzle.solve(&case), case, actual });
            }
        }
        Ok(first..self.runs.len())
    }

    /// Whether the statement has such cases.
    pub(super) fn can_have(&self, wanted: Wanted) -> bool {
        Input::smallest(self.puzzle.format(), &wanted.into()).is_ok()
    }

    pub(super) fn generated(&mut self, wanted: &[Wanted]) -> Vec<Input> {
        let (puzzle, seed) = (self.puzzle, self.rng.u64(..));
        let generate = |index| puzzle.generate_at(seed, index, wanted[index as usize]);
        let mut cases = parallel::map(wanted.len() as u64, generate);
        cases.retain(|case| !puzzle.is_costly(case));
        cases
    }

    /// Edits and images of the cheaper failing cases, and a few of passing ones.
    pub(super) fn neighbours(&mut self, count: usize) -> Vec<Input> {
        let mut parents: Vec<&Input> =
            self.runs.iter().filter(|run| run.fails()).map(|run| &run.case).collect();
        parents.sort_by_cached_key(|case| self.puzzle.cost(case));
        parents.truncate(40);
        let (puzzle, rng) = (self.puzzle, &mut self.rng);
        let neighbour = |_| {
            let other = &self.runs[rng.usize(..self.runs.len())].case;
            let parent = rng.choice(&parents).copied().filter(|_| rng.u8(..5) > 0).unwrap_or(other);
            let image = rng.choice([puzzle.images(parent), vec![parent.clone()]].concat())?;
            let edited = (0..rng.u8(..3)).fold(image, |case, _| puzzle.mutate(rng, &case));
            let is_near =
                edited.size().side <= parent.size().side + 1 && !puzzle.is_costly(&edited);
            (is_near && puzzle.allows(&edited)).then_some(edited)
        };
        (0..count).filter_map(neighbour).filter(|case| !self.asked.contains(case)).collect()
    }

    /// Passes and failures of many kinds, about the size of the counterexample.
    pub(super) fn gather(&mut self, allowance: Allowance) -> Result<()> {
        let (case, puzzle, whole) = (self.runs[0].case.clone(), self.puzzle, allowance.start());
        // The suite holds the cases that set a mistake apart from those like it, so it has most.
        self.meter = Allowance { backstop: allowance.backstop * 2 / 3, ..allowance }.start();
        let (is_affordable, mut listed) = (!puzzle.is_costly(&case), puzzle.suite_cases());
        listed.retain(|case| puzzle.is_cheap(case));
        self.rng.shuffle(&mut listed);
        let images = puzzle.images(&case).into_iter().filter(|_| is_affordable);
        let asked = self.ask(images.chain(listed))?.len() as u64;
        self.meter = whole;
        self.meter.spend(asked);
        let sides = (case.size().side.max(3)..).take(3).map(|side| ANY.side(side));
        let sides: Vec<Wanted> =
            sides.filter(|&wanted| is_affordable && self.can_have(wanted)).collect();
        let batch = allowance.runs as usize / 9;
        for _ in 0..2 {
            let generated = self.generated(&sides.repeat(batch / sides.len().max(1)));
            self.ask(generated)?;
            let neighbours = self.neighbours(batch);
            self.ask(neighbours)?;
        }
        Ok(())
    }
}
