//! A chosen set of a puzzle's cases.

use std::fmt;
use std::ops::RangeInclusive;

use arbitrary::{Arbitrary, Unstructured};

use super::chance::{pick_size, rng_at};
use super::counterexample::Counterexample;
use super::disagreement::Disagreement;
use super::lockstep::Compared;
use super::minimize::minimize;
use super::schema::bytes::Codec;
use super::schema::field::Range;
use super::schema::fit::{Bounds, Wanted};
use super::schema::input::{Case, Input};
use super::schema::part::{counts, sides};
use super::spec::Spec;
use super::{compare, in_process, suite, supply};

/// The cases of a puzzle that an engine can take: a seed, a range, and bounds.
///
/// ```
/// use twinboard::game2048::{Array, Rules};
/// use twinboard::{Cases, Range};
///
/// let cases = Cases::new(Rules::EASY).seed(7).range(Range::Harness).sides(4..=4).tiles(2..=256);
/// assert_eq!(cases.generate(0).side(), 4);
/// cases.check_many(20, &Array)?;
/// # Ok::<(), twinboard::Counterexample>(())
/// ```
///
/// # Panics
/// The methods that make cases panic if the bounds leave none in the range.
#[derive(Debug, Clone)]
pub struct Cases<Rules> {
    pub(crate) rules: Rules,
    seed: u64,
    pub(crate) bounds: Bounds,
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
        supply::is_within::<P>(case, &self.bounds)
    }

    /// `case` if it is one of these, or else a case like it that is. For fuzz inputs.
    pub fn fit(&self, case: &P::Case) -> P::Case {
        if self.contains(case) {
            case.clone()
        } else {
            supply::fit(self.rules, case.to_input(), &self.bounds)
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
            let span = |bounds: &Bounds| bounds.span(P::SCHEMA, name?).ok();
            let narrowed =
                span(bounds).filter(|narrowed| Some(narrowed) != span(&whole).as_ref())?;
            Some(pick_size(rng, *narrowed.start(), *narrowed.end()))
        };
        let [side, count] = [sides(P::SCHEMA).next(), counts(P::SCHEMA).next()].map(&mut choose);
        let wanted = Some(Wanted { side, count, range: bounds.range })
            .filter(|&wanted| Input::smallest(P::SCHEMA, &wanted.into()).is_ok());
        self.fit(&supply::generate(self.rules, rng, wanted.unwrap_or(Wanted::any(bounds.range))))
    }

    /// The simplest case found, starting from `case`, on which `fails` is true. It stays among
    /// these cases, or in the harness range if `case` is not one of them.
    pub fn minimize(&self, case: &P::Case, mut fails: impl FnMut(&P::Case) -> bool) -> P::Case {
        let bounds = self.bounds_for(case);
        minimize(self.rules, case.clone(), |case| {
            supply::is_within::<P>(case, &bounds) && fails(case)
        })
    }

    /// Runs all of the puzzle's engines in lockstep on one case, and checks the laws.
    ///
    /// # Errors
    /// A disagreement, minimized as by [`Self::minimize`].
    pub fn verify(&self, case: &P::Case) -> Result<(), Counterexample> {
        let verify = || self.check_by(case, |case| compare::engines(self.rules, case, None));
        in_process::with_way_to_shrink(self.rules, verify)
    }

    /// A generated case, or one time in four a case from random bytes.
    pub(crate) fn mixed(&self, seed: u64) -> P::Case {
        if !seed.is_multiple_of(4) {
            return self.generate(seed);
        }
        let mut bytes = [0; 4096];
        rng_at(self.seed, seed).fill(&mut bytes);
        let input = Codec::new(P::SCHEMA).take(&mut Unstructured::new(&bytes));
        supply::fit(self.rules, input.expect("any bytes are a case"), &self.bounds)
    }

    fn bounds_for(&self, case: &P::Case) -> Bounds {
        if let Some(breach) = supply::breach::<P>(case, Range::Harness) {
            panic!("not a valid case: {breach}");
        }
        if self.contains(case) { self.bounds.clone() } else { Bounds::of(Range::Harness) }
    }

    pub(crate) fn check_by(
        &self,
        case: &P::Case,
        compare: impl Fn(&P::Case) -> Result<Compared, Disagreement>,
    ) -> Result<(), Counterexample> {
        let only = || std::iter::once(case.clone());
        in_process::each(self.rules, only, &self.bounds_for(case), &compare)
    }

    /// Checks the suite, and then `generated` more cases.
    pub(crate) fn check_many_by(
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
        let case = P::Case::from_input(&Codec::new(P::SCHEMA).take(bytes)?);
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
