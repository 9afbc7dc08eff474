//! A puzzle with its types hidden. Commands, reports and the judge see only this, and cases that
//! they can measure and print.

use fastrand::Rng;

use super::about::About;
use super::budgets::BUDGETS;
use super::chance::rng_at;
use super::disagreement::Disagreement;
use super::fault::{Fault, Slip};
use super::lockstep::Compared;
use super::proof::{Bound, Proof};
use super::puzzle::{Answer, Goal, Pass, Shrink, Size};
use super::replay::{Explanation, Refutation};
use super::schema::field::Range;
use super::schema::fit::Wanted;
use super::schema::input::Input;
use super::schema::part::Schema;
use super::schema::read::Parsed;
use super::situations::{Facts, Families};
use super::spec::Boundary;
use super::suite::Entry;
use super::tour::Tour;
use crate::text::ParseError;

/// One form of a fault: the fault's place in the catalogue, and the form's place in the fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Form {
    pub(crate) fault: usize,
    pub(crate) number: usize,
}

/// How far a comparison of the engines goes.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) enum Reach {
    /// Every step, and the answers that are affordable.
    Usual,
    /// As usual, or only so many steps of a costly case.
    Brief,
    /// Every engine's answer too, however slow.
    Whole,
}

pub(crate) type AnyPuzzle = &'static dyn Oracle;

pub(crate) trait Oracle: Sync {
    fn about(&self) -> About;
    fn schema(&self) -> Schema;
    fn goal(&self) -> Goal;

    fn read(&self, bytes: &[u8]) -> Result<Parsed, ParseError>;
    /// What puts `case` outside `range`, if anything does.
    fn breach(&self, case: &Input, range: Range) -> Option<String>;
    fn cost(&self, case: &Input) -> u64;
    /// Whether hundreds of models can play this case in a moment.
    fn is_cheap(&self, case: &Input) -> bool;

    fn engine_names(&self) -> Vec<String>;
    /// The answer by the engine with this number, or as quickly as it can be had.
    fn solve_by(&self, engine: Option<usize>, case: &Input) -> Answer;
    /// The answer by the steps of a reference that has not this name.
    fn reference_answer(&self, case: &Input, but: &str) -> Answer;
    /// Compares the engines, or the first and a planted fault.
    fn compare(
        &self,
        case: &Input,
        form: Option<Form>,
        reach: Reach,
    ) -> Result<Compared, Disagreement>;
    fn proofs(&self, form: Option<Form>, bound: Bound) -> Vec<Proof>;

    fn suite(&self) -> &[Entry];
    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Input>>;
    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Input;
    fn uniform(&self, rng: &mut Rng) -> Input;
    fn with_answer(&self, rng: &mut Rng, wanted: Wanted, answer: Answer) -> Result<Input, String>;
    fn mutate(&self, rng: &mut Rng, case: &Input) -> Input;
    /// Other cases with the same answer.
    fn images(&self, case: &Input) -> Vec<Input>;
    fn shrink_passes(&self) -> Vec<Pass<Input>>;
    fn untidiness(&self, case: &Input) -> u64;
    /// The case in an input of its fuzz target, and an input that compares a whole case.
    fn decode_artifact(&self, bytes: &[u8]) -> Input;
    fn encode_artifact(&self, case: &Input, rng: &mut Rng) -> Vec<u8>;

    fn faults(&self) -> &[Fault<Form>];
    /// The answer of a program with this mistake.
    fn solve_wrongly(&self, case: &Input, form: Form) -> Answer;
    /// The same with all of these, unless they leave it to chance.
    fn predict(&self, case: &Input, forms: &[Form]) -> Option<Answer>;
    fn only_choice(&self, form: Form) -> Option<String>;
    fn omits_choice(&self, form: Form) -> bool;

    fn families(&self) -> Families;
    fn observe(&self, case: &Input, see: &mut dyn FnMut(Facts));
    fn actions(&self) -> &'static [&'static str];
    /// Which of `slips` change the answer of `case`, by their places in that list.
    fn exposed(&self, case: &Input, slips: &mut dyn Iterator<Item = (usize, Slip)>) -> Vec<usize>;

    /// What happens in a case, beside what happens under a fault, and with `is_traced` a line for
    /// each step. The user may spell out the moves.
    fn explain(
        &self,
        case: &Input,
        form: Option<Form>,
        moves: Option<&str>,
        is_traced: bool,
    ) -> Result<(Explanation, Vec<String>), String>;
    fn tour(&'static self, case: &Input) -> Box<dyn Tour>;
    fn refute(&self, case: &Input, claimed: Answer) -> Option<Refutation>;
}

impl dyn Oracle {
    pub(crate) fn name(&self) -> &'static str {
        self.about().name
    }

    pub(crate) fn solve(&self, case: &Input) -> Answer {
        self.solve_by(None, case)
    }

    /// Whether a program may be blamed for this case.
    pub(crate) fn allows(&self, case: &Input) -> bool {
        self.breach(case, Range::Statement).is_none()
    }

    /// Whether a plain search of this case takes too long to be repeated for many faults.
    pub(crate) fn is_costly(&self, case: &Input) -> bool {
        self.cost(case) > BUDGETS.costly
    }

    /// About how long a run of a plain solution takes, with its start.
    pub(crate) fn run_cost(&self, case: &Input) -> u64 {
        self.cost(case) + BUDGETS.start_up_cost
    }

    /// Case number `index` of a seeded stream.
    pub(crate) fn generate_at(&self, seed: u64, index: u64, wanted: Wanted) -> Input {
        self.generate(&mut rng_at(seed, index), wanted)
    }

    pub(crate) fn suite_cases(&self) -> Vec<Input> {
        self.suite().iter().map(|entry| entry.case.clone()).collect()
    }

    pub(crate) fn forms(&self) -> impl Iterator<Item = Form> {
        self.faults().iter().flat_map(|fault| fault.forms.iter().copied())
    }

    pub(crate) fn fault_named(&self, name: &str) -> Option<&Fault<Form>> {
        self.faults().iter().find(|fault| fault.name == name)
    }

    pub(crate) fn is_wrong(&self, case: &Input, form: Form) -> bool {
        self.solve_wrongly(case, form) != self.solve(case)
    }
}

impl Shrink for AnyPuzzle {
    type Case = Input;

    fn size(case: &Input) -> Size {
        case.size()
    }

    fn clutter(self, case: &Input) -> u64 {
        self.untidiness(case)
    }

    fn passes(self) -> Vec<Pass<Input>> {
        self.shrink_passes()
    }
}
