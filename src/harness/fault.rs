//! A puzzle's mistakes: those that people make, and slips that are made mechanically.

use super::proof::{Bound, Proof};
use super::puzzle::{Answer, Machine, Puzzle};
use super::situations::Facts;

/// The name for a [`Model`]'s machine.
pub const FAULTY: &str = "faulty engine";

/// One form of a wrong rule. A program with any of them is a machine like the engines, and the
/// same program plays the named faults and the slips.
pub trait Model<P: Puzzle>: Copy + PartialEq + Send + Sync + 'static {
    /// The wrong actions that [`Slip`]s are made of, such as "stays put".
    const ACTIONS: &'static [&'static str] = &[];

    /// The mistakes that people make. Their names differ from those of any other puzzle.
    fn catalogue(puzzle: P) -> Vec<Fault<Self>>;

    /// A program with all these mistakes at once.
    fn machine(puzzle: P, forms: &[Self]) -> impl Machine<P> + use<Self, P>;

    /// That program's answer, unless it is left to chance, as by an index outside an array.
    fn predict(puzzle: P, case: &P::Case, forms: &[Self]) -> Option<Answer> {
        Some(Self::machine(puzzle, forms).answer(case))
    }

    /// Tells of any slip whether it changes the answer of `case`. A search that would be long may
    /// end in a no.
    fn exposer(_puzzle: P, _case: &P::Case) -> impl FnMut(Slip) -> bool {
        |_| false
    }

    /// The choice that this form lies in, if it is just one.
    fn only_choice(self) -> Option<String> {
        None
    }

    /// Whether this form is a right search that never makes that choice. A mistake in one choice
    /// cannot make an answer worse than this form's, which gives a clue.
    fn omits_choice(self) -> bool {
        false
    }

    /// The steps that show this form best, where those of the right play do not.
    fn steps_to_show(self, _puzzle: P, _case: &P::Case) -> Option<Vec<P::Step>> {
        None
    }

    /// How many of `steps` the program makes, and a sentence on how it ends.
    fn stop(self, puzzle: P, case: &P::Case, steps: &[P::Step]) -> (usize, String) {
        let answer = Self::machine(puzzle, &[self]).answer(case);
        (steps.len(), format!("The program answers {answer}."))
    }

    /// The puzzle's proofs, with this form in the second engine's place.
    fn proofs(self, _puzzle: P, _bound: Bound) -> Vec<Proof> {
        Vec::new()
    }
}

/// The [`Model`] of a puzzle that names no mistakes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoMistakes {}

impl<P: Puzzle> Model<P> for NoMistakes {
    fn catalogue(_: P) -> Vec<Fault<Self>> {
        Vec::new()
    }

    fn machine(_: P, forms: &[Self]) -> impl Machine<P> + use<P> {
        forms[0]
    }
}

impl<P: Puzzle> Machine<P> for NoMistakes {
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

/// A mistake that people make, with the forms that it takes.
#[derive(Debug, Clone)]
pub struct Fault<Form> {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) rule: &'static str,
    pub(crate) mends: &'static str,
    pub(crate) forms: Vec<Form>,
}

impl<Form> Fault<Form> {
    /// A fault from its name, a sentence on the mistake, the rule that it breaks, and its forms,
    /// such as each direction that might be left out. `--fault` plants the first.
    ///
    /// # Panics
    /// If it has no form.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        rule: &'static str,
        forms: impl IntoIterator<Item = Form>,
    ) -> Self {
        let forms: Vec<Form> = forms.into_iter().collect();
        assert!(!forms.is_empty(), "the fault {name} has no form");
        Self { name, summary, rule, mends: "", forms }
    }

    /// Templates of the edits that mend this mistake, which `--fix` fills in with a program's own
    /// variables. `docs/library.md` has the notation.
    #[must_use]
    pub fn mended_by(self, mends: &'static str) -> Self {
        Self { mends, ..self }
    }
}

impl<Form: Copy> Fault<Form> {
    pub(crate) fn usual_form(&self) -> Form {
        self.forms[0]
    }
}

/// A wrong action that is taken only in some situations.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slip {
    /// Its number in [`Model::ACTIONS`]. A named fault may use one beyond those.
    pub action: usize,
    /// All of these facts hold.
    pub when: Facts,
    /// None of these does.
    pub unless: Facts,
}

impl Slip {
    /// Whether the action is taken in a step with these facts.
    #[inline]
    pub fn holds(self, facts: Facts) -> bool {
        facts & self.when == self.when && facts & self.unless == 0
    }
}
