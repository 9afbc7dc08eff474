//! The core's [`Cases`](twinboard_core::Cases), with room for the built-in puzzles' own methods.

use std::ops::{Deref, RangeInclusive};

use twinboard_core::{Range, Spec};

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
#[derive(Debug, Clone)]
pub struct Cases<Rules>(pub(crate) twinboard_core::Cases<Rules>);

impl<P: Spec> Cases<P> {
    /// All that the statement allows, with seed 0.
    pub fn new(rules: P) -> Self {
        Self(twinboard_core::Cases::new(rules))
    }

    /// Chooses other generated cases. Which ones a seed gives may change between releases.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self(self.0.seed(seed))
    }

    /// Chooses the range, which any bounds then narrow.
    #[must_use]
    pub fn range(self, range: Range) -> Self {
        Self(self.0.range(range))
    }

    /// Bounds the sides of the board; without a board, the first dimension.
    #[must_use]
    pub fn sides(self, sides: RangeInclusive<usize>) -> Self {
        Self(self.0.sides(sides))
    }
}

impl<P> Deref for Cases<P> {
    type Target = twinboard_core::Cases<P>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
