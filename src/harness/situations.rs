//! Facts about one step, and the situations that they make up: one fact, or two at once.

use std::iter;

/// A set of facts, one to a bit.
pub type Facts = u128;

/// Facts that answer one question about a step. Several may hold at once.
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
        assert!(first + values.len() <= Facts::BITS as usize);
        Self { name, values, first, is_held_back: self.is_held_back }
    }

    /// This family and all later ones make no situations. They measure how a suite does on slips
    /// that it was not chosen for.
    #[must_use]
    pub const fn held_back(self) -> Self {
        Self { is_held_back: true, ..self }
    }

    /// The fact with this value. The last value stands for all that are higher.
    #[inline(always)]
    pub fn is(&self, value: usize) -> Facts {
        static BITS: [Facts; 128] = {
            let (mut bits, mut bit) = ([0; 128], 0);
            while bit < 128 {
                (bits[bit], bit) = (1 << bit, bit + 1);
            }
            bits
        };
        BITS[(self.first + value.min(self.values.len() - 1)) % 128]
    }

    /// That fact if it holds, or else none.
    #[inline(always)]
    pub fn when(&self, holds: bool, value: usize) -> Facts {
        if holds { self.is(value) } else { 0 }
    }

    /// The fact for `number`, where each value but the first begins at one of `starts`.
    #[inline(always)]
    pub fn banded(&self, number: usize, starts: &[usize]) -> Facts {
        self.is(starts.iter().filter(|&&start| number >= start).count())
    }

    /// Every fact of this family.
    pub const fn all(&self) -> Facts {
        ((1 << self.values.len()) - 1) << self.first
    }
}

/// A puzzle's families, in the order of their bits.
pub type Families = &'static [&'static Family];

/// The facts that situations are made of.
pub(crate) fn counted(families: Families) -> Facts {
    families.iter().filter(|family| !family.is_held_back).fold(0, |all, family| all | family.all())
}

/// Each fact as `family=value`.
pub(crate) fn names(families: Families, facts: Facts) -> Vec<String> {
    let of_family = |family: &'static &Family| {
        let held = (0..family.values.len()).filter(move |&value| facts & family.is(value) != 0);
        held.map(|value| format!("{}={}", family.name, family.values[value].replace(' ', "-")))
    };
    families.iter().flat_map(of_family).collect()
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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seen(pub(crate) Box<[Facts; 128]>);

impl Default for Seen {
    fn default() -> Self {
        Self(Box::new([0; 128]))
    }
}

impl Seen {
    /// Adds the situations of a step with these facts.
    #[inline]
    pub fn add(&mut self, facts: Facts) {
        bits(facts).for_each(|bit| self.0[bit % 128] |= facts);
    }

    /// Whether this situation, of one fact or two, is in the set.
    #[inline]
    pub fn has(&self, situation: Facts) -> bool {
        self.0[situation.trailing_zeros() as usize % 128] & situation == situation
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0.iter()).for_each(|(own, other)| *own |= other);
    }

    pub(crate) fn situations(&self) -> impl Iterator<Item = Facts> {
        (0..128).flat_map(|first| {
            bits(self.0[first] >> first << first).map(move |second| 1 << first | 1 << second)
        })
    }
}
