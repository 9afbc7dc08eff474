//! One named value of an input, and what it may be.

use std::fmt;
use std::ops::RangeInclusive;

/// Which cases are allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Range {
    /// What the problem statement promises: all that an outside program may be given.
    Statement,
    /// All that the engines handle: for the built-in puzzles, up to N=20.
    Harness,
}

/// A named value of the input. Made by [`int`], [`one_of`], [`letter`], [`up_to`] or [`index`].
#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub(crate) name: &'static str,
    /// In the statement's range, and in the harness's.
    pub(super) domains: [Domain; 2],
    pub(super) called: &'static str,
    pub(super) legend: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Domain {
    Fixed(Choices),
    UpTo { low: i64, of: &'static str },
    Along { first: i64, of: &'static str },
}

const fn field(name: &'static str, domain: Domain) -> Field {
    Field { name, domains: [domain; 2], called: name, legend: "" }
}

/// A whole number in this span.
pub const fn int(name: &'static str, span: RangeInclusive<i64>) -> Field {
    assert!(*span.start() <= *span.end(), "the span is empty");
    field(name, Domain::Fixed(Choices::Span(*span.start(), *span.end())))
}

/// One of these numbers, which are in rising order. The first is the blank.
pub const fn one_of(name: &'static str, values: &'static [i64]) -> Field {
    field(name, Domain::Fixed(Choices::Set(values)))
}

/// One of these ASCII characters, held as its code. The first is the blank.
pub const fn letter(name: &'static str, letters: &'static str) -> Field {
    assert!(letters.is_ascii() && !letters.is_empty(), "letters are ASCII");
    field(name, Domain::Fixed(Choices::Letters(letters.as_bytes())))
}

/// A whole number from `low` to the value of the field named `of`.
pub const fn up_to(name: &'static str, low: i64, of: &'static str) -> Field {
    field(name, Domain::UpTo { low, of })
}

/// A place along the dimension named `of`, counted from `first`. It follows its cell when a case
/// is cropped. On a square board, a part's first such field is a row and its second a column.
pub const fn index(name: &'static str, first: i64, of: &'static str) -> Field {
    field(name, Domain::Along { first, of })
}

impl Field {
    /// Allows this span in the harness range.
    #[must_use]
    pub const fn widened(mut self, span: RangeInclusive<i64>) -> Self {
        self.domains[1] = int("", span).domains[1];
        self
    }

    /// Allows these values in the harness range.
    #[must_use]
    pub const fn widened_to(mut self, values: &'static [i64]) -> Self {
        self.domains[1] = one_of("", values).domains[1];
        self
    }

    /// What messages call a field of a [`line`](super::part::line), such as "the board size N".
    #[must_use]
    pub const fn called(self, called: &'static str) -> Self {
        Self { called, ..self }
    }

    /// How messages list the values, such as "0 white, 1 red or 2 blue".
    #[must_use]
    pub const fn legend(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }

    pub(super) fn letters(&self) -> Option<&'static [u8]> {
        match self.domains[1] {
            Domain::Fixed(Choices::Letters(letters)) => Some(letters),
            _ => None,
        }
    }
}

/// The values that a field may have in one input, each with a rank from 0.
#[derive(Debug, Clone, Copy)]
pub(super) enum Choices {
    Span(i64, i64),
    Set(&'static [i64]),
    Letters(&'static [u8]),
}

impl Choices {
    pub(super) fn len(self) -> u64 {
        match self {
            Self::Span(low, high) => high.abs_diff(low).saturating_add(1),
            Self::Set(values) => values.len() as u64,
            Self::Letters(letters) => letters.len() as u64,
        }
    }

    #[inline]
    pub(super) fn nth(self, rank: u64) -> i64 {
        match self {
            Self::Span(low, _) => low.wrapping_add_unsigned(rank),
            Self::Set(values) => values[rank as usize],
            Self::Letters(letters) => letters[rank as usize].into(),
        }
    }

    pub(super) fn last(self) -> i64 {
        self.nth(self.len() - 1)
    }

    /// The rank of `value`, or else of a value near it.
    #[inline]
    pub(super) fn rank(self, value: i64) -> u64 {
        match self {
            Self::Span(low, high) => value.clamp(low, high).abs_diff(low),
            Self::Set(values) => {
                values.partition_point(|&other| other < value).min(values.len() - 1) as u64
            }
            Self::Letters(letters) => {
                letters.iter().position(|&other| i64::from(other) == value).unwrap_or(0) as u64
            }
        }
    }

    #[inline]
    pub(super) fn nearest(self, value: i64) -> i64 {
        self.nth(self.rank(value))
    }

    #[inline]
    pub(super) fn contains(self, value: i64) -> bool {
        self.nearest(value) == value
    }

    /// The plainest value.
    pub(super) fn blank(self) -> i64 {
        if let Self::Span(..) = self { self.nearest(0) } else { self.nth(0) }
    }

    pub(super) fn show(self, value: i64) -> String {
        match (self, u8::try_from(value)) {
            (Self::Letters(_), Ok(letter)) => format!("`{}`", letter.escape_ascii()),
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
