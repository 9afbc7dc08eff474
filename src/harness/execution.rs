//! One execution of a fuzz target: a case, and a plan that bounds the work done on it.
//!
//! The bytes are the plan's five and then the case's. Their meaning may change between releases.

use fastrand::Rng;

use super::budgets::BUDGETS;
use super::chance::hash_of;
use super::counterexample::Counterexample;
use super::disagreement::Disagreement;
use super::engine::Engines;
use super::lockstep::{Lockstep, REFERENCES};
use super::panics::aside;
use super::puzzle::Shrink;
use super::schema::bytes::Codec;
use super::schema::field::Range;
use super::schema::fit::{Bounds, Wanted};
use super::schema::input::Case;
use super::situations::{Seen, counted};
use super::spec::Spec;
use super::{compare, supply};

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
pub(crate) struct Reached {
    pub(crate) situations: Seen,
    pub(crate) outcomes: Vec<usize>,
    pub(crate) steps: usize,
}

#[derive(Clone, Copy)]
struct Plan {
    /// Two bits each for the rules, the rival, the laws, and whether situations are fed back.
    flags: u8,
    /// With 0 the whole case is compared, and from [`SCREENED`] only a few steps.
    effort: u8,
    choices: [u8; 3],
}

pub(crate) struct Execution<P: Spec> {
    main: P,
    plan: Plan,
    pub(crate) case: P::Case,
}

impl<P: Spec> Execution<P> {
    pub(crate) fn decode(main: P, codec: &Codec, bytes: &[u8]) -> Self {
        let (head, rest) = bytes.split_at(PLAN_BYTES.min(bytes.len()));
        let [flags, effort, choices @ ..]: [u8; PLAN_BYTES] =
            std::array::from_fn(|index| head.get(index).copied().unwrap_or(0));
        let case = supply::allowed(main, codec.decode(rest), &Bounds::of(Range::Harness));
        Self { main, plan: Plan { flags, effort, choices }, case }
    }

    pub(crate) fn encode(&self, codec: &Codec) -> Vec<u8> {
        let Plan { flags, effort, choices } = self.plan;
        [&[flags, effort][..], &choices, &codec.encode(&self.case.to_input())].concat()
    }

    /// An execution that compares all of `case` under the main rules, with random choices.
    pub(crate) fn whole(main: P, case: P::Case, rng: &mut Rng) -> Self {
        Self { main, plan: Plan { flags: 0, effort: 0, choices: [0; 3].map(|_| rng.u8(..)) }, case }
    }

    fn is_sibling(&self) -> bool {
        self.plan.flags & 3 == 3
    }

    pub(crate) fn rules(&self) -> P {
        self.main.sibling().filter(|_| self.is_sibling()).unwrap_or(self.main)
    }

