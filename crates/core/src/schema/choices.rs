//! The values that a field may have in one place of one input.

use std::fmt;

/// Which cases are allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Range {
    /// What the problem statement promises: all that an outside program may be given.
    Statement,
    /// All that the engines handle: for the built-in puzzles, up to N=20.
    Harness,
}

/// A letter or a word, and the number that it is held as.
pub(super) type Word = (i64, String);

/// Each has a rank, from 0.
#[derive(Debug, Clone, Copy)]
pub(super) enum Choices {
    Span(i64, i64),
    Set(&'static [i64]),
    Words(&'static [Word]),
}

impl Choices {
    #[inline]
    pub(super) fn len(self) -> u64 {
        match self {
            Self::Span(low, high) if low > high => 0,
            Self::Span(low, high) => high.abs_diff(low).saturating_add(1),
            Self::Set(values) => values.len() as u64,
            Self::Words(words) => words.len() as u64,
        }
    }

    #[inline]
    pub(super) fn nth(self, rank: u64) -> i64 {
        match self {
            Self::Span(low, _) => low.wrapping_add_unsigned(rank),
            Self::Set(values) => values[rank as usize],
            Self::Words(words) => words[rank as usize].0,
        }
    }

    /// The rank of `value`, or else of a value near it.
    #[inline]
    pub(super) fn rank(self, value: i64) -> u64 {
        match self {
            Self::Span(low, high) => value.min(high).max(low).abs_diff(low),
            Self::Set(values) => {
                values.partition_point(|&other| other < value).min(values.len() - 1) as u64
            }
            Self::Words(words) => words.iter().position(|word| word.0 == value).unwrap_or(0) as u64,
        }
    }

    #[inline]
    pub(super) fn nearest(self, value: i64) -> i64 {
        self.nth(self.rank(value))
    }

    #[inline]
    pub(super) fn contains(self, value: i64) -> bool {
        match self {
            Self::Span(low, high) => (low..=high).contains(&value),
            _ => self.nearest(value) == value,
        }
    }

    /// The plainest value: the one nearest to 0, or the first that is listed.
    pub(super) fn blank(self) -> i64 {
        if let Self::Span(..) = self { self.nearest(0) } else { self.nth(0) }
    }

    /// Those from `low` to `high`. Words have no order, and all stay.
    pub(super) fn between(self, low: i64, high: i64) -> Self {
        match self {
            Self::Span(first, last) => Self::Span(first.max(low), last.min(high)),
            Self::Set(all) => {
                let end = all.partition_point(|&it| it <= high);
                match &all[all.partition_point(|&it| it < low).min(end)..end] {
                    [] => Self::Span(1, 0),
                    kept => Self::Set(kept),
                }
            }
            words => words,
        }
    }

    /// The first and the last.
    pub(super) fn ends(self) -> [i64; 2] {
        if let Self::Span(low, high) = self {
            [low, high]
        } else {
            [self.nth(0), self.nth(self.len() - 1)]
        }
    }

    pub(super) fn show(self, value: i64) -> String {
        match self {
            Self::Words(words) if self.contains(value) => {
                format!("`{}`", words[self.rank(value) as usize].1)
            }
            _ => value.to_string(),
        }
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Span(low, high) = self {
            return write!(f, "{low} to {high}");
        }
        let all: Vec<String> = (0..self.len()).map(|rank| self.show(self.nth(rank))).collect();
        match all.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} or {last}", others.join(", ")),
            _ => f.write_str(&all.concat()),
        }
    }
}
