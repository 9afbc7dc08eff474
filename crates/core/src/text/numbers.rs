//! Hands out a text's numbers one at a time, and words the error when one is wrong.

use super::error::ParseError;
use super::shown::{count, quote};
use super::words::{Word, Words};

/// A cursor over the numbers of a case. Layout is free; line numbers serve the messages.
pub struct Numbers<'a> {
    words: Words<'a>,
    /// The line of the word read last, or 0 before the first.
    line: usize,
    titles: Vec<Word<'a>>,
    uneven_row: Option<String>,
    /// Why the lines tell of another case than the numbers do, if the last number stands alone.
    misfit: Option<ParseError>,
}

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str) -> Self {
        let (words, titles) = Words::after_titles(text);
        Self { words, line: 0, titles, uneven_row: None, misfit: None }
    }

    /// For a text that may start with words.
    pub(crate) fn untitled(text: &'a str) -> Self {
        Self { words: Words::new(text), ..Self::new("") }
    }

    pub(crate) fn line(&self) -> usize {
        self.line.max(1)
    }

    /// Reads a whole line if it has these words. With none, says whether the text is at its end.
    pub(crate) fn take_line(&mut self, wanted: &str) -> bool {
        let mut words = self.words.clone();
        let Some(line) = words.clone().next().map(|first| first.line) else {
            return wanted.is_empty();
        };
        let found = self.words.clone().take_while(|word| word.line == line).map(|word| word.text);
        let is_it = found.eq(wanted.split_whitespace());
        if is_it {
            words.nth(wanted.split_whitespace().count() - 1);
            (self.words, self.line) = (words, line);
        }
        is_it
    }

    /// Reads one number and converts it; `expected` says what belongs here.
    #[inline]
    pub fn take<T>(
        &mut self,
        convert: impl FnOnce(i64) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<T, ParseError> {
        let (word, value) = match self.words.next_digit() {
            Some(digit) => (digit, Some(i64::from(digit.text.as_bytes()[0] - b'0'))),
            None => match self.words.next() {
                Some(word) => (word, word.text.parse().ok()),
                None => return Err(self.ended_early(&expected())),
            },
        };
        self.line = word.line;
        value.and_then(convert).ok_or_else(|| self.reject(&quote(word.text), &expected()))
    }

    /// Reads one word as it stands.
    pub(crate) fn take_word(
        &mut self,
        expected: impl FnOnce() -> String,
    ) -> Result<&'a str, ParseError> {
        let word = self.words.next().ok_or_else(|| self.ended_early(&expected()))?;
        self.line = word.line;
        Ok(word.text)
    }

    /// Whether another word follows on the line of the last.
    pub(crate) fn line_goes_on(&self) -> bool {
        self.words.clone().next().is_some_and(|word| word.line == self.line)
    }

    /// Calls `read_row` for each of `rows` rows of `width` numbers. One missing number shifts all
    /// that follow, so the line to mend is the first uneven one, not the one where reading fails.
    #[inline]
    pub(crate) fn take_rows(
        &mut self,
        rows: usize,
        width: usize,
        mut read_row: impl FnMut(&mut Self, usize) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let (start, line_before) = (self.words.clone(), self.line);
        let mut is_a_row_a_line = true;
        let read: Result<(), ParseError> = (0..rows).try_for_each(|row| {
            let line = self.words.line();
            read_row(self, row)?;
            is_a_row_a_line &= self.line == line && self.words.line() > line;
            Ok(())
        });
        if (read.is_err() || !is_a_row_a_line) && self.uneven_row.is_none() {
            self.misfit = misfit(start.clone(), line_before, rows, width);
            self.uneven_row = uneven_row(start, line_before, rows, width);
            return read.map_err(|error| error.with_notes(self.uneven_row.clone()));
        }
        read
    }

    /// An error at the number read last.
    #[cold]
    pub(crate) fn reject(&self, found: &str, expected: &str) -> ParseError {
        self.error(format!("found {found}, expected {expected}"))
    }

    #[cold]
    pub(crate) fn error(&self, message: String) -> ParseError {
        ParseError { line: self.line.max(1), message }.with_notes(self.notes())
    }

    /// Requires the end of the text, and returns the notes for the user.
    pub fn finish(mut self, after: impl FnOnce() -> String) -> Result<Vec<String>, ParseError> {
        let Some(word) = self.words.next() else {
            return self.misfit.clone().map_or_else(|| Ok(self.notes()), Err);
        };
        let found = match self.words.clone().count() {
            0 => quote(word.text),
            more => format!("{} and {more} more", quote(word.text)),
        };
        self.line = word.line;
        Err(self.reject(&found, &format!("the end of the input after {}", after())))
    }

    #[cold]
    fn ended_early(&self, expected: &str) -> ParseError {
        match self.titles.first() {
            Some(title) if self.line == 0 => ParseError {
                line: title.line,
                message: format!("found {}, expected {expected}", quote(title.text)),
            },
            _ => self.reject("the end of the input", expected),
        }
    }

    fn notes(&self) -> Vec<String> {
        let title = self.titles.first().map(|first| match self.titles.last() {
            Some(last) if last.line > first.line => {
                format!("skipped lines {} to {} as a title", first.line, last.line)
            }
            _ => format!("skipped line {} as a title: {}", first.line, quote(first.text)),
        });
        title.into_iter().chain(self.uneven_row.clone()).collect()
    }
}

/// Names the first line that is not `width` long, if the text is otherwise laid out in rows.
#[cold]
fn uneven_row(words: Words, line_before: usize, rows: usize, width: usize) -> Option<String> {
    let line_of_each: Vec<usize> = words.map(|word| word.line).collect();
    let mut lines = line_of_each.chunk_by(|a, b| a == b).take(rows);
    let uneven = lines.clone().find(|line| line.len() != width)?;
    let is_in_rows = line_of_each[0] > line_before && lines.any(|line| line.len() == width);
    let found = count(uneven.len() as u64, "number");
    is_in_rows.then(|| format!("line {} has {found} where {width} belong", uneven[0]))
}

/// A lone number at the end is usually the answer. If it makes up for one that is missing, the
/// count is right and the case is not the one that was meant.
#[cold]
fn misfit(words: Words, line_before: usize, rows: usize, width: usize) -> Option<ParseError> {
    let line_of_each: Vec<usize> = words.map(|word| word.line).collect();
    let lines: Vec<&[usize]> = line_of_each.chunk_by(|a, b| a == b).collect();
    let ([last], above) = lines.split_last().map(|(last, above)| (*last, above.get(..rows)))?
    else {
        return None;
    };
    let mut uneven = above?.iter().filter(|line| line.len() != width);
    let short =
        uneven.next().filter(|short| short.len() + 1 == width && uneven.next().is_none())?;
    let cause = if short[0] == line_before {
        format!("found {rows} rows of {width} numbers, expected N above them")
    } else {
        format!("found {} where {width} belong", count(short.len() as u64, "number"))
    };
    let message = format!(
        "{cause}; the lone number on line {last} looks like an answer, and was not used to fill the gap"
    );
    // A single row that shares its line with what comes before shows no layout.
    (rows > 1 || (short[0] > line_before && width > 2))
        .then_some(ParseError { line: short[0], message })
}
