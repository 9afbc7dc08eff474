//! The situations that some cases exercise.

use super::panics::aside;
pub(crate) use super::situations::Seen;
use super::situations::{Facts, Family, Situations, bits};
use super::{parallel, suite};

impl Seen {
    pub(crate) fn of<P: Situations>(puzzle: P, case: &P::Case) -> Self {
        let mut seen = Self::default();
        puzzle.observe(case, &mut |facts| seen.add(facts & P::FACTS));
        seen
    }

    pub(crate) fn of_all<P: Situations>(
        puzzle: P,
        cases: u64,
        case: impl Fn(u64) -> P::Case + Sync,
    ) -> Self {
        let mut shares = vec![Self::default(); parallel::all_cores()];
        parallel::map_with(&mut shares, cases, |seen, index| {
            // A broken engine has its own report, and must not cost us that.
            aside("counting situations", || seen.join(&Self::of(puzzle, &case(index))));
        });
        shares.iter().fold(Self::default(), |mut all, share| {
            all.join(share);
            all
        })
    }

    /// Every situation known to be possible in the statement's range. The suite holds them all.
    pub(crate) fn possible<P: Situations>(puzzle: P) -> Self {
        let cases = suite::cases(puzzle);
        Self::of_all(puzzle, cases.len() as u64, |index| cases[index as usize].clone())
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(own, other)| *own |= other);
    }

    /// Whether this situation, of one fact or two, is in the set.
    #[inline]
    pub(crate) fn has(&self, situation: Facts) -> bool {
        self.0[situation.trailing_zeros() as usize % 128] & situation == situation
    }

    pub(crate) fn situations(&self) -> impl Iterator<Item = Facts> {
        (0..128).flat_map(|first| {
            bits(self.0[first] >> first << first).map(move |second| 1 << first | 1 << second)
        })
    }
}

/// How many of the suite's situations a run exercised.
pub(crate) struct Exercised {
    pub(crate) total: usize,
    /// Each as its facts, such as `direction=down`.
    pub(crate) missed: Vec<Vec<String>>,
}

impl Exercised {
    pub(crate) fn new<P: Situations>(seen: &Seen, possible: &Seen) -> Self {
        let missed = possible.situations().filter(|&situation| !seen.has(situation));
        Self { total: possible.situations().count(), missed: missed.map(names::<P>).collect() }
    }

    pub(crate) fn covered(&self) -> usize {
        self.total - self.missed.len()
    }
}

/// Each fact as `family=value`.
pub(crate) fn names<P: Situations>(facts: Facts) -> Vec<String> {
    let of_family = |family: &'static &Family| {
        let held = (0..family.values.len()).filter(move |&value| facts & family.is(value) != 0);
        held.map(|value| format!("{}={}", family.name, family.values[value].replace(' ', "-")))
    };
    P::FAMILIES.iter().flat_map(of_family).collect()
}
