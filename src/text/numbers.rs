//! Hands out a text's numbers one at a time, and words the error when one is wrong.

use std::fmt::Display;

use super::{ParseError, count, excerpt};

#[derive(Clone, Copy)]
struct Token<'a> {
    line: usize,
    text: &'a str,
}

/// A cursor over the numbers of a case. Layout is free; line numbers serve the messages.
pub(crate) struct Numbers<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    titles: Vec<Token<'a>>,
    uneven_row: Option<String>,
}

impl<'a> Numbers<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut tokens: Vec<Token> = Vec::with_capacity(text.len().min(1000) / 2);
        let mut titles = Vec::new();
        let lines = text.split('\n').flat_map(|line| {
            // A lone carriage return ends a line too.
            line.trim_end_matches('\r').split('\r')
        });
        for (line, content) in (1..).zip(lines) {
            let at_the_top = tokens.is_empty();
            let bytes = content.as_bytes();
            let mut at = 0;
            while at < bytes.len() {
                // Nearly every word is digits before a space; the general case is far slower.
                let mut end =
                    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                let mut gap = 1;
                if bytes.get(end).is_some_and(|&byte| byte != b' ') {
                    let separator = content[at..].match_indices(is_separator).next();
                    (end, gap) = separator
                        .map_or((bytes.len(), 0), |(offset, found)| (at + offset, found.len()));
                }
                if at < end {
                    tokens.push(Token { line, text: &content[at..end] });
                }
                at = end + gap;
            }
            if at_the_top && is_title(&tokens) {
                tokens.clear();
                titles.push(Token { line, text: content.trim_matches(is_separator) });
            }
        }
        Self { tokens, next: 0, titles, uneven_row: None }
    }

    /// Reads one number and converts it; `expected` says what belongs here.
    #[inline]
    pub(crate) fn take<T>(
        &mut self,
        convert: impl FnOnce(i64) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<T, ParseError> {
        let Some(token) = self.tokens.get(self.next).copied() else {
            return Err(match (self.tokens.last(), self.titles.first()) {
                (None, Some(title)) => ParseError {
                    line: title.line,
                    message: format!("found {}, expected {}", quote(title), expected()),
                },
                _ => self.reject("the end of the input", &expected()),
            });
        };
        self.next += 1;
        let value = match token.text.as_bytes() {
            &[digit @ b'0'..=b'9'] => Some(i64::from(digit - b'0')),
            _ => token.text.parse().ok(),
        };
        let value = value.and_then(convert);
        value.ok_or_else(|| self.reject(&quote(&token), &expected()))
    }

    /// Reads a number from 1 to `max`.
    pub(crate) fn take_up_to(
        &mut self,
        max: usize,
        name: impl Display,
    ) -> Result<usize, ParseError> {
        self.take(
            |value| usize::try_from(value).ok().filter(|n| (1..=max).contains(n)),
            || format!("{name}, from 1 to {max}"),
        )
    }

    /// Announces `rows` rows of `width` numbers. One missing number shifts all that follow, so
    /// the line to mend is the first uneven one, not the one where reading fails.
    pub(crate) fn expect_rows(&mut self, rows: usize, width: usize) {
        let lines = self.tokens[self.next..].chunk_by(|a, b| a.line == b.line).take(rows);
        let Some(uneven) = lines.clone().find(|row| row.len() != width) else {
            return;
        };
        let starts_a_line = self.tokens[self.next].line > self.line();
        if self.uneven_row.is_none() && starts_a_line && lines.clone().any(|row| row.len() == width)
        {
            let found = count(uneven.len() as u64, "number");
            self.uneven_row =
                Some(format!("line {} has {found} where {width} belong", uneven[0].line));
        }
    }

    /// An error at the number read last.
    #[cold]
    pub(crate) fn reject(&self, found: &str, expected: &str) -> ParseError {
        let mut message = format!("found {found}, expected {expected}");
        for note in self.notes() {
            message += &format!("; {note}");
        }
        ParseError { line: self.line(), message }
    }

    /// Requires the end of the text, and returns the notes for the user.
    pub(crate) fn finish(mut self, after: impl Display) -> Result<Vec<String>, ParseError> {
        let Some(token) = self.tokens.get(self.next).copied() else {
            return Ok(self.notes());
        };
        let found = match self.tokens.len() - self.next - 1 {
            0 => quote(&token),
            more => format!("{} and {more} more", quote(&token)),
        };
        self.next += 1;
        Err(self.reject(&found, &format!("the end of the input after {after}")))
    }

    fn line(&self) -> usize {
        self.tokens[..self.next].last().map_or(1, |token| token.line)
    }

    fn notes(&self) -> Vec<String> {
        let title = self.titles.first().map(|first| match self.titles.last() {
            Some(last) if last.line > first.line => {
                format!("skipped lines {} to {} as a title", first.line, last.line)
            }
            _ => format!("skipped line {} as a title: {}", first.line, quote(first)),
        });
        title.into_iter().chain(self.uneven_row.clone()).collect()
    }
}

fn quote(token: &Token) -> String {
    format!("`{}`", excerpt(token.text, 30))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// A title may hold numbers (`예제 입력 1 복사`, `2048 (Easy)`), but a line of numbers with a
/// typo in it is no title: skipping it would read the rest as some other case.
fn is_title(words: &[Token]) -> bool {
    let has_digit = |word: &str| word.contains(char::is_numeric);
    let is_wording = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic()).count();
        letters > 1 || (letters == 1 && !word.is_ascii())
    };
    let Some(first) = words.first().map(|word| word.text) else {
        return false;
    };
    let wordings = words.iter().filter(|word| is_wording(word.text)).count();
    !has_digit(first) || first.starts_with('#') || wordings * 2 >= words.len()
}
