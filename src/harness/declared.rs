//! Any declared puzzle as an oracle.

use std::sync::OnceLock;

use fastrand::Rng;

use super::about::About;
use super::budgets::BUDGETS;
use super::disagreement::Disagreement;
use super::execution::Execution;
use super::fault::{Fault, Model, Slip};
use super::guard::watched;
use super::lockstep::{Compared, Lockstep};
use super::oracle::{AnyPuzzle, Form, Oracle, Reach};
use super::panics::aside;
use super::proof::{Bound, Proof};
use super::puzzle::{Answer, Goal, Machine, Pass, Shrink};
use super::record::Recorder;
use super::replay::{Explanation, Refutation};
use super::schema::bytes::Codec;
use super::schema::field::Range;
use super::schema::fit::Wanted;
use super::schema::input::{Case, Input};
use super::schema::part::Schema;
use super::schema::read::Parsed;
use super::situations::{Facts, Families};
use super::spec::{Boundary, Spec};
use super::suite::{self, Entry};
use super::tour::{Tour, Touring};
use super::{compare, supply};
use crate::text::ParseError;

struct Declared<P: Spec> {
    puzzle: P,
    faults: Vec<Fault<Form>>,
    mistakes: Vec<Vec<P::Mistake>>,
    suite: OnceLock<Vec<Entry>>,
    cheap_cost: OnceLock<u64>,
}

/// The oracle lives as long as the process, as a command's puzzles do.
pub(crate) fn oracle<P: Spec>(puzzle: P) -> AnyPuzzle {
    let split = |(fault, listed): (usize, Fault<P::Mistake>)| {
        let Fault { name, summary, rule, mends, forms } = listed;
        let numbers = (0..forms.len()).map(|number| Form { fault, number });
        (Fault::new(name, summary, rule, numbers).mended_by(mends), forms)
    };
    let (faults, mistakes) =
        P::Mistake::catalogue(puzzle).into_iter().enumerate().map(split).unzip();
    let (suite, cheap_cost) = Default::default();
    Box::leak(Box::new(Declared { puzzle, faults, mistakes, suite, cheap_cost }))
}

impl<P: Spec> Declared<P> {
    fn mistake(&self, form: Form) -> P::Mistake {
        self.mistakes[form.fault][form.number]
    }

    fn typed(case: &Input) -> P::Case {
        P::Case::from_input(case)
    }
}

impl<P: Spec> Oracle for Declared<P> {
    fn about(&self) -> About {
        self.puzzle.about()
    }

    fn schema(&self) -> Schema {
        P::SCHEMA
    }

    fn goal(&self) -> Goal {
        P::GOAL
    }

    fn read(&self, bytes: &[u8]) -> Result<Parsed, ParseError> {
        supply::read::<P>(bytes).map(|(_, parsed)| parsed)
    }

    fn breach(&self, case: &Input, range: Range) -> Option<String> {
        case.breach(range).or_else(|| P::forbids(&Self::typed(case), range))
    }

    fn cost(&self, case: &Input) -> u64 {
        aside("a cost", || self.puzzle.cost(&Self::typed(case))).unwrap_or(0)
    }

    fn is_cheap(&self, case: &Input) -> bool {
        self.cost(case) <= *self.cheap_cost.get_or_init(|| supply::cheap_cost(self.puzzle))
    }

    fn engine_names(&self) -> Vec<String> {
        self.puzzle.engines().iter().map(|engine| engine.name().to_owned()).collect()
    }

    fn solve_by(&self, engine: Option<usize>, case: &Input) -> Answer {
        match engine {
            Some(number) => {
                let mut engine = self.puzzle.engines().swap_remove(number);
                let (name, cost) = (engine.name().to_owned(), self.cost(case).saturating_mul(50));
                watched(&name, case, cost, || engine.answer(&Self::typed(case)))
            }
            None => self.puzzle.solve(&Self::typed(case)),
        }
    }

    fn reference_answer(&self, case: &Input, but: &str) -> Answer {
        compare::reference_answer(self.puzzle, &Self::typed(case), but)
    }

    fn compare(
        &self,
        input: &Input,
        form: Option<Form>,
        reach: Reach,
    ) -> Result<Compared, Disagreement> {
        let (puzzle, case) = (self.puzzle, &Self::typed(input));
        let lockstep = || Lockstep::of(puzzle, puzzle.engines());
        if matches!(reach, Reach::Brief) && self.cost(input) > BUDGETS.costly {
            return lockstep().budget(BUDGETS.brief_steps).walk(case);
        }
        let compared = compare::engines(puzzle, case, form.map(|form| self.mistake(form)))?;
        if matches!(reach, Reach::Whole) && !compared.has_every_answer {
            lockstep().answers(case, &compared, 0..)?;
        }
        Ok(compared)
    }

