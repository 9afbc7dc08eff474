//! Any declared puzzle with its types erased.

use std::sync::OnceLock;

use fastrand::Rng;
use twinboard_core::budgets::BUDGETS;
use twinboard_core::cases::suite::Entry;
use twinboard_core::cases::{generate, suite};
use twinboard_core::compare;
use twinboard_core::compare::counterexample::Counterexample;
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::compare::lockstep::{Compared, Lockstep};
use twinboard_core::fuzz::round_trip;
use twinboard_core::fuzz::test_case::TestCase;
use twinboard_core::guard::watched;
use twinboard_core::minimize::pass::{Pass, Shrink};
use twinboard_core::puzzle::Spec;
use twinboard_core::puzzle::about::About;
use twinboard_core::puzzle::engine::{Answer, Goal, Machine};
use twinboard_core::puzzle::extras::Boundary;
use twinboard_core::puzzle::fault::{Fault, Model, Mutant};
use twinboard_core::puzzle::features::{Families, Features};
use twinboard_core::puzzle::proof::{Bound, Proof};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::{Case, Input};
use twinboard_core::schema::read::Parsed;
use twinboard_core::text::ParseError;

use super::plays::{Plays, TypedPlays};
use super::record::Recorder;
use super::replay::{Explanation, Refutation};
use super::{AnyPuzzle, DynPuzzle, Reach, Variant};

struct Declared<P: Spec> {
    puzzle: P,
    faults: Vec<Fault<Variant>>,
    mistakes: Vec<Vec<P::Mistake>>,
    suite: OnceLock<Vec<Entry>>,
    cheap_cost: OnceLock<u64>,
}

/// The result lives as long as the process, as a command's puzzles do.
pub fn erase_types<P: Spec>(puzzle: P) -> AnyPuzzle {
    let split = |(fault, listed): (usize, Fault<P::Mistake>)| {
        let Fault { name, summary, rule, repair_templates, variants } = listed;
        let numbers = (0..variants.len()).map(|number| Variant { fault, number });
        (Fault::new(name, summary, rule, numbers).mended_by(repair_templates), variants)
    };
    let (faults, mistakes) =
        P::Mistake::catalogue(puzzle).into_iter().enumerate().map(split).unzip();
    let (suite, cheap_cost) = Default::default();
    Box::leak(Box::new(Declared { puzzle, faults, mistakes, suite, cheap_cost }))
}

impl<P: Spec> Declared<P> {
    fn mistake(&self, variant: Variant) -> P::Mistake {
        self.mistakes[variant.fault][variant.number]
    }

    fn typed(case: &Input) -> P::Case {
        P::Case::from_input(case)
    }
}

impl<P: Spec> DynPuzzle for Declared<P> {
    fn about(&self) -> About {
        self.puzzle.about()
    }

