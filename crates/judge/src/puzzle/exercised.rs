//! The situations that some cases exercise.

use twinboard_core::guard::panics::try_helper;
use twinboard_core::parallel;
use twinboard_core::puzzle::features::{Seen, counted, names};
use twinboard_core::schema::input::Input;

use super::AnyPuzzle;

pub fn seen_in(puzzle: AnyPuzzle, case: &Input) -> Seen {
    let (mut seen, features) = (Seen::default(), counted(puzzle.families()));
    puzzle.observe(case, &mut |held| seen.add(held & features));
    seen
}

fn seen_in_all(puzzle: AnyPuzzle, cases: u64, case: impl Fn(u64) -> Input + Sync) -> Seen {
    let mut shares = vec![Seen::default(); parallel::all_cores()];
    let cases = if puzzle.families().is_empty() { 0 } else { cases };
    parallel::map_with(&mut shares, cases, |seen, index| {
        // A broken engine has its own report, and must not cost us that.
        try_helper("counting situations", || seen.join(&seen_in(puzzle, &case(index))));
    });
    shares.iter().fold(Seen::default(), |mut all, share| {
        all.join(share);
        all
    })
}

/// How many of the suite's situations a run exercised.
#[derive(Default)]
pub struct Exercised {
    pub total: usize,
    /// Each as its features, such as `family=value`.
    pub missed: Vec<Vec<String>>,
}

impl Exercised {
    pub fn by(puzzle: AnyPuzzle, cases: u64, case: impl Fn(u64) -> Input + Sync) -> Self {
        let (seen, suite) = (seen_in_all(puzzle, cases, case), puzzle.suite());
        let possible =
            seen_in_all(puzzle, suite.len() as u64, |at| suite[at as usize].case.clone());
        let missed = possible.situations().filter(|&situation| !seen.has(situation));
        let missed = missed.map(|situation| names(puzzle.families(), situation)).collect();
        Self { total: possible.situations().count(), missed }
    }

    pub fn covered(&self) -> usize {
        self.total - self.missed.len()
    }
}
