//! Slips, made mechanically: a wrong action that is taken only in one situation.
//!
//! A case exposes a slip if the slip changes its answer, since that is all that a program shows.

use super::seen::names;
use super::situations::{Facts, Situations, bits};
use super::{Generate, Range, Shape, parallel, rng_at, suite};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slip {
    /// An index into [`Slips::ACTIONS`].
    pub(crate) action: usize,
    pub(crate) when: Facts,
}

/// A case at a boundary. A program that is wrong there in any one of its `ways` fails it.
pub(crate) struct Crossing<Case> {
    pub(crate) boundary: &'static str,
    pub(crate) case: Case,
    /// Each is some facts that hold together at the boundary.
    pub(crate) ways: Vec<Facts>,
}

pub(crate) trait Slips: Situations + Generate {
    const ACTIONS: &'static [&'static str];

    /// Tells of any slip whether it is seen to change the answer of `case`. A yes is always
    /// borne out by playing the slip; a search that would be long may end in a no.
    fn exposer(self, case: &Self::Case) -> impl FnMut(Slip) -> bool;

    /// Cases that each reach a boundary of the statement, for the suite to choose from.
    fn crossings(self) -> Vec<Crossing<Self::Case>>;

    /// About how long a plain solution takes on this case, in any unit.
    fn cost(self, case: &Self::Case) -> u64;
    /// What the suite may cost in all, and how many cases are drawn to choose it from.
    fn suite_budget(self) -> (u64, u64);
}

/// Every action in every situation. Those that no case exposes are left out of all figures.
pub(crate) fn all<P: Slips>() -> Vec<Slip> {
    let every_fact = P::FAMILIES.iter().fold(0, |all, family| all | family.all());
    let situations = bits(every_fact).flat_map(|first| {
        bits(every_fact >> first << first).map(move |second| 1 << first | 1 << second)
    });
    situations
        .flat_map(|when| (0..P::ACTIONS.len()).map(move |action| Slip { action, when }))
        .collect()
}

impl Slip {
    pub(crate) fn is_held_back<P: Slips>(self) -> bool {
        self.when & !P::FACTS != 0
    }

    pub(crate) fn name<P: Slips>(self) -> String {
        format!("{} when {}", P::ACTIONS[self.action], names::<P>(self.when).join(" and "))
    }
}

/// Which of `slips` any of `cases` exposes.
fn exposed_by<P: Slips>(puzzle: P, slips: &[Slip], cases: &[P::Case]) -> Vec<bool> {
    let mut exposed = vec![false; slips.len()];
    for batch in cases.chunks(16) {
        let found = parallel::map(batch.len() as u64, |index| {
            let mut exposes = puzzle.exposer(&batch[index as usize]);
            (0..slips.len())
                .filter(|&slip| !exposed[slip] && exposes(slips[slip]))
                .collect::<Vec<_>>()
        });
        found.into_iter().flatten().for_each(|slip| exposed[slip] = true);
    }
    exposed
}

/// How many generated and uniform cases a score draws.
pub(crate) const SCORED_CASES: u64 = 1000;

/// Of the slips that any of these cases exposes, how many each source does.
#[derive(Default)]
pub(crate) struct Shares {
    pub(crate) exposable: usize,
    pub(crate) suite: usize,
    pub(crate) generated: usize,
    pub(crate) suite_and_generated: usize,
    pub(crate) uniform: usize,
    pub(crate) left_by_suite: Vec<String>,
    pub(crate) left_by_generated: Vec<String>,
}

/// The shares of the slips that the suite was chosen for, and of those held back.
pub(crate) fn score<P: Slips>(puzzle: P) -> [Shares; 2] {
    // The suite was drawn with other seeds.
    const SEED: u64 = 1;
    let slips = all::<P>();
    let generated = parallel::map(SCORED_CASES, |index| {
        puzzle.generate_at(SEED, index, Range::Statement, Shape::default())
    });
    let uniform =
        (0..SCORED_CASES).map(|index| P::generate_uniform(&mut rng_at(SEED, index))).collect();
    let [suite, generated, uniform] =
        [suite::cases(puzzle), generated, uniform].map(|cases| exposed_by(puzzle, &slips, &cases));
    let mut both = [Shares::default(), Shares::default()];
    for (index, slip) in slips.into_iter().enumerate() {
        let (suite, generated, uniform) = (suite[index], generated[index], uniform[index]);
        if suite || generated || uniform {
            let shares = &mut both[usize::from(slip.is_held_back::<P>())];
            shares.exposable += 1;
            shares.suite += usize::from(suite);
            shares.generated += usize::from(generated);
            shares.suite_and_generated += usize::from(suite || generated);
            shares.uniform += usize::from(uniform);
            shares.left_by_suite.extend((!suite).then(|| slip.name::<P>()));
            shares.left_by_generated.extend((!generated).then(|| slip.name::<P>()));
        }
    }
    both
}
