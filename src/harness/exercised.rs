//! The situations that some cases exercise.

use super::oracle::AnyPuzzle;
use super::panics::aside;
use super::parallel;
use super::schema::input::Input;
use super::situations::{Seen, counted, names};

pub(crate) fn seen_in(puzzle: AnyPuzzle, case: &Input) -> Seen {
    let (mut seen, facts) = (Seen::default(), counted(puzzle.families()));
    puzzle.observe(case, &mut |held| seen.add(held & facts));
    seen
}

fn seen_in_all(puzzle: AnyPuzzle, cases: u64, case: impl Fn(u64) -> Input + Sync) -> Seen {
    let mut shares = vec![Seen::default(); parallel::all_cores()];
    let cases = if puzzle.families().is_empty() { 0 } else { cases };
    parallel::map_with(&mut shares, cases, |seen, index| {
        // A broken engine has its own report, and must not cost us that.
        aside("counting situations", || seen.join(&seen_in(puzzle, &case(index))));
    });
    shares.iter().fold(Seen::default(), |mut all, share| {
        all.join(share);
        all
    })
}

/// How many of the suite's situations a run exercised.
pub(crate) struct Exercised {
    pub(crate) total: usize,
    /// Each as its facts, such as `family=value`.
    pub(crate) missed: Vec<Vec<String>>,
}

impl Exercised {
    pub(crate) fn by(puzzle: AnyPuzzle, cases: u64, case: impl Fn(u64) -> Input + Sync) -> Self {
        let (seen, suite) = (seen_in_all(puzzle, cases, case), puzzle.suite());
        let possible =
            seen_in_all(puzzle, suite.len() as u64, |at| suite[at as usize].case.clone());
        let missed = possible.situations().filter(|&situation| !seen.has(situation));
        let missed = missed.map(|situation| names(puzzle.families(), situation)).collect();
        Self { total: possible.situations().count(), missed }
    }

    pub(crate) fn covered(&self) -> usize {
        self.total - self.missed.len()
    }
}