    fn proofs(&self, form: Option<Form>, bound: Bound) -> Vec<Proof> {
        match form {
            Some(form) => self.mistake(form).proofs(self.puzzle, bound),
            None => self.puzzle.proofs(bound),
        }
    }

    fn suite(&self) -> &[Entry] {
        self.suite.get_or_init(|| suite::entries(self.puzzle))
    }

    fn boundaries(&self, rng: &mut Rng) -> Vec<Boundary<Input>> {
        let untyped = |Boundary { name, case, ways }: Boundary<P::Case>| Boundary {
            name,
            case: case.to_input(),
            ways,
        };
        self.puzzle.boundaries(rng).into_iter().map(untyped).collect()
    }

    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Input {
        supply::generate(self.puzzle, rng, wanted).to_input()
    }

    fn uniform(&self, rng: &mut Rng) -> Input {
        supply::uniform::<P>(rng).to_input()
    }

    fn with_answer(&self, rng: &mut Rng, wanted: Wanted, answer: Answer) -> Result<Input, String> {
        supply::with_answer(self.puzzle, rng, wanted, answer).map(|case| case.to_input())
    }

    fn mutate(&self, rng: &mut Rng, case: &Input) -> Input {
        supply::mutate(self.puzzle, rng, &Self::typed(case)).to_input()
    }

    fn images(&self, case: &Input) -> Vec<Input> {
        supply::images(self.puzzle, &Self::typed(case)).map(|image| image.to_input()).collect()
    }

    fn shrink_passes(&self) -> Vec<Pass<Input>> {
        let untyped = |pass: Pass<P::Case>| pass.mapped(Self::typed, |case| Some(case.to_input()));
        self.puzzle.passes().into_iter().map(untyped).collect()
    }

    fn untidiness(&self, case: &Input) -> u64 {
        self.puzzle.untidiness(&Self::typed(case))
    }

    fn decode_artifact(&self, bytes: &[u8]) -> Input {
        Execution::decode(self.puzzle, &Codec::new(P::SCHEMA), bytes).case.to_input()
    }

    fn encode_artifact(&self, case: &Input, rng: &mut Rng) -> Vec<u8> {
        Execution::whole(self.puzzle, Self::typed(case), rng).encode(&Codec::new(P::SCHEMA))
    }

    fn faults(&self) -> &[Fault<Form>] {
        &self.faults
    }

    fn solve_wrongly(&self, case: &Input, form: Form) -> Answer {
        P::Mistake::machine(self.puzzle, &[self.mistake(form)]).answer(&Self::typed(case))
    }

    fn predict(&self, case: &Input, forms: &[Form]) -> Option<Answer> {
        let mistakes: Vec<P::Mistake> = forms.iter().map(|&form| self.mistake(form)).collect();
        P::Mistake::predict(self.puzzle, &Self::typed(case), &mistakes)
    }

    fn only_choice(&self, form: Form) -> Option<String> {
        self.mistake(form).only_choice()
    }

    fn omits_choice(&self, form: Form) -> bool {
        self.mistake(form).omits_choice()
    }

    fn families(&self) -> Families {
        P::FAMILIES
    }

    fn observe(&self, case: &Input, see: &mut dyn FnMut(Facts)) {
        self.puzzle.observe(&Self::typed(case), None, see);
    }

    fn actions(&self) -> &'static [&'static str] {
        P::Mistake::ACTIONS
    }

    fn exposed(&self, case: &Input, slips: &mut dyn Iterator<Item = (usize, Slip)>) -> Vec<usize> {
        let case = Self::typed(case);
        let mut exposes = P::Mistake::exposer(self.puzzle, &case);
        slips.filter(|&(_, slip)| exposes(slip)).map(|(at, _)| at).collect()
    }

    fn explain(
        &self,
        case: &Input,
        form: Option<Form>,
        moves: Option<&str>,
        is_traced: bool,
    ) -> Result<(Explanation, Vec<String>), String> {
        let case = Self::typed(case);
        let recorder = Recorder::new(self.puzzle, &case, form.map(|form| self.mistake(form)));
        let steps =
            moves.map_or_else(|| Ok(recorder.steps_to_show()), |it| recorder.spelled(it))?;
        Ok((recorder.explain(&steps), if is_traced { recorder.trace(&steps) } else { Vec::new() }))
    }

    fn tour(&'static self, case: &Input) -> Box<dyn Tour> {
        Box::new(Touring { puzzle: self.puzzle, case: Self::typed(case), mistakes: &self.mistakes })
    }

    fn refute(&self, case: &Input, claimed: Answer) -> Option<Refutation> {
        Recorder::new(self.puzzle, &Self::typed(case), None).refute(claimed)
    }
}
