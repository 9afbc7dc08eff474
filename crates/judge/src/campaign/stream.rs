//! A numbered stream of cases: listed ones first, then generated ones.
//!
//! Where only a format guides them, they start small and grow. Those that turn out in a new way are
//! kept, and later cases are edits of them. Case `i` depends on earlier rounds alone, so it is the
//! same at any number of jobs.

use twinboard_core::cases::rng::rng_at;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::{USUAL_VALUES, Wanted};
use twinboard_core::schema::format::MOST_VALUES;
use twinboard_core::schema::input::Input;

use crate::problem::{OrDropped, Problem};

pub struct Stream {
    pub problem: Problem,
    pub listed: Vec<Input>,
    pub seed: u64,
    pub range: Range,
    /// Each with its number, in order.
    pub(super) corpus: Vec<(u64, Input)>,
}

impl Stream {
    pub fn new(problem: Problem, listed: Vec<Input>, seed: u64, range: Range) -> Self {
        Self { problem, listed, seed, range, corpus: Vec::new() }
    }

    /// The numbers of the round that has this case. All listed cases are in the first.
    pub(super) fn round(&self, index: u64) -> std::ops::Range<u64> {
        let listed = self.listed.len() as u64;
        let generated = index.saturating_sub(listed);
        let length = if generated < 1024 { 64 } else { 512 };
        let start = listed + generated / length * length;
        match self.problem.is_unaimed() {
            true => start..start + length,
            false if self.problem.generates() => 0..u64::MAX,
            false => 0..listed,
        }
    }

    pub fn case(&self, index: u64) -> OrDropped<Input> {
        let Some(generated) = index.checked_sub(self.listed.len() as u64) else {
            return Ok(self.listed[index as usize].clone());
        };
        let (problem, rng) = (self.problem, &mut rng_at(self.seed, generated));
        let values = match generated {
            _ if !problem.is_unaimed() => USUAL_VALUES,
            ..12 => 30,
            12..40 => 100,
            // An engine has no time limit, so its cases stay smaller than a program's.
            _ if generated % 512 == 256 && problem.puzzle().is_none() => MOST_VALUES,
            _ if generated % if problem.puzzle().is_some() { 256 } else { 64 } == 0 => 60_000,
            _ if generated % 4 == 1 => USUAL_VALUES,
            _ => 300,
        };
        let round = self.round(index).start;
        let kept = &self.corpus[..self.corpus.partition_point(|it| it.0 < round)];
        let edited = (generated >= 64 && generated % 4 >= 2).then(|| {
            // The later that a case was kept, the rarer is what it does.
            let parent =
                kept.get(rng.usize(..kept.len().max(1)).max(rng.usize(..kept.len().max(1))))?;
            let edited =
                (0..rng.u8(1..5)).fold(parent.1.clone(), |case, _| problem.mutate(rng, &case));
            Some(edited).filter(|it| {
                *it != parent.1 && (self.range == Range::Harness || problem.breach(it).is_none())
            })
        });
        edited
            .flatten()
            .map_or_else(|| problem.generate(rng, Wanted { values, ..Wanted::any(self.range) }), Ok)
    }
}
