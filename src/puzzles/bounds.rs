//! Bounds on the cases that someone's engine can take.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::harness::{Generate, Range, Shape};

#[derive(Debug, Clone)]
pub(crate) struct Bounds {
    pub(crate) range: Range,
    pub(crate) sides: RangeInclusive<usize>,
    /// The values of tiles, or the number of pieces.
    pub(crate) items: RangeInclusive<usize>,
}

impl Bounds {
    pub(crate) fn of(range: Range) -> Self {
        Self { range, sides: 0..=usize::MAX, items: 0..=usize::MAX }
    }
}

/// A puzzle whose cases can be held to bounds.
pub(crate) trait Fit: Generate {
    fn is_within(case: &Self::Case, bounds: &Bounds) -> bool;
    /// A case within `bounds` that keeps as much of `case` as it can.
    fn fit(case: &Self::Case, bounds: &Bounds) -> Self::Case;
    /// Dimensions to ask the generator for, where the bounds are narrower than the range.
    fn shape(rng: &mut Rng, bounds: &Bounds) -> Shape;
    /// The case that `Arbitrary` reads from `bytes`.
    #[cfg(feature = "proptest")]
    fn from_bytes(bytes: &[u8]) -> Self::Case;
}

/// What is both `wanted` and `allowed`.
pub(super) fn narrowed(
    what: &str,
    wanted: &RangeInclusive<usize>,
    allowed: RangeInclusive<usize>,
) -> RangeInclusive<usize> {
    let both = *wanted.start().max(allowed.start())..=*wanted.end().min(allowed.end());
    assert!(!both.is_empty(), "no case has {what} in {wanted:?}: the range allows {allowed:?}");
    both
}

pub(super) fn clamped(value: usize, allowed: &RangeInclusive<usize>) -> usize {
    value.clamp(*allowed.start(), *allowed.end())
}
