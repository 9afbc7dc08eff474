//! A case with a plan that bounds the work done on it, and the one check that the fuzz targets and
//! the proptests both run.
//!
//! The bytes are the plan's five and then the case's. Their meaning may change between releases.

use std::mem::replace;

use fastrand::Rng;

use crate::budgets::BUDGETS;
use crate::cases::generate;
use crate::cases::rng::hash_of;
use crate::compare::counterexample::Counterexample;
use crate::compare::disagreement::Disagreement;
use crate::compare::lockstep::{Lockstep, REFERENCES};
use crate::guard::panics::try_helper;
use crate::minimize::pass::Shrink;
use crate::puzzle::Spec;
use crate::puzzle::engine::{Engines, answer_class};
use crate::puzzle::features::{Seen, counted};
use crate::schema::bytes::Codec;
use crate::schema::choices::Range;
use crate::schema::fit::{Bounds, Wanted};
use crate::schema::input::Case;
use crate::{compare, puzzle};

/// A puzzle's outcomes, and then its sibling's.
pub(crate) const OUTCOMES: usize = 1024;
const PLAN_BYTES: usize = 5;
/// In how many of 256 plans a cheap case is played on the fast engine, to see how it turns out.
const SCREENED: u8 = 96;
/// In how many any other case is, and the cheapest are compared in full.
const RARELY: u8 = 8;
/// The effort for a case fresh from the generator. Such plans audit the shortcuts too.
const AIMED: u8 = RARELY - 1;

/// What one execution reached.
pub struct Reached {
    pub(crate) situations: Seen,
    pub(crate) outcomes: Vec<usize>,
    pub(crate) steps: usize,
}

/// Which comparisons one test case makes. From random bytes, each flag is set one time in four.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// Plays the puzzle's sibling.
    pub sibling: bool,
    /// Compares the fast engines too. Otherwise they only vote.
    pub fast_engines: bool,
    /// A whole comparison includes the invariants and the slow searches.
    pub invariants: bool,
    /// Tells libFuzzer of the features that were met, which costs more than the comparison.
    pub features: bool,
    /// With 0 the whole case is compared, and from 96 only a few steps.
    pub effort: u8,
    /// Picks those steps.
    pub seed: [u8; 3],
}

impl From<[u8; PLAN_BYTES]> for Plan {
    fn from([flags, effort, seed @ ..]: [u8; PLAN_BYTES]) -> Self {
        let [sibling, fast_engines, invariants, features] =
            [0, 2, 4, 6].map(|at| flags >> at & 3 == 3);
        Self { sibling, fast_engines, invariants, features, effort, seed }
    }
}

impl Plan {
    fn to_bytes(self) -> [u8; PLAN_BYTES] {
        let Self { sibling, fast_engines, invariants, features, effort, seed: [a, b, c] } = self;
        let flags = [features, invariants, fast_engines, sibling];
        [flags.into_iter().fold(0, |bits, flag| (bits << 2) + 3 * u8::from(flag)), effort, a, b, c]
    }
}

/// The ways in which cases have turned out so far. A case with a new one is compared whole.
pub struct Outcomes(pub(super) [bool; OUTCOMES]);

impl Default for Outcomes {
    fn default() -> Self {
        Self([false; OUTCOMES])
    }
}

/// One input of a fuzz target or a proptest.
pub struct TestCase<P: Spec> {
    /// The puzzle.
    pub puzzle: P,
    /// What to compare.
    pub plan: Plan,
    /// The puzzle's input.
    pub case: P::Case,
}

impl<P: Spec> TestCase<P> {
    /// What a fuzz target makes of these bytes.
    pub fn decode(puzzle: P, bytes: &[u8]) -> Self {
        let plan = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        let input = Codec::of(P::SCHEMA).decode(bytes.get(PLAN_BYTES..).unwrap_or_default());
        let case = generate::allowed(puzzle, input, &Bounds::of(Range::Harness));
        Self { puzzle, plan: plan.into(), case }
    }

