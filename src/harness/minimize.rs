//! Shrinks a failing case. Every case it keeps is valid, is simpler than the last, and fails.

use std::collections::HashSet;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use crate::puzzle::{Disagreement, Puzzle, Range, Size, rng_at};

/// The most work that shrinking may do.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) evaluations: u64,
    /// How many fresh cases may pass in a row before the search for a smaller one stops.
    pub(crate) fresh_cases: usize,
    /// A safety net for slow checks. A run that reaches it may not repeat exactly.
    pub(crate) time: Duration,
}

impl Effort {
    /// For checks that run inside this process.
    pub(crate) const THOROUGH: Self =
        Self { evaluations: 100_000, fresh_cases: 20_000, time: Duration::from_secs(20) };
}

pub(crate) struct Shrunk<Case, Failure> {
    pub(crate) case: Case,
    pub(crate) failure: Failure,
    pub(crate) evaluations: u64,
}

pub(crate) struct Minimizer<'a, P: Puzzle> {
    pub(crate) puzzle: P,
    pub(crate) range: Range,
    pub(crate) effort: Effort,
    /// Cases to try in place of the failing one, if they are smaller.
    pub(crate) hints: &'a [P::Case],
}

impl<P: Puzzle> Minimizer<'_, P> {
    /// `fails` returns how a case fails, or `None` if it does not fail in the way that counts.
    pub(crate) fn shrink<Failure>(
        &self,
        case: P::Case,
        failure: Failure,
        mut fails: impl FnMut(&P::Case) -> Option<Failure>,
    ) -> Shrunk<P::Case, Failure> {
        let Ok(shrunk) = self.try_shrink(case, failure, |case| Ok::<_, Infallible>(fails(case)));
        shrunk
    }

    /// As [`Self::shrink`], with a check that may itself go wrong.
    pub(crate) fn try_shrink<Failure, Error>(
        &self,
        case: P::Case,
        failure: Failure,
        fails: impl FnMut(&P::Case) -> Result<Option<Failure>, Error>,
    ) -> Result<Shrunk<P::Case, Failure>, Error> {
        let mut search = Search {
            minimizer: self,
            clutter: self.puzzle.clutter(&case),
            best: Shrunk { case, failure, evaluations: 0 },
            tried: HashSet::new(),
            started: Instant::now(),
            fails,
        };
        search.edit()?;
        for round in 0.. {
            let (case, size) = (search.best.case.clone(), P::size(&search.best.case));
            let hints = self.hints.iter().filter(|hint| P::size(hint) < size).cloned();
            let fresh = self.puzzle.smaller_lookalikes(&case, self.range, rng_at(0, round));
            if search.adopt_first(hints.chain(fresh.take(self.effort.fresh_cases)))?.is_none() {
                break;
            }
            search.edit()?;
        }
        Ok(search.best)
    }
}

struct Search<'a, P: Puzzle, Failure, Check> {
    minimizer: &'a Minimizer<'a, P>,
    best: Shrunk<P::Case, Failure>,
    clutter: u64,
    tried: HashSet<P::Case>,
    started: Instant,
    fails: Check,
}

impl<P: Puzzle, Failure, Error, Check: FnMut(&P::Case) -> Result<Option<Failure>, Error>>
    Search<'_, P, Failure, Check>
{
    /// Applies shrink steps until a whole pass finds none that helps. A pass goes on from the
    /// step that helped: the bolder ones before it have only just failed.
    fn edit(&mut self) -> Result<(), Error> {
        let mut skipped = 0;
        loop {
            let case = self.best.case.clone();
            match self.adopt_first(self.minimizer.puzzle.shrink_steps(&case).skip(skipped))? {
                Some(position) => skipped += position,
                None if skipped > 0 => skipped = 0,
                None => return Ok(()),
            }
        }
    }

    /// Keeps the first candidate that is simpler and fails, and returns its position.
    fn adopt_first(
        &mut self,
        mut candidates: impl Iterator<Item = P::Case>,
    ) -> Result<Option<usize>, Error> {
        let Minimizer { puzzle, range, effort, .. } = *self.minimizer;
        let size: Size = P::size(&self.best.case);
        for position in 0.. {
            if self.best.evaluations >= effort.evaluations || self.started.elapsed() >= effort.time
            {
                break;
            }
            let Some(candidate) = candidates.next() else {
                break;
            };
            if P::size(&candidate) > size || P::breach(&candidate, range).is_some() {
                continue;
            }
            let clutter = puzzle.clutter(&candidate);
            if (P::size(&candidate), clutter) >= (size, self.clutter)
                || !self.tried.insert(candidate.clone())
            {
                continue;
            }
            self.best.evaluations += 1;
            if let Some(failure) = (self.fails)(&candidate)? {
                (self.best.case, self.best.failure, self.clutter) = (candidate, failure, clutter);
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

/// Shrinks a case on which `compare` found a disagreement. A wrong answer stays a wrong answer,
/// and a case that the statement allows stays one, so that any solution can be run on it.
pub(crate) fn shrink_disagreement<P: Puzzle>(
    puzzle: P,
    case: P::Case,
    found: Disagreement,
    fault: Option<P::Model>,
    compare: impl Fn(&P::Case) -> Result<(), Disagreement>,
) -> Shrunk<P::Case, Disagreement> {
    let range = if P::breach(&case, Range::Statement).is_none() {
        Range::Statement
    } else {
        Range::Harness
    };
    let needs_wrong_answer = found.changes_answer();
    let minimizer = Minimizer { puzzle, range, effort: Effort::THOROUGH, hints: &[] };
    minimizer.shrink(case, found, |candidate| {
        // A planted fault's answer is much quicker to get than its lockstep.
        if needs_wrong_answer
            && fault.is_some_and(|fault| {
                puzzle.solve_wrongly(candidate, fault) == puzzle.solve(candidate)
            })
        {
            return None;
        }
        compare(candidate).err().filter(|found| found.changes_answer() || !needs_wrong_answer)
    })
}