    fn format(&self) -> &'static Format {
        Format::of(P::SCHEMA)
    }

    fn goal(&self) -> Goal {
        P::GOAL
    }

    fn read(&self, bytes: &[u8]) -> Result<Parsed, ParseError> {
        generate::read::<P>(bytes).map(|(_, parsed)| parsed)
    }

    fn breach(&self, case: &Input, range: Range) -> Option<String> {
        case.breach(range).or_else(|| P::forbids(&Self::typed(case), range))
    }

    fn cost(&self, case: &Input) -> u64 {
        twinboard_core::puzzle::cost(self.puzzle, &Self::typed(case)).unwrap_or(0)
    }

    fn is_cheap(&self, case: &Input) -> bool {
        self.cost(case) <= *self.cheap_cost.get_or_init(|| generate::cheap_cost(self.puzzle))
    }

    fn engine_names(&self) -> Vec<String> {
        self.puzzle.engines().iter().map(|engine| engine.name().to_owned()).collect()
    }

    fn solve(&self, case: &Input) -> Answer {
        twinboard_core::puzzle::solve(self.puzzle, &Self::typed(case))
    }

    fn output_by(&self, engine: usize, case: &Input) -> String {
        let (mut engine, typed) = (self.puzzle.engines().swap_remove(engine), &Self::typed(case));
        let (name, cost) = (engine.name().to_owned(), self.cost(case).saturating_mul(50));
        let output = watched(&name, case, cost, || {
            engine.output(typed).unwrap_or_else(|| engine.answer(typed).to_string())
        });
        output.trim_end().to_owned()
    }

    fn output(&self, case: &Input) -> String {
        twinboard_core::puzzle::output(self.puzzle, &Self::typed(case))
    }

    fn prints_text(&self) -> bool {
        let first = self.suite().first().map(|entry| Self::typed(&entry.case));
        first.is_some_and(|case| compare::reference(self.puzzle).output(&case).is_some())
    }

    fn has_stored_suite(&self) -> bool {
        !self.puzzle.extras().coverage.stored_suite().is_empty()
    }

    fn reference_answer(&self, case: &Input, but: &str) -> String {
        compare::reference_answer(self.puzzle, &Self::typed(case), but)
    }

    fn compare(
        &self,
        input: &Input,
        variant: Option<Variant>,
        reach: Reach,
    ) -> Result<Compared, Disagreement> {
        let (puzzle, case) = (self.puzzle, &Self::typed(input));
        let lockstep = || Lockstep::of(puzzle, puzzle.engines());
        if matches!(reach, Reach::Brief) && self.cost(input) > BUDGETS.costly {
            return lockstep().budget(BUDGETS.brief_steps).walk(case);
        }
        let compared =
            compare::engines(puzzle, case, variant.map(|variant| self.mistake(variant)))?;
        if matches!(reach, Reach::Whole) && !compared.has_every_answer {
            lockstep().answers(case, &compared, 0..)?;
        }
        Ok(compared)
    }

    fn proofs(&self, variant: Option<Variant>, bound: Bound) -> Vec<Proof> {
        match variant {
            Some(variant) => self.mistake(variant).proofs(self.puzzle, bound),
            None => self.puzzle.extras().proofs.proofs(bound),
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
        self.puzzle.extras().coverage.boundaries(rng).into_iter().map(untyped).collect()
    }

    fn generate(&self, rng: &mut Rng, wanted: Wanted) -> Input {
        generate::generate(self.puzzle, rng, wanted).to_input()
    }

    fn uniform(&self, rng: &mut Rng) -> Input {
        generate::uniform::<P>(rng).to_input()
    }

    fn with_answer(&self, rng: &mut Rng, wanted: Wanted, answer: Answer) -> Result<Input, String> {
        generate::with_answer(self.puzzle, rng, wanted, answer).map(|case| case.to_input())
    }

    fn mutate(&self, rng: &mut Rng, case: &Input) -> Input {
        generate::mutate(self.puzzle, rng, &Self::typed(case)).to_input()
    }

    fn images(&self, case: &Input) -> Vec<Input> {
        generate::images(self.puzzle, &Self::typed(case)).map(|image| image.to_input()).collect()
    }

    fn shrink_passes(&self) -> Vec<Pass<Input>> {
        let untyped = |pass: Pass<P::Case>| pass.mapped(Self::typed, |_, case| case.to_input());
        self.puzzle.passes().into_iter().map(untyped).collect()
    }

    fn complexity(&self, case: &Input) -> u128 {
        self.puzzle.extras().generator.complexity(&Self::typed(case))
    }

    fn decode_artifact(&self, bytes: &[u8]) -> Input {
        TestCase::decode(self.puzzle, bytes).case.to_input()
    }

    fn encode_artifact(&self, case: &Input, rng: &mut Rng) -> Vec<u8> {
        TestCase::whole(self.puzzle, Self::typed(case), rng).encode()
    }

    fn round_trip(&self, bytes: &[u8]) -> Result<(), Counterexample> {
        round_trip::check(self.puzzle, bytes)
    }

    fn faults(&self) -> &[Fault<Variant>] {
        &self.faults
    }

    fn solve_wrongly(&self, case: &Input, variant: Variant) -> Answer {
        P::Mistake::machine(self.puzzle, &[self.mistake(variant)]).answer(&Self::typed(case))
    }

    fn predict(&self, case: &Input, variants: &[Variant]) -> Option<Answer> {
        let mistakes: Vec<P::Mistake> =
            variants.iter().map(|&variant| self.mistake(variant)).collect();
        P::Mistake::predict(self.puzzle, &Self::typed(case), &mistakes)
    }

    fn only_choice(&self, variant: Variant) -> Option<String> {
        self.mistake(variant).only_choice()
    }

    fn omits_choice(&self, variant: Variant) -> bool {
        self.mistake(variant).omits_choice()
    }

    fn families(&self) -> Families {
        self.puzzle.extras().coverage.families()
    }

    fn observe(&self, case: &Input, see: &mut dyn FnMut(Features)) {
        self.puzzle.extras().coverage.observe(&Self::typed(case), None, see);
    }

    fn actions(&self) -> &'static [&'static str] {
        P::Mistake::ACTIONS
    }

    fn exposed(
        &self,
        case: &Input,
        mutants: &mut dyn Iterator<Item = (usize, Mutant)>,
    ) -> Vec<usize> {
        let case = Self::typed(case);
        let mut exposes = P::Mistake::exposer(self.puzzle, &case);
        mutants.filter(|&(_, mutant)| exposes(mutant)).map(|(at, _)| at).collect()
    }

    fn explain(
        &self,
        case: &Input,
        variant: Option<Variant>,
        moves: Option<&str>,
        is_traced: bool,
    ) -> Result<(Explanation, Vec<String>), String> {
        let case = Self::typed(case);
        let recorder =
            Recorder::new(self.puzzle, &case, variant.map(|variant| self.mistake(variant)));
        let steps =
            moves.map_or_else(|| Ok(recorder.steps_to_show()), |it| recorder.spelled(it))?;
        Ok((recorder.explain(&steps), if is_traced { recorder.trace(&steps) } else { Vec::new() }))
    }

    fn plays(&'static self, case: &Input) -> Box<dyn Plays> {
        Box::new(TypedPlays {
            puzzle: self.puzzle,
            case: Self::typed(case),
            mistakes: &self.mistakes,
        })
    }

    fn refute(&self, case: &Input, claimed: Answer) -> Option<Refutation> {
        Recorder::new(self.puzzle, &Self::typed(case), None).refute(claimed)
    }
}