    /// Bytes that [`Self::decode`] to this.
    pub fn encode(&self) -> Vec<u8> {
        [&self.plan.to_bytes()[..], &Codec::of(P::SCHEMA).encode(&self.case.to_input())].concat()
    }

    /// A test case that compares all of `case` under the main rules.
    pub fn whole(puzzle: P, case: P::Case, rng: &mut Rng) -> Self {
        Self { puzzle, plan: [0b1111_0000, 0, rng.u8(..), rng.u8(..), rng.u8(..)].into(), case }
    }

    pub(crate) fn rules(&self) -> P {
        self.puzzle.extras().sibling.filter(|_| self.plan.sibling).unwrap_or(self.puzzle)
    }

    fn lockstep(&self, rules: P, mistake: Option<P::Mistake>) -> Lockstep<'static, P> {
        let mut machines = rules.engines();
        let mut tie_breakers: fn(P) -> Engines<P> = |_| Vec::new();
        match mistake {
            Some(mistake) => drop(machines.splice(1.., [compare::planted(rules, mistake)])),
            None if !self.plan.fast_engines => {
                machines.truncate(REFERENCES);
                tie_breakers = |rules| rules.engines().split_off(REFERENCES);
            }
            None => {}
        }
        Lockstep::of(rules, machines)
            .with_tie_breakers(tie_breakers)
            .budget(BUDGETS.difference_steps)
    }

    /// Compares the steps that the plan picks, and returns their number.
    fn compare_some(&self, lockstep: &mut Lockstep<P>) -> Result<usize, Disagreement> {
        let (case, seed) = (&self.case, self.plan.seed);
        let rng = &mut Rng::with_seed(hash_of(seed));
        let compared = lockstep.random_walk(case, rng, 32 << (seed[0] % 4))?;
        if !compared.is_cut_short && !compared.repeats {
            lockstep.answers(case, &compared, 0..)?;
        }
        Ok(compared.steps)
    }

    /// Whether the plan asks for the whole case to be compared, and for it to be screened. The
    /// more that costs, the fewer plans ask.
    fn depth(&self, rules: P) -> [bool; 2] {
        let effort = self.plan.effort;
        if effort >= SCREENED {
            return [false; 2];
        }
        let cost = puzzle::cost(rules, &self.case).unwrap_or(0);
        let whole = (BUDGETS.start_up_cost / cost.max(1)).clamp(1, RARELY.into());
        match cost <= BUDGETS.start_up_cost {
            true => [u64::from(effort) < whole, true],
            false if cost <= generate::cheap_cost(rules) => [effort < RARELY, true],
            false if self.plan.sibling => [effort == 0, false],
            false => [effort == 0, effort < RARELY],
        }
    }

    /// Compares a few steps, on the engines or on the first and a planted `mistake`. With `met`, the
    /// plan may ask for the whole case, and so may a new outcome.
    ///
    /// # Errors
    /// The first disagreement.
    pub fn check(
        mut self,
        mistake: Option<P::Mistake>,
        mut met: Option<&mut Outcomes>,
    ) -> Result<Reached, Counterexample> {
        // A fault belongs to the main puzzle.
        self.plan.sibling &= mistake.is_none() && self.puzzle.extras().sibling.is_some();
        let (rules, case, goes_deep) = (self.rules(), &self.case, met.is_some());
        let failure = |found| Counterexample::new(rules, case, found);
        let mut situations = Seen::default();
        let mut lockstep = self.lockstep(rules, mistake);
        let mut steps = self.compare_some(&mut lockstep).map_err(failure)?;
        if self.plan.features {
            let features = counted(rules.extras().coverage.families());
            rules
                .extras()
                .coverage
                .observe(case, Some(lockstep.path()), &mut |seen| situations.add(seen & features));
        }
        if self.plan.seed[2].is_multiple_of(32) {
            lockstep
                .invariant(case, 0, None, |machine| {
                    rules.extras().invariants.engine_invariant(machine, case)
                })
                .map_err(failure)?;
        }

        if goes_deep && mistake.is_none() && self.plan.effort == AIMED {
            compare::audit(rules, case).map_err(failure)?;
        }

        let [whole, screened] = if goes_deep { self.depth(rules) } else { [false; 2] };
        let first = usize::from(self.plan.sibling) * OUTCOMES / 2;
        let found = screened.then(|| try_helper("screening a case", || outcomes(rules, case)));
        // If the fast engine has panicked there, the full comparison reports it.
        let has_panicked = found == Some(None);
        let number = |outcome: usize| first + outcome % (OUTCOMES / 2);
        let outcomes = Vec::from_iter(found.into_iter().flatten().flatten().map(number));
        let is_new =
            |&&outcome: &&usize| met.as_mut().is_some_and(|it| !replace(&mut it.0[outcome], true));
        let is_earned = outcomes.iter().filter(is_new).count() > 0;
        if is_earned || has_panicked || (whole && screened && self.plan.invariants) {
            steps += compare::engines(rules, case, mistake).map_err(failure)?.steps;
        } else if whole {
            // The same on the plan's own engines, without the invariants and any slow searches.
            // A case too costly to screen is still finished if it has few states.
            let most = if screened { BUDGETS.difference_steps } else { BUDGETS.brief_steps / 4 };
            let compared = lockstep.walk_within(case, most).map_err(failure)?;
            let first =
                if mistake.is_some() { 1 } else { 2 * usize::from(rules.engines().len() > 2) };
            if !compared.is_cut_short {
                lockstep.answers(case, &compared, first..).map_err(failure)?;
            }
            steps += compared.steps;
        }
        Ok(Reached { situations, outcomes, steps })
    }

    /// Edits the case, or now and then draws a new one. The plan is drawn afresh, so that no
    /// costly one takes over a corpus.
    pub(crate) fn mutate(&mut self, rng: &mut Rng) {
        let fresh = Plan::from([0; PLAN_BYTES].map(|_| rng.u8(..)));
        self.plan = Plan { seed: if rng.bool() { self.plan.seed } else { fresh.seed }, ..fresh };
        if rng.u8(..) < 6 {
            self.case = generate::generate(self.rules(), rng, Wanted::any(Range::Harness));
            // A generated case is aimed at how it turns out, so that is looked at.
            self.plan.effort = AIMED;
        } else {
            self.case = generate::mutate(self.rules(), rng, &self.case);
        }
    }

    /// Takes a minimizer's candidate or a random case that fits in `bytes`, for `cargo fuzz tmin`.
    pub(crate) fn shrink(&mut self, rng: &mut Rng, bytes: usize) {
        let codec = Codec::of(P::SCHEMA);
        let mut passes = self.rules().passes();
        rng.shuffle(&mut passes);
        let fits = |case: &P::Case| {
            generate::breach::<P>(case, Range::Harness).is_none()
                && PLAN_BYTES + codec.encode(&case.to_input()).len() <= bytes
        };
        let smaller = passes.iter().filter(|pass| !pass.is_search).find_map(|pass| {
            let candidates: Vec<_> = try_helper("a shrink pass", || {
                pass.candidates(self.case.clone()).take(1000).filter(fits).collect()
            })?;
            rng.choice(candidates)
        });
        self.case = smaller.filter(|_| rng.bool()).unwrap_or_else(|| {
            let mut fresh = vec![0; rng.usize(..=bytes.saturating_sub(PLAN_BYTES))];
            rng.fill(&mut fresh);
            generate::allowed(self.puzzle, codec.decode(&fresh), &Bounds::of(Range::Harness))
        });
        self.plan = Plan { effort: 0, invariants: true, ..self.plan };
    }
}

fn outcomes<P: Spec>(puzzle: P, case: &P::Case) -> Vec<usize> {
    let of_answer = || answer_class(puzzle::solve(puzzle, case));
    puzzle.extras().coverage.outcomes(case).unwrap_or_else(|| vec![of_answer()])
}
