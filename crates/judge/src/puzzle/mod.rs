//! A puzzle with its types hidden. Commands, reports and the judge see only this, and cases that
//! they can measure and print.

pub mod declared;
pub mod exercised;
pub mod plays;
pub(crate) mod record;
pub mod replay;

use fastrand::Rng;
use plays::Plays;
use replay::{Explanation, Refutation};
use twinboard_core::budgets::BUDGETS;
use twinboard_core::cases::rng::rng_at;
use twinboard_core::cases::suite::Entry;
use twinboard_core::compare::counterexample::Counterexample;
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::compare::lockstep::Compared;
use twinboard_core::minimize::pass::{Pass, Shrink, Size};
use twinboard_core::puzzle::about::About;
use twinboard_core::puzzle::engine::{Answer, Goal};
use twinboard_core::puzzle::extras::Boundary;
use twinboard_core::puzzle::fault::{Fault, Mutant};
use twinboard_core::puzzle::features::{Families, Features};
use twinboard_core::puzzle::proof::{Bound, Proof};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::Parsed;
use twinboard_core::text::ParseError;

/// One variant of a fault: the fault's place in the catalogue, and the variant's place in the fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Variant {
    pub fault: usize,
    pub number: usize,
}

/// How far a comparison of the engines goes.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Reach {
    /// Every step, and the answers that are affordable.
    Usual,
    /// As usual, or only so many steps of a costly case.
    Brief,
    /// Every engine's answer too, however slow.
    Whole,
}

pub type AnyPuzzle = &'static dyn DynPuzzle;

pub trait DynPuzzle: Sync {
    fn about(&self) -> About;
    fn format(&self) -> &'static Format;
    fn goal(&self) -> Goal;

    fn read(&self, bytes: &[u8]) -> Result<Parsed, ParseError>;
    /// What puts `case` outside `range`, if anything does.
    fn breach(&self, case: &Input, range: Range) -> Option<String>;
    fn cost(&self, case: &Input) -> u64;
    /// Whether hundreds of models can play this case in a moment.
    fn is_cheap(&self, case: &Input) -> bool;

    fn engine_names(&self) -> Vec<String>;
    /// The answer, as quickly as it can be had.
    fn solve(&self, case: &Input) -> Answer;
    /// What the engine with this number prints.
    fn output_by(&self, engine: usize, case: &Input) -> String;
    /// The answer by the steps of a reference that has not this name.
    fn reference_answer(&self, case: &Input, but: &str) -> String;
    /// The answer as it is printed, and whether that may be other text than a number.
    fn output(&self, case: &Input) -> String;
    fn prints_text(&self) -> bool;
    /// Compares the engines, or the first and a planted fault.
    fn compare(
        &self,
        case: &Input,
        variant: Option<Variant>,
        reach: Reach,
    ) -> Result<Compared, Disagreement>;
    fn proofs(&self, variant: Option<Variant>, bound: Bound) -> Vec<Proof>;

    fn suite(&self) -> &[Entry];
    fn has_stored_suite(&self) -> bool;
    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Input>>;
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Input;
    fn uniform(&self, rng: &mut Rng) -> Input;
    fn with_answer(&self, rng: &mut Rng, wanted: Wanted, answer: Answer) -> Result<Input, String>;
    fn mutate(&self, rng: &mut Rng, case: &Input) -> Input;
    /// Other cases with the same answer.
    fn images(&self, case: &Input) -> Vec<Input>;
    fn shrink_passes(&self) -> Vec<Pass<Input>>;
    fn complexity(&self, case: &Input) -> u128;
    /// The case in an input of its fuzz target, and an input that compares a whole case.
    fn decode_artifact(&self, bytes: &[u8]) -> Input;
    fn encode_artifact(&self, case: &Input, rng: &mut Rng) -> Vec<u8>;

    /// The check of the `parse` fuzz target.
    fn round_trip(&self, bytes: &[u8]) -> Result<(), Counterexample>;

    fn faults(&self) -> &[Fault<Variant>];
    /// The answer of a program with this mistake.
    fn solve_wrongly(&self, case: &Input, variant: Variant) -> Answer;
    /// The same with all of these, unless they leave it to chance.
    fn predict(&self, case: &Input, variants: &[Variant]) -> Option<Answer>;
    fn only_choice(&self, variant: Variant) -> Option<String>;
    fn omits_choice(&self, variant: Variant) -> bool;

    fn families(&self) -> Families;
    fn observe(&self, case: &Input, see: &mut dyn FnMut(Features));
    fn actions(&self) -> &'static [&'static str];
    /// Which of `mutants` change the answer of `case`, by their places in that list.
    fn exposed(
        &self,
        case: &Input,
        mutants: &mut dyn Iterator<Item = (usize, Mutant)>,
    ) -> Vec<usize>;

    /// What happens in a case, beside what happens under a fault, and with `is_traced` a line for
    /// each step. The user may spell out the moves.
    fn explain(
        &self,
        case: &Input,
        variant: Option<Variant>,
        moves: Option<&str>,
        is_traced: bool,
    ) -> Result<(Explanation, Vec<String>), String>;
    fn plays(&'static self, case: &Input) -> Box<dyn Plays>;
    fn refute(&self, case: &Input, claimed: Answer) -> Option<Refutation>;
}

impl dyn DynPuzzle {
    pub fn name(&self) -> &'static str {
        self.about().name
    }

    /// Whether a program may be blamed for this case.
    pub fn allows(&self, case: &Input) -> bool {
        self.breach(case, Range::Statement).is_none()
    }

    /// Whether a plain search of this case takes too long to be repeated for many faults.
    pub fn is_costly(&self, case: &Input) -> bool {
        self.cost(case) > BUDGETS.costly
    }

    /// About how long a run of a plain solution takes, with its start.
    pub fn run_cost(&self, case: &Input) -> u64 {
        self.cost(case) + BUDGETS.start_up_cost
    }

    /// Case number `index` of a seeded stream.
    pub fn generate_at(&self, seed: u64, index: u64, wanted: Wanted) -> Input {
        self.generate(&mut rng_at(seed, index), wanted)
    }

    pub fn suite_cases(&self) -> Vec<Input> {
        self.suite().iter().map(|entry| entry.case.clone()).collect()
    }

    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        self.faults().iter().flat_map(|fault| fault.variants.iter().copied())
    }

    pub fn fault_named(&self, name: &str) -> Option<&Fault<Variant>> {
        self.faults().iter().find(|fault| fault.name == name)
    }

    pub fn is_wrong(&self, case: &Input, variant: Variant) -> bool {
        self.solve_wrongly(case, variant) != self.solve(case)
    }
}

impl Shrink for AnyPuzzle {
    type Case = Input;

    fn size(case: &Input) -> Size {
        case.size()
    }

    fn complexity(self, case: &Input) -> u128 {
        self.complexity(case)
    }

    fn neighbour(self, case: &Input, rng: &mut Rng) -> Option<Input> {
        Some(self.mutate(rng, case))
    }

    fn passes(self) -> Vec<Pass<Input>> {
        self.shrink_passes()
    }
}
