//! One execution of a fuzz target: a case, and a plan that bounds the work done on it.
//!
//! The bytes are the plan's five and then the case's. Their number alone gives the case's size,
//! so fewer bytes never mean a larger case. Their meaning may change between releases.

use std::fmt;

use fastrand::Rng;

use super::panics::aside;
use super::situations::{Facts, Seen, Situations};
use super::{Counterexample, Disagreement, Faults, Generate, Lockstep, Range, Shape};

/// A puzzle whose executions can be kept short, and told apart by what happens in them.
pub(crate) trait Fuzz: Faults + Generate + Situations {
    const MAIN: Self;

    /// The sibling's rules, where they are affordable on this case.
    fn sibling(case: &Self::Case) -> Option<Self>;
    fn decode(bytes: &[u8]) -> Self::Case;
    fn encode(case: &Self::Case) -> Vec<u8>;

    /// Compares a few steps that `choices` picks, tells `see` their facts, and returns their number.
    fn compare_some(
        self,
        lockstep: &mut Lockstep<Self>,
        case: &Self::Case,
        choices: [u8; 3],
        see: Option<&mut dyn FnMut(Facts)>,
    ) -> Result<usize, Disagreement>;

    /// Plays the whole case on the fast engine, and tells how it turns out, as numbers below
    /// [`OUTCOMES`].
    fn screen(self, case: &Self::Case, see: &mut dyn FnMut(usize));
    /// In how many of 256 plans this case is compared in full, and in how many it is screened.
    fn shares(case: &Self::Case) -> [u8; 2];
}

pub(crate) const OUTCOMES: usize = 1024;

/// What one execution reached.
pub(crate) struct Reached {
    pub(crate) situations: Seen,
    pub(crate) outcomes: Vec<usize>,
    pub(crate) steps: usize,
}

#[derive(Clone, Copy)]
struct Plan {
    /// Two bits each for the rules, the rival, the laws, and whether situations are fed back.
    flags: u8,
    /// Against [`Fuzz::shares`]. With 0 the whole case is compared.
    effort: u8,
    choices: [u8; 3],
}

const PLAN_BYTES: usize = 5;

pub(crate) struct Trial<P: Fuzz> {
    plan: Plan,
    pub(crate) case: P::Case,
}