    /// Three plans in four compare the two references. The others add the fast engines, which
    /// otherwise only vote.
    fn lockstep(&self, rules: P, mistake: Option<P::Mistake>) -> Lockstep<'static, P> {
        let mut machines = rules.engines();
        let mut jury: fn(P) -> Engines<P> = |_| Vec::new();
        match mistake {
            Some(mistake) => drop(machines.splice(1.., [compare::planted(rules, mistake)])),
            None if self.plan.flags >> 2 & 3 < 3 => {
                machines.truncate(REFERENCES);
                jury = |rules| rules.engines().split_off(REFERENCES);
            }
            None => {}
        }
        Lockstep::of(rules, machines).with_jury(jury).budget(BUDGETS.difference_steps)
    }

    /// Compares the steps that the plan picks, and returns their number.
    fn compare_some(&self, lockstep: &mut Lockstep<P>) -> Result<usize, Disagreement> {
        let (case, choices) = (&self.case, self.plan.choices);
        let rng = &mut Rng::with_seed(hash_of(choices));
        let compared = lockstep.wander(case, rng, 32 << (choices[0] % 4))?;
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
        let cost = aside("a cost", || rules.cost(&self.case)).unwrap_or(0);
        let whole = (BUDGETS.start_up_cost / cost.max(1)).clamp(1, RARELY.into());
        match cost <= BUDGETS.start_up_cost {
            true => [u64::from(effort) < whole, true],
            false if cost <= supply::cheap_cost(rules) => [effort < RARELY, true],
            false if self.is_sibling() => [effort == 0, false],
            false => [effort == 0, effort < RARELY],
        }
    }

    /// Compares a few steps. If `goes_deep`, the plan may ask for the whole case, and so may an
    /// outcome for which `is_new` is true.
    pub(crate) fn run(
        mut self,
        mistake: Option<P::Mistake>,
        goes_deep: bool,
        is_new: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Reached, Counterexample> {
        // A fault belongs to the main puzzle.
        if mistake.is_some() || self.main.sibling().is_none() {
            self.plan.flags &= !3;
        }
        let (rules, case, flags) = (self.rules(), &self.case, self.plan.flags);
        let failure = |found| Counterexample::new(rules, case, found);
        let (mut situations, mut outcomes) = (Seen::default(), Vec::new());
        let mut lockstep = self.lockstep(rules, mistake);
        let mut steps = self.compare_some(&mut lockstep).map_err(failure)?;
        // Counting situations costs libFuzzer more than the comparison does.
        if flags >> 6 == 0 {
            let facts = counted(P::FAMILIES);
            rules.observe(case, Some(lockstep.path()), &mut |seen| situations.add(seen & facts));
        }
        if self.plan.choices[2].is_multiple_of(32) {
            lockstep
                .law(case, 0, None, |machine| rules.machine_law(machine, case))
                .map_err(failure)?;
        }

        if goes_deep && mistake.is_none() && self.plan.effort == AIMED {
            compare::audit(rules, case).map_err(failure)?;
        }

        let [whole, screened] = if goes_deep { self.depth(rules) } else { [false; 2] };
        let first = usize::from(self.is_sibling()) * OUTCOMES / 2;
        let see = &mut |outcome: usize| outcomes.push(first + outcome % (OUTCOMES / 2));
        // If the fast engine panics here, the full comparison reports it.
        let has_panicked =
            screened && aside("screening a case", || rules.outcomes(case, see)).is_none();
        let is_earned = outcomes.iter().filter(|&&outcome| is_new(outcome)).count() > 0;
        if is_earned || has_panicked || (whole && screened && flags >> 4 & 3 == 0) {
            steps += compare::engines(rules, case, mistake).map_err(failure)?.steps;
        } else if whole {
            // The same on the plan's own engines, without the laws and any slow searches.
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
        let choices = if rng.bool() { self.plan.choices } else { [0; 3].map(|_| rng.u8(..)) };
        self.plan = Plan { flags: rng.u8(..), effort: rng.u8(..), choices };
        if rng.u8(..) < 6 {
            self.case = supply::generate(self.rules(), rng, Wanted::any(Range::Harness));
            // A generated case is aimed at how it turns out, so that is looked at.
            self.plan.effort = AIMED;
        } else {
            self.case = supply::mutate(self.rules(), rng, &self.case);
        }
    }

    /// Takes a minimizer's candidate or a random case that fits in `bytes`, for `cargo fuzz tmin`.
    pub(crate) fn shrink(&mut self, codec: &Codec, rng: &mut Rng, bytes: usize) {
        let mut passes = self.rules().passes();
        rng.shuffle(&mut passes);
        let fits = |case: &P::Case| {
            supply::breach::<P>(case, Range::Harness).is_none()
                && PLAN_BYTES + codec.encode(&case.to_input()).len() <= bytes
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
            supply::allowed(self.main, codec.decode(&fresh), &Bounds::of(Range::Harness))
        });
        (self.plan.effort, self.plan.flags) = (0, self.plan.flags & 0xf);
    }
}
