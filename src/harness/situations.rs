//! Facts about one step, and the situations that they make up: one fact, or two at once.

use std::iter;

use super::Problem;

/// A set of facts, one to a bit.
pub(crate) type Facts = u128;

/// Facts that answer one question about a step. Several may hold at once.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only reports read the words"))]
pub(crate) struct Family {
    pub(crate) name: &'static str,
    pub(crate) values: &'static [&'static str],
    first: usize,
}

impl Family {
    pub(crate) const START: Self = Self { name: "", values: &[], first: 0 };

    /// The family whose bits follow this one's.
    pub(crate) const fn then(&self, name: &'static str, values: &'static [&'static str]) -> Self {
        let first = self.first + self.values.len();
        assert!(first + values.len() <= Facts::BITS as usize);
        Self { name, values, first }
    }

    /// The fact with this value. The last value stands for all that are higher.
    #[inline(always)]
    pub(crate) fn is(&self, value: usize) -> Facts {
        static BITS: [Facts; 128] = {
            let (mut bits, mut bit) = ([0; 128], 0);
            while bit < 128 {
                (bits[bit], bit) = (1 << bit, bit + 1);
            }
            bits
        };
        BITS[(self.first + value.min(self.values.len() - 1)) % 128]
    }

    #[inline(always)]
    pub(crate) fn when(&self, holds: bool, value: usize) -> Facts {
        if holds { self.is(value) } else { 0 }
    }

    /// The fact for `number`, where each value but the first begins at one of `starts`.
    #[inline(always)]
    pub(crate) fn banded(&self, number: usize, starts: &[usize]) -> Facts {
        self.is(starts.iter().filter(|&&start| number >= start).count())
    }

    pub(crate) const fn all(&self) -> Facts {
        ((1 << self.values.len()) - 1) << self.first
    }

    /// The facts of this family and of all before it.
    pub(crate) const fn and_earlier(&self) -> Facts {
        (1 << (self.first + self.values.len())) - 1
    }
}

/// A puzzle whose steps are described by facts.
pub(crate) trait Situations: Problem {
    /// In the order of their bits.
    #[cfg(feature = "cli")]
    const FAMILIES: &'static [&'static Family];
    /// The facts that situations are made of. The others are held back, to measure how the suite
    /// does on slips that it was not chosen for.
    const FACTS: Facts;

    /// Calls `see` for each thing that happens in the right play of `case`.
    #[cfg(feature = "cli")]
    fn observe(self, case: &Self::Case, see: &mut dyn FnMut(Facts));
}

#[inline]
pub(crate) fn bits(mut facts: Facts) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (facts != 0).then(|| facts.trailing_zeros() as usize);
        facts &= facts.wrapping_sub(1);
        bit
    })
}

/// A set of situations: for each fact, those that have held together with it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Seen(pub(crate) Box<[Facts; 128]>);

impl Default for Seen {
    fn default() -> Self {
        Self(Box::new([0; 128]))
    }
}

impl Seen {
    #[inline]
    pub(crate) fn add(&mut self, facts: Facts) {
        bits(facts).for_each(|bit| self.0[bit % 128] |= facts);
    }
}
