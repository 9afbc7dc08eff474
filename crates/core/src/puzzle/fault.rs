//! A puzzle's mistakes: those that people make, and mutants that are made mechanically.

use super::Spec;
use super::engine::{Answer, Machine};
use super::features::Features;
use super::proof::{Bound, Proof};

/// The name for a [`Model`]'s machine.
pub const FAULTY: &str = "faulty engine";

/// One variant of a wrong rule. A program with any of them is a machine like the engines, and the
/// same program plays the named faults and the mutants.
pub trait Model<P: Spec>: Copy + PartialEq + Send + Sync + 'static {
    /// The wrong actions that [`Mutant`]s are made of, such as "stays put".
    const ACTIONS: &'static [&'static str] = &[];

    /// The mistakes that people make. Their names differ from those of any other puzzle.
    fn catalogue(puzzle: P) -> Vec<Fault<Self>>;

    /// A program with all these mistakes at once.
    fn machine(puzzle: P, variants: &[Self]) -> impl Machine<P> + use<Self, P>;

    /// That program's answer, unless it is left to chance, as by an index outside an array.
    fn predict(puzzle: P, case: &P::Case, variants: &[Self]) -> Option<Answer> {
        Some(Self::machine(puzzle, variants).answer(case))
    }

    /// Tells of any mutant whether it changes the answer of `case`. A search that would be long may
    /// end in a no.
    fn exposer(_puzzle: P, _case: &P::Case) -> impl FnMut(Mutant) -> bool {
        |_| false
    }

    /// The choice that this variant lies in, if it is just one.
    fn only_choice(self) -> Option<String> {
        None
    }

    /// Whether this variant is a right search that never makes that choice. A mistake in one choice
    /// cannot make an answer worse than this variant's, which gives a clue.
    fn omits_choice(self) -> bool {
        false
    }

    /// The steps that show this variant best, where those of the right play do not.
    fn steps_to_show(self, _puzzle: P, _case: &P::Case) -> Option<Vec<P::Step>> {
        None
    }

    /// How many of `steps` the program makes, and a sentence on how it ends.
    fn stop(self, puzzle: P, case: &P::Case, steps: &[P::Step]) -> (usize, String) {
        let answer = Self::machine(puzzle, &[self]).answer(case);
        (steps.len(), format!("The program answers {answer}."))
    }

    /// The puzzle's proofs, with this variant in the second engine's place.
    fn proofs(self, _puzzle: P, _bound: Bound) -> Vec<Proof> {
        Vec::new()
    }
}

/// The [`Model`] of a puzzle that names no mistakes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoMistakes {}

impl<P: Spec> Model<P> for NoMistakes {
    fn catalogue(_: P) -> Vec<Fault<Self>> {
        Vec::new()
    }

    fn machine(_: P, variants: &[Self]) -> impl Machine<P> + use<P> {
        variants[0]
    }
}

impl<P: Spec> Machine<P> for NoMistakes {
    fn name(&self) -> &str {
        match *self {}
    }

    fn start(&mut self, _: &P::Case) {}

    fn step(&mut self, _: P::Step) {}

    fn state(&self) -> &P::State {
        match *self {}
    }

    fn answer(&mut self, _: &P::Case) -> Answer {
        match *self {}
    }
}

/// A mistake that people make, with the variants that it takes.
#[derive(Debug, Clone)]
pub struct Fault<Variant> {
    pub name: &'static str,
    pub summary: &'static str,
    pub rule: &'static str,
    pub repair_templates: &'static str,
    pub variants: Vec<Variant>,
}

impl<Variant> Fault<Variant> {
    /// A fault from its name, a sentence on the mistake, the rule that it breaks, and its variants,
    /// such as each direction that might be left out. `--fault` plants the first.
    ///
    /// # Panics
    /// If it has no variant.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        rule: &'static str,
        variants: impl IntoIterator<Item = Variant>,
    ) -> Self {
        let variants: Vec<Variant> = variants.into_iter().collect();
        assert!(!variants.is_empty(), "the fault {name} has no form");
        Self { name, summary, rule, repair_templates: "", variants }
    }

    /// Templates of the edits that mend this mistake, which `--fix` fills in with a program's own
    /// variables. `docs/library.md` has the notation.
    #[must_use]
    pub fn mended_by(self, repair_templates: &'static str) -> Self {
        Self { repair_templates, ..self }
    }
}

impl<Variant: Copy> Fault<Variant> {
    pub fn usual_variant(&self) -> Variant {
        self.variants[0]
    }
}

/// A wrong action that is taken only in some situations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mutant {
    /// Its number in [`Model::ACTIONS`]. A named fault may use one beyond those.
    pub action: usize,
    /// All of these features hold.
    pub when: Features,
    /// None of these does.
    pub unless: Features,
}

impl Mutant {
    /// Whether the action is taken in a step with these features.
    #[inline]
    pub fn holds(self, features: Features) -> bool {
        features & self.when == self.when && features & self.unless == 0
    }
}
