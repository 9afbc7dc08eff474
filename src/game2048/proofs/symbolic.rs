//! Runs two line routines on tiles that have no values, down every path they can take.
//!
//! A routine is generic over [`Tile`], so all it can learn is which cells are empty and whether
//! two tiles are equal. Every pattern of gaps is tried, and each comparison is answered both
//! ways. Any real line follows one of these paths, so agreement on all of them is agreement on
//! every line. Some paths fit no real line; they can only make the proof fail, never pass.

use std::cell::{Cell, RefCell};

use crate::game2048::board::Tile;
use crate::grid::layout::MAX_SIDE;

/// The tile that started in some cell, after some doublings. One integer, because comparing
/// terms is most of the proof's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Term(u32);

impl Term {
    fn starting_in(cell: usize) -> Self {
        Self((cell as u32) << 8)
    }

    fn origin(self) -> usize {
        (self.0 >> 8) as usize
    }

    fn doublings(self) -> u8 {
        self.0 as u8
    }
}

#[derive(Debug, Clone, Copy)]
struct Fact {
    terms: [Term; 2],
    equal: bool,
}

/// The answers given on the current path.
#[derive(Default)]
pub(crate) struct Replies {
    features: RefCell<Vec<Fact>>,
    /// Where to look first: routines tend to ask in the same order on every path.
    cursor: Cell<usize>,
}

impl Replies {
    #[inline(always)]
    fn ask(&self, a: Term, b: Term) -> bool {
        let terms = [Term(a.0.min(b.0)), Term(a.0.max(b.0))];
        let hint = self.cursor.replace(self.cursor.get() + 1);
        let expected = self
            .features
            .borrow()
            .get(hint)
            .filter(|feature| feature.terms == terms)
            .map(|feature| feature.equal);
        expected.unwrap_or_else(|| self.look_up_or_deny(terms))
    }

    /// A question that is new on this path is first answered with "no".
    #[inline(never)]
    fn look_up_or_deny(&self, terms: [Term; 2]) -> bool {
        let mut features = self.features.borrow_mut();
        let index =
            features.iter().position(|feature| feature.terms == terms).unwrap_or_else(|| {
                features.push(Fact { terms, equal: false });
                features.len() - 1
            });
        self.cursor.set(index + 1);
        features[index].equal
    }

    /// Moves to the next path: the last "no" becomes "yes", and later answers are forgotten.
    #[inline]
    fn advance(&self) -> bool {
        let mut features = self.features.borrow_mut();
        while features.pop_if(|feature| feature.equal).is_some() {}
        features.last_mut().map(|feature| feature.equal = true).is_some()
    }

    /// Whether the answers so far force two results to be the same tile.
    #[inline]
    fn proves_same(&self, a: Term, b: Term) -> bool {
        let lifts_to = |[x, y]: [Term; 2]| {
            (x.origin(), y.origin()) == (a.origin(), b.origin())
                && x.doublings() + b.doublings() == y.doublings() + a.doublings()
        };
        let decides = |feature: &Fact| {
            feature.equal
                && (lifts_to(feature.terms) || lifts_to([feature.terms[1], feature.terms[0]]))
        };
        a == b || self.features.borrow().iter().any(decides)
    }

    /// Extends `exponents` to a real line that takes the current path, if small values allow it.
    fn realise(&self, exponents: &mut Vec<u8>, length: usize) -> bool {
        let value = |term: Term| exponents.get(term.origin()).map(|start| start + term.doublings());
        let contradicted = |feature: &Fact| {
            value(feature.terms[0])
                .zip(value(feature.terms[1]))
                .is_some_and(|(a, b)| (a == b) != feature.equal)
        };
        if self.features.borrow().iter().any(contradicted) {
            return false;
        }
        exponents.len() == length
            || (1..=4).any(|exponent| {
                exponents.push(exponent);
                let fits = self.realise(exponents, length);
                if !fits {
                    exponents.pop();
                }
                fits
            })
    }
}

/// An empty cell, or a tile whose comparisons get the replies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Symbol<'a> {
    term: Term,
    replies: Option<&'a Replies>,
}

impl Tile for Symbol<'_> {
    fn is_empty(self) -> bool {
        self.replies.is_none()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        match (self.replies, other.replies) {
            (Some(replies), Some(_)) => {
                self.term == other.term || replies.ask(self.term, other.term)
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }

    fn doubled(mut self) -> Self {
        self.term.0 += 1;
        self
    }
}

/// Explores every path for the line whose tiles are the set bits of `filled`. Returns how many
/// there are, or a line on which the routines differ (`None` if no small one takes that path).
pub(crate) fn explore(
    length: usize,
    filled: u32,
    first: impl for<'a> Fn(&[Symbol<'a>], &mut [Symbol<'a>]),
    second: impl for<'a> Fn(&[Symbol<'a>], &mut [Symbol<'a>]),
) -> Result<u64, Option<Vec<u32>>> {
    let replies = Replies::default();
    let line: [Symbol; MAX_SIDE] = std::array::from_fn(|cell| Symbol {
        term: Term::starting_in(cell),
        replies: (filled >> cell & 1 == 1).then_some(&replies),
    });
    let same = |(a, b): (&Symbol, &Symbol)| match (a.is_empty(), b.is_empty()) {
        (false, false) => replies.proves_same(a.term, b.term),
        (a, b) => a == b,
    };
    let mut paths = 0;
    loop {
        let (mut ours, mut theirs) = ([Symbol::default(); MAX_SIDE], [Symbol::default(); MAX_SIDE]);
        replies.cursor.set(0);
        first(&line[..length], &mut ours[..length]);
        replies.cursor.set(0);
        second(&line[..length], &mut theirs[..length]);
        if !ours[..length].iter().zip(&theirs).all(same) {
            let mut exponents = Vec::new();
            let tile = |(cell, exponent): (usize, &u8)| (filled >> cell & 1) << exponent;
            return Err(replies
                .realise(&mut exponents, length)
                .then(|| exponents.iter().enumerate().map(tile).collect()));
        }
        paths += 1;
        if !replies.advance() {
            return Ok(paths);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game2048::engines::array;

    #[test]
    fn counts_the_paths_of_a_full_line() {
        // Each comparison settles one tile or two, so the counts are Fibonacci numbers.
        let paths = |length| {
            explore(
                length,
                (1 << length) - 1,
                |l, o| array::slide_line(l, o),
                |l, o| array::slide_line(l, o),
            )
        };
        assert_eq!([1, 2, 3, 4, 20].map(paths), [1, 2, 3, 5, 10946].map(Ok));
    }

    #[test]
    fn tells_a_wrong_value_in_the_right_place() {
        let witness = explore(
            2,
            0b11,
            |l, o| array::slide_line(l, o),
            |l, o| {
                array::slide_line(l, o);
                if o[1].is_empty() {
                    o[0] = o[0].doubled();
                }
            },
        );
        assert_eq!(witness, Err(Some(vec![2, 2])));
    }
}
