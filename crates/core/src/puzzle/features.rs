//! Features about one step, and the situations that they make up: one feature, or two at once.

use std::iter;

/// A set of features, one to a bit.
pub type Features = u128;

/// Features that answer one question about a step. Several may hold at once.
#[derive(Debug)]
pub struct Family {
    name: &'static str,
    values: &'static [&'static str],
    first: usize,
    is_held_back: bool,
}

impl Family {
    /// What the first family follows.
    pub const START: Self = Self { name: "", values: &[], first: 0, is_held_back: false };

    /// The family whose bits follow this one's.
    #[must_use]
    pub const fn then(&self, name: &'static str, values: &'static [&'static str]) -> Self {
        let first = self.first + self.values.len();
        assert!(first + values.len() <= Features::BITS as usize);
        Self { name, values, first, is_held_back: self.is_held_back }
    }

    /// This family and all later ones make no situations. They measure how a suite does on mutants
    /// that it was not chosen for.
    #[must_use]
    pub const fn held_back(self) -> Self {
        Self { is_held_back: true, ..self }
    }

    /// The feature with this value. The last value stands for all that are higher.
    #[inline(always)]
    pub fn is(&self, value: usize) -> Features {
        static BITS: [Features; 128] = {
            let (mut bits, mut bit) = ([0; 128], 0);
            while bit < 128 {
                (bits[bit], bit) = (1 << bit, bit + 1);
            }
            bits
        };
        BITS[(self.first + value.min(self.values.len() - 1)) % 128]
    }

    /// That feature if it holds, or else none.
    #[inline(always)]
    pub fn when(&self, holds: bool, value: usize) -> Features {
        if holds { self.is(value) } else { 0 }
    }

    /// The feature for `number`, where each value but the first begins at one of `starts`.
    #[inline(always)]
    pub fn banded(&self, number: usize, starts: &[usize]) -> Features {
        self.is(starts.iter().filter(|&&start| number >= start).count())
    }

    /// Every feature of this family.
    pub const fn all(&self) -> Features {
        ((1 << self.values.len()) - 1) << self.first
    }
}

/// A puzzle's families, in the order of their bits.
pub type Families = &'static [&'static Family];

/// The features that situations are made of.
pub fn counted(families: Families) -> Features {
    families.iter().filter(|family| !family.is_held_back).fold(0, |all, family| all | family.all())
}

/// Each feature as `family=value`.
pub fn names(families: Families, features: Features) -> Vec<String> {
    let of_family = |family: &'static &Family| {
        let held = (0..family.values.len()).filter(move |&value| features & family.is(value) != 0);
        held.map(|value| format!("{}={}", family.name, family.values[value].replace(' ', "-")))
    };
    families.iter().flat_map(of_family).collect()
}

#[inline]
pub fn bits(mut features: Features) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (features != 0).then(|| features.trailing_zeros() as usize);
        features &= features.wrapping_sub(1);
        bit
    })
}

/// A set of situations: for each feature, those that have held together with it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seen(pub(crate) Box<[Features; 128]>);

impl Default for Seen {
    fn default() -> Self {
        Self(Box::new([0; 128]))
    }
}

impl Seen {
    /// Adds the situations of a step with these features.
    #[inline]
    pub fn add(&mut self, features: Features) {
        bits(features).for_each(|bit| self.0[bit % 128] |= features);
    }

    /// Whether this situation, of one feature or two, is in the set.
    #[inline]
    pub fn has(&self, situation: Features) -> bool {
        self.0[situation.trailing_zeros() as usize % 128] & situation == situation
    }

    pub fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(own, other)| *own |= other);
    }

    pub fn situations(&self) -> impl Iterator<Item = Features> {
        (0..128).flat_map(|first| {
            bits(self.0[first] >> first << first).map(move |second| 1 << first | 1 << second)
        })
    }
}
