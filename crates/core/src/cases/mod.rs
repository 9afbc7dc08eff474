//! A chosen set of a puzzle's cases.

pub mod generate;
pub mod rng;
#[cfg(feature = "proptest")]
pub mod strategy;
pub mod suite;

use std::fmt;
use std::ops::RangeInclusive;

use arbitrary::{Arbitrary, Unstructured};
use rng::{pick_size, rng_at};

use crate::compare;
use crate::compare::counterexample::Counterexample;
use crate::compare::disagreement::Disagreement;
use crate::compare::in_process;
use crate::compare::lockstep::Compared;
use crate::minimize::minimize;
use crate::puzzle::Spec;
use crate::puzzle::engine::Machine;
use crate::schema::bytes::Codec;
use crate::schema::choices::Range;
use crate::schema::fit::{Bounds, Wanted};
use crate::schema::format::Format;
use crate::schema::input::{Case, Input};

/// The cases of a puzzle that an engine can take: a seed, a range, and bounds.
///
/// # Panics
/// The methods that make cases panic if the bounds leave none in the range.
#[derive(Debug, Clone)]
pub struct Cases<Rules> {
    pub rules: Rules,
    seed: u64,
    pub bounds: Bounds,
}

impl<P: Spec> Cases<P> {
    /// All that the statement allows, with seed 0.
    pub fn new(rules: P) -> Self {
        Self { rules, seed: 0, bounds: Bounds::of(Range::Statement) }
    }

    /// Chooses other generated cases. Which ones a seed gives may change between releases.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses the range, which any bounds then narrow.
    #[must_use]
    pub fn range(mut self, range: Range) -> Self {
        self.bounds.range = range;
        self
    }

    /// Bounds the sides of the board; without a board, the first dimension.
    #[must_use]
    pub fn sides(mut self, sides: RangeInclusive<usize>) -> Self {
        self.bounds.sides = sides;
        self
    }

    /// Whether `case` is in the range and within the bounds.
    pub fn contains(&self, case: &P::Case) -> bool {
        generate::is_within::<P>(case, &self.bounds)
    }

    /// `case` if it is one of these, or else a case like it that is. For fuzz inputs.
    pub fn fit(&self, case: &P::Case) -> P::Case {
        if self.contains(case) {
            case.clone()
        } else {
            generate::fit(self.rules, case.to_input(), &self.bounds)
        }
    }

    /// The cases of the built-in suite that are among these.
    pub fn suite(&self) -> Vec<P::Case> {
        suite::cases(self.rules).into_iter().filter(|case| self.contains(case)).collect()
    }

    /// Generated case number `index`.
    pub fn generate(&self, index: u64) -> P::Case {
        let (rng, bounds) = (&mut rng_at(self.seed, index), &self.bounds);
        let whole = Bounds::of(bounds.range);
        // The generator is told a dimension only where the bounds are narrower than the range.
        let mut choose = |name: Option<&str>| {
            let span = |bounds: &Bounds| bounds.span(Format::of(P::SCHEMA), name?).ok();
            let narrowed =
                span(bounds).filter(|narrowed| Some(narrowed) != span(&whole).as_ref())?;
            Some(pick_size(rng, *narrowed.start(), *narrowed.end()))
        };
        let [side, count] = [Format::sides, Format::counts]
            .map(|names| choose(names(Format::of(P::SCHEMA)).first().copied()));
        let wanted = Some(Wanted { side, count, ..Wanted::any(bounds.range) })
            .filter(|&wanted| Input::smallest(Format::of(P::SCHEMA), &wanted.into()).is_ok());
        self.fit(&generate::generate(self.rules, rng, wanted.unwrap_or(Wanted::any(bounds.range))))
    }

    /// The simplest case found, starting from `case`, on which `fails` is true. It stays among
    /// these cases, or in the harness range if `case` is not one of them.
    pub fn minimize(&self, case: &P::Case, mut fails: impl FnMut(&P::Case) -> bool) -> P::Case {
        let bounds = self.bounds_for(case);
        minimize(self.rules, case.clone(), |case| {
            generate::is_within::<P>(case, &bounds) && fails(case)
        })
    }

    /// Runs all of the puzzle's engines in lockstep on one case, and checks the invariants.
    ///
    /// # Errors
    /// A disagreement, minimized as by [`Self::minimize`].
    pub fn verify(&self, case: &P::Case) -> Result<(), Counterexample> {
        let verify = || self.check_by(case, |case| compare::engines(self.rules, case, None));
        in_process::with_way_to_shrink(self.rules, verify)
    }

    /// Holds a further engine to the puzzle's first, on the suite and then on `generated` more cases.
    ///
    /// # Errors
    /// The first disagreement, minimized.
    pub fn check_engine<M: Machine<P>>(
        &self,
        generated: u64,
        engine: impl Fn() -> M,
    ) -> Result<(), Counterexample> {
        self.check_many_by(generated, |case| compare::rival(self.rules, Box::new(engine()), case))
    }

    /// A generated case, or one time in four a case from random bytes.
    pub fn mixed(&self, seed: u64) -> P::Case {
        if !seed.is_multiple_of(4) {
            return self.generate(seed);
        }
        let mut bytes = [0; 4096];
        rng_at(self.seed, seed).fill(&mut bytes);
        let input = Codec::of(P::SCHEMA).take(&mut Unstructured::new(&bytes));
        generate::fit(self.rules, input.expect("any bytes are a case"), &self.bounds)
    }

    fn bounds_for(&self, case: &P::Case) -> Bounds {
        if let Some(breach) = generate::breach::<P>(case, Range::Harness) {
            panic!("not a valid case: {breach}");
        }
        if self.contains(case) { self.bounds.clone() } else { Bounds::of(Range::Harness) }
    }

    pub fn check_by(
        &self,
        case: &P::Case,
        compare: impl Fn(&P::Case) -> Result<Compared, Disagreement>,
    ) -> Result<(), Counterexample> {
        let only = || std::iter::once(case.clone());
        in_process::each(self.rules, only, &self.bounds_for(case), &compare)
    }

    /// Checks the suite, and then `generated` more cases.
    pub fn check_many_by(
        &self,
        generated: u64,
        compare: impl Fn(&P::Case) -> Result<Compared, Disagreement>,
    ) -> Result<(), Counterexample> {
        let cases = || self.suite().into_iter().chain((0..generated).map(|it| self.generate(it)));
        in_process::each(self.rules, cases, &self.bounds, &compare)
    }
}

/// Any case of `P` in the harness range, for `Arbitrary`. It takes only the bytes that it needs.
pub struct Any<P: Spec>(pub P::Case);

impl<'a, P: Spec> Arbitrary<'a> for Any<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let case = P::Case::from_input(&Codec::of(P::SCHEMA).take(bytes)?);
        match P::forbids(&case, Range::Harness) {
            None => Ok(Self(case)),
            Some(_) => Err(arbitrary::Error::IncorrectFormat),
        }
    }
}

/// The case, so that it can be pasted into a file.
impl<P: Spec> fmt::Debug for Any<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
