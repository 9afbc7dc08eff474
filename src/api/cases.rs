//! A chosen set of a puzzle's cases.
#![expect(private_bounds, reason = "only the built-in puzzles have generators")]

use std::ops::RangeInclusive;

use crate::harness::counterexample::check_within;
use crate::harness::{self, Counterexample, Disagreement, Range, rng_at, suite};
use crate::puzzles::bounds::{Bounds, Fit};

/// The cases of 2048 or of the stack game that an engine can take: a seed, a range, and bounds.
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
    pub(super) rules: Rules,
    seed: u64,
    pub(super) bounds: Bounds,
}

impl<P: Fit> Cases<P> {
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

    /// Bounds N.
    #[must_use]
    pub fn sides(mut self, sides: RangeInclusive<usize>) -> Self {
        self.bounds.sides = sides;
        self
    }

    /// Whether `case` is in the range and within the bounds.
    pub fn contains(&self, case: &P::Case) -> bool {
        P::is_within(case, &self.bounds)
    }

    /// `case` if it is one of these, or else a case like it that is. For fuzz inputs.
    pub fn fit(&self, case: &P::Case) -> P::Case {
        if self.contains(case) { case.clone() } else { P::fit(case, &self.bounds) }
    }

    /// The cases of the built-in suite that are among these.
    pub fn suite(&self) -> Vec<P::Case> {
        suite::cases(self.rules).into_iter().filter(|case| self.contains(case)).collect()
    }

    /// Generated case number `index`.
    pub fn generate(&self, index: u64) -> P::Case {
        let shape = P::shape(&mut rng_at(!self.seed, index), &self.bounds);
        self.fit(&self.rules.generate_at(self.seed, index, self.bounds.range, shape))
    }

    /// The simplest case found, starting from `case`, on which `fails` is true. It stays among
    /// these cases, or in the harness range if `case` is not one of them.
    pub fn minimize(&self, case: &P::Case, mut fails: impl FnMut(&P::Case) -> bool) -> P::Case {
        let bounds = self.bounds_for(case);
        harness::minimize(self.rules, case.clone(), |case| {
            P::is_within(case, &bounds) && fails(case)
        })
    }

    /// These cases for proptest, aimed and uniform ones mixed. They shrink by our own passes,
    /// within the bounds; `max_shrink_iters` of 10,000 lets that finish.
    #[cfg(feature = "proptest")]
    pub fn strategy(&self) -> impl proptest::strategy::Strategy<Value = P::Case> + Clone + use<P>
    where
        P::Case: std::fmt::Debug,
    {
        let (drawn, allowed) = (self.clone(), self.clone());
        harness::strategy::Shrinking {
            puzzle: self.rules,
            draw: std::rc::Rc::new(move |seed| drawn.mixed(seed)),
            allows: std::rc::Rc::new(move |case| allowed.contains(case)),
        }
    }

    #[cfg(feature = "proptest")]
    pub(super) fn mixed(&self, seed: u64) -> P::Case {
        if !seed.is_multiple_of(4) {
            return self.generate(seed);
        }
        let mut bytes = [0; 500];
        rng_at(self.seed, seed).fill(&mut bytes);
        self.fit(&P::from_bytes(&bytes))
    }

    fn bounds_for(&self, case: &P::Case) -> Bounds {
        if let Some(breach) = P::breach(case, Range::Harness) {
            panic!("not a valid case: {breach}");
        }
        if self.contains(case) { self.bounds.clone() } else { Bounds::of(Range::Harness) }
    }

    pub(super) fn check_by<T>(
        &self,
        case: &P::Case,
        compare: impl FnMut(&P::Case) -> Result<T, Disagreement>,
    ) -> Result<(), Counterexample> {
        let bounds = self.bounds_for(case);
        check_within(self.rules, case, &|case| P::is_within(case, &bounds), compare).map(drop)
    }

    /// The suite, and then `generated` more cases.
    pub(super) fn stream(&self, generated: u64) -> impl Iterator<Item = P::Case> {
        self.suite().into_iter().chain((0..generated).map(|index| self.generate(index)))
    }
}