impl<P: Fuzz> Trial<P> {
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        let (head, rest) = bytes.split_at(PLAN_BYTES.min(bytes.len()));
        let [flags, effort, choices @ ..]: [u8; PLAN_BYTES] =
            std::array::from_fn(|index| head.get(index).copied().unwrap_or(0));
        Self { plan: Plan { flags, effort, choices }, case: P::decode(rest) }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let Plan { flags, effort, choices } = self.plan;
        [&[flags, effort][..], &choices, &P::encode(&self.case)].concat()
    }

    /// A trial that compares all of `case` under the main rules, with random choices.
    #[cfg(feature = "cli")]
    pub(crate) fn whole(case: P::Case, rng: &mut Rng) -> Self {
        Self { plan: Plan { flags: 0, effort: 0, choices: [0; 3].map(|_| rng.u8(..)) }, case }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn choices(&self) -> [u8; 3] {
        self.plan.choices
    }

    fn rules(&self) -> P {
        P::sibling(&self.case).filter(|_| self.plan.flags & 3 == 3).unwrap_or(P::MAIN)
    }

    /// Three plans in four compare the two references. The others add the fast engines.
    fn lockstep(&self, rules: P, fault: Option<P::Model>) -> Lockstep<'static, P> {
        let mut machines = rules.engines();
        match fault {
            Some(fault) => drop(machines.splice(1.., [rules.planted(fault)])),
            None if self.plan.flags >> 2 & 3 < 3 => machines.truncate(2),
            None => {}
        }
        Lockstep::of(rules, machines)
    }

    /// Compares a few steps. If `goes_deep`, the plan may ask for the whole case, and so may an
    /// outcome for which `is_new` is true.
    pub(crate) fn run(
        &self,
        fault: Option<P::Model>,
        goes_deep: bool,
        is_new: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Reached, Counterexample> {
        // A fault belongs to the main puzzle.
        let (rules, case) = (if fault.is_some() { P::MAIN } else { self.rules() }, &self.case);
        let failure = |found| Counterexample::new(rules, case, found);
        let (mut situations, mut outcomes) = (Seen::default(), Vec::new());
        let mut lockstep = self.lockstep(rules, fault);
        // Counting situations costs libFuzzer more than the comparison does.
        let see = &mut |facts| situations.add(facts & P::FACTS);
        let see = (self.plan.flags >> 6 == 0).then_some(see as _);
        let mut steps =
            rules.compare_some(&mut lockstep, case, self.plan.choices, see).map_err(failure)?;

        let [whole, screened] = P::shares(case).map(|share| goes_deep && self.plan.effort < share);
        // If the fast engine panics here, the full comparison reports it.
        let has_panicked = screened
            && aside("screening a case", || {
                rules.screen(case, &mut |outcome| outcomes.push(outcome))
            })
            .is_none();
        let is_earned = outcomes.iter().filter(|&&outcome| is_new(outcome)).count() > 0;
        if is_earned || has_panicked || (whole && self.plan.flags >> 4 & 3 == 0) {
            steps += rules.compare(case, fault).map_err(failure)?.steps;
        } else if whole {
            // The same on the plan's own engines, without the laws and the references' searches.
            let compared = lockstep.walk(case).map_err(failure)?;
            let first = 2 - usize::from(fault.is_some());
            lockstep.answers(case, &compared, first..).map_err(failure)?;
            steps += compared.steps;
        }
        Ok(Reached { situations, outcomes, steps })
    }

    /// Draws the plan afresh, so that no costly one takes over a corpus.
    pub(crate) fn replan(&mut self, rng: &mut Rng) {
        let choices = if rng.bool() { self.plan.choices } else { [0; 3].map(|_| rng.u8(..)) };
        self.plan = Plan { flags: rng.u8(..), effort: rng.u8(..), choices };
    }

    /// Edits the case, or now and then draws a new one from the generators.
    pub(crate) fn mutate(&mut self, rng: &mut Rng) {
        self.replan(rng);
        let (rules, is_fresh) = (self.rules(), rng.u8(..) < 6);
        let edited = aside("a mutator", || match is_fresh {
            true => rules.generate(rng, Range::Harness, Shape::default()),
            false => rules.mutate(rng, &self.case),
        });
        self.case = edited.unwrap_or_else(|| P::generate_uniform(rng));
        if is_fresh {
            // A generated case is aimed at how it turns out, so that is looked at.
            self.plan.effort = P::shares(&self.case)[0];
        }
    }

    /// Takes a minimizer's candidate or a random case that fits in `bytes`, for `cargo fuzz tmin`.
    pub(crate) fn shrink(&mut self, rng: &mut Rng, bytes: usize) {
        let mut passes = self.rules().passes();
        rng.shuffle(&mut passes);
        let fits = |case: &P::Case| {
            P::breach(case, Range::Harness).is_none() && PLAN_BYTES + P::encode(case).len() <= bytes
        };
        let smaller = passes.iter().filter(|pass| !pass.is_search).find_map(|pass| {
            let candidates: Vec<_> = aside("a shrink pass", || {
                (pass.propose)(self.case.clone()).filter(fits).collect()
            })?;
            rng.choice(candidates)
        });
        self.case = smaller.filter(|_| rng.bool()).unwrap_or_else(|| {
            let mut fresh = vec![0; rng.usize(..=bytes.saturating_sub(PLAN_BYTES))];
            rng.fill(&mut fresh);
            P::decode(&fresh)
        });
        (self.plan.effort, self.plan.flags) = (0, self.plan.flags & 0xf);
    }
}

/// The case, so that it can be pasted into a file.
impl<P: Fuzz> fmt::Debug for Trial<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, with this input:\n{}", self.rules().name(), self.case)
    }
}
