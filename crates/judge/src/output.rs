//! Compares what a program printed with what is right, word by word.

use twinboard_core::text::excerpt;

/// How far a decimal may be off, in absolute or in relative terms. With 0 it must be the same text.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tolerance {
    pub most: f64,
    /// Whether `3.0` may stand for `3`, as it may where other answers are decimals.
    pub covers_whole_numbers: bool,
}

pub(crate) fn is_decimal(word: &str) -> bool {
    word.contains('.') && word.parse::<f64>().is_ok()
}

impl Tolerance {
    pub fn allows(self, expected: &str, actual: &str) -> bool {
        let is_near = || match (expected.parse::<f64>(), actual.parse::<f64>()) {
            (Ok(right), Ok(given)) => (right - given).abs() <= self.most * right.abs().max(1.0),
            _ => false,
        };
        let applies = || is_decimal(expected) || (self.covers_whole_numbers && is_decimal(actual));
        expected == actual || (self.most > 0.0 && applies() && is_near())
    }

    pub fn accepts(self, expected: &str, actual: &str) -> bool {
        let mut given = actual.split_ascii_whitespace();
        let is_given = |word| given.next().is_some_and(|it| self.allows(word, it));
        expected.split_ascii_whitespace().all(is_given) && given.next().is_none()
    }

    /// The first word that differs: its line in each text, from 0, and a sentence on it.
    pub fn first_difference(self, expected: &str, actual: &str) -> Option<([usize; 2], String)> {
        let (mut rights, mut givens) = (words(expected), words(actual));
        let shown = |word: &str| format!("`{}`", excerpt(word, 40));
        let last = |text: &str| text.trim_end().lines().count().saturating_sub(1);
        loop {
            let (lines, (line, number), sentence) = match (rights.next(), givens.next()) {
                (None, None) => return None,
                (Some(right), Some(given)) if self.allows(right.1, given.1) => continue,
                (Some((own, right)), Some((at, given))) => (
                    [own.0, at.0],
                    at,
                    format!("is {}, and should be {}", shown(given), shown(right)),
                ),
                (Some((at, right)), None) => (
                    [at.0, last(actual)],
                    at,
                    format!("is missing, and should be {}", shown(right)),
                ),
                (None, Some((at, given))) => (
                    [last(expected), at.0],
                    at,
                    format!("is {}, where the output should have ended", shown(given)),
                ),
            };
            return Some((lines, format!("Line {}, word {} {sentence}.", line + 1, number + 1)));
        }
    }
}

/// Each word, after its line and its place on that line.
fn words(text: &str) -> impl Iterator<Item = ((usize, usize), &str)> {
    text.lines().enumerate().flat_map(|(line, text)| {
        text.split_ascii_whitespace().enumerate().map(move |(number, word)| ((line, number), word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_decimals_may_differ_and_only_a_little() {
        let usual = Tolerance { most: 1e-6, covers_whole_numbers: false };
        assert!(usual.accepts("1 0.3333333\nyes\n", "1\r\n0.333333333 yes  "));
        for wrong in ["1.0 0.5", "01 0.5", "1 0.50001", "1 nan", "1", "1 0.5 0"] {
            assert!(!usual.accepts("1 0.5", wrong), "{wrong}");
        }
        assert!(!usual.accepts("1000000000", "1000000001"));
        assert!(!Tolerance::default().accepts("0.50", "0.5"));
    }

    #[test]
    fn the_first_difference_has_its_line_and_word() {
        let sentence =
            |actual| Tolerance::default().first_difference("1 2\n3 4", actual).map(|it| it.1);
        assert_eq!(sentence("1 2\n3 5").unwrap(), "Line 2, word 2 is `5`, and should be `4`.");
        assert_eq!(sentence("1 2").unwrap(), "Line 2, word 1 is missing, and should be `3`.");
        assert_eq!(sentence("1 2 3 4"), None);
    }
}
