//! Reads an input in the harness range, as people paste it.

use super::choices::{Choices, Range};
use super::format::{Field, Format, MOST_VALUES};
use super::input::{Input, Place};
use crate::puzzle::engine::Answer;
use crate::text::{self, Numbers, ParseError, Pasted};

pub struct Parsed {
    pub case: Input,
    /// About what was skipped.
    pub notes: Vec<String>,
    /// An answer that is labelled below the case.
    pub answer: Option<Answer>,
}

/// Reads a whole text as one case. Only a text that is no case as it stands is cleared of what
/// people paste around one, so that clearing can change the meaning of none.
///
/// # Errors
/// The line, what was found there, and what was expected.
pub fn parse(format: &'static Format, bytes: &[u8]) -> Result<Parsed, ParseError> {
    let (text, _) = text::decode(bytes);
    text::refuse_nul(&text)?;
    read(format, &text).or_else(|error| {
        let words = |field: &'static Field| {
            if let Choices::Words(words) = field.widest(Range::Harness) { words } else { &[] }
        };
        let letters =
            Vec::from_iter(format.fields.iter().flat_map(words).flat_map(|word| word.1.bytes()));
        let pasted = Pasted::of(&text, &letters)?;
        if pasted.text.trim_end() == text.trim_end()
            || !pasted.text.contains(|digit: char| digit.is_ascii_digit())
        {
            return Err(error);
        }
        read(format, &pasted.text).map(|parsed| Parsed { answer: pasted.answer, ..parsed })
    })
}

/// Reads a text as it stands.
///
/// # Errors
/// As for [`parse`].
pub fn read(format: &'static Format, text: &str) -> Result<Parsed, ParseError> {
    if format.is_free() {
        let lines = text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]);
        return Ok(Parsed {
            case: Input::from_text(&String::from_iter(lines)),
            notes: Vec::new(),
            answer: None,
        });
    }
    // A title can be told from the input only if that starts with a number.
    let first = format.fields.iter().find(|it| !format.is_hidden(it.part));
    let has_titles =
        first.is_some_and(|it| !matches!(it.widest(Range::Harness), Choices::Words(_)));
    let mut reader = Reader { case: Input::empty(format), lines: Vec::new() };
    let mut numbers = if has_titles { Numbers::new(text) } else { Numbers::untitled(text) };
    while reader.read_block(&mut numbers)? {}
    let Reader { case, lines } = reader;
    if let Err(breach) = case.check(Range::Harness) {
        let rows: usize = case.blocks[..breach.at.block].iter().map(|it| it.rows()).sum();
        let line = lines.get(rows + breach.at.row).copied().unwrap_or(numbers.line());
        return Err(ParseError { line, ..numbers.error(breach.message) });
    }
    let notes = numbers.finish(|| {
        let sides = format.sides.iter().filter(|_| format.repeat.is_none());
        match Vec::from_iter(
            sides.map(|&it| format!("{}={}", format.fields[it].name, case.dimension(it))),
        )
        .join(", ")
        {
            sides if sides.is_empty() => "a whole case".to_owned(),
            sides => format!("a whole case with {sides}"),
        }
    })?;
    Ok(Parsed { case, notes, answer: None })
}

struct Reader {
    case: Input,
    /// For each row of each block, its line in the text.
    lines: Vec<usize>,
}

impl Reader {
    /// Returns whether there was another block to read.
    fn read_block(&mut self, numbers: &mut Numbers) -> Result<bool, ParseError> {
        let format = self.case.format;
        if let Some(repeat) = format.repeat.as_ref().filter(|_| self.case.is_between_repeats())
            && repeat.until.as_ref().is_some_and(|last| !numbers.take_line(last))
        {
            self.case.blocks[repeat.parts.start - 1].values[0] += 1;
        }
        let Some(part) = self.case.begin_block() else { return Ok(false) };
        let block = self.case.blocks.len() - 1;
        if format.is_hidden(self.case.blocks[block].part) {
            self.case.blocks[block].values.push(0);
            self.case.blocks[block].end_run();
            self.lines.push(1);
            return Ok(true);
        }
        let rows = self.case.rows_due(block);
        if self.lines.len().saturating_add(rows).max(block) > MOST_VALUES {
            return Err(numbers.error(format!("an input has at most {MOST_VALUES} lines")));
        }
        let width = match &part.items[..] {
            [only] if only.is_glued || only.condition.is_some() => None,
            [only] if part.columns().is_some() => {
                Some(self.case.units_due(Place::start(block))[0].saturating_mul(only.fields.len()))
            }
            [only] if only.length.is_none() => part.lines.as_ref().map(|_| only.fields.len()),
            _ => None,
        };
        let mut read_row = |numbers: &mut Numbers, row| {
            (0..part.items.len())
                .try_for_each(|item| self.read_run(numbers, Place { block, row, item, cell: 0 }))?;
            self.lines.push(numbers.line());
            Ok(())
        };
        match width {
            Some(width) => numbers.take_rows(rows, width, read_row)?,
            None => (0..rows).try_for_each(|row| read_row(numbers, row))?,
        }
        Ok(true)
    }

    fn read_run(&mut self, numbers: &mut Numbers, at: Place) -> Result<(), ParseError> {
        let (item, [least, most]) = (self.case.item_at(at), self.case.units_due(at));
        let fields = &self.case.format.fields[item.fields.clone()];
        let (first, mut cell) = (self.case.choices(&fields[0], at, Range::Harness), 0);
        if item.is_glued && most > 0 {
            self.read_letters(numbers, &fields[0], at, [least, most])?;
            cell = most;
        }
        while cell < least || (cell < most && numbers.line_goes_on()) {
            for field in fields {
                let at = Place { cell, ..at };
                let choices = match field.slot {
                    0 if !field.varies => first,
                    // A bound that comes later in the unit is checked at the end.
                    _ if !item.order.is_sorted() => field.widest(Range::Harness),
                    _ => self.case.choices(field, at, Range::Harness),
                };
                let value = self.read_value(numbers, field, at, choices)?;
                self.case.blocks[at.block].values.push(value);
            }
            cell += 1;
        }
        self.case.blocks[at.block].end_run();
        Ok(())
    }

    #[cold]
    fn expectation(&self, field: &Field, at: Place, choices: Choices) -> String {
        let name = self.case.name_of(field, at);
        match (field.legend, choices) {
            ("", Choices::Span(..)) if field.rise.is_some() => {
                format!("{name}, in order, from {choices}")
            }
            ("", Choices::Span(..)) => format!("{name}, from {choices}"),
            ("", _) => format!("{name}: {choices}"),
            (legend, _) => format!("{name}: {legend}"),
        }
    }

    #[inline]
    fn read_value(
        &self,
        numbers: &mut Numbers,
        field: &Field,
        at: Place,
        choices: Choices,
    ) -> Result<i64, ParseError> {
        let expected = || self.expectation(field, at, choices);
        let Choices::Words(words) = choices else {
            return numbers.take(|value| choices.contains(value).then_some(value), expected);
        };
        let word = numbers.take_word(expected)?;
        words
            .iter()
            .find(|it| it.1 == word)
            .map(|it| it.0)
            .ok_or_else(|| numbers.reject(&text::quote(word), &expected()))
    }

    /// A row is one word, or a word for each letter. Anything between could hide a missing letter.
    fn read_letters(
        &mut self,
        numbers: &mut Numbers,
        field: &'static Field,
        mut at: Place,
        [least, most]: [usize; 2],
    ) -> Result<(), ParseError> {
        let choices = field.widest(Range::Harness);
        loop {
            let word = numbers.take_word(|| self.expectation(field, at, choices))?;
            let (length, is_first) = (word.chars().count(), at.cell == 0);
            for letter in word.chars().take(most - at.cell) {
                if !choices.contains(u32::from(letter).into()) {
                    return Err(numbers.reject(
                        &text::quote(&letter.to_string()),
                        &self.expectation(field, at, choices),
                    ));
                }
                self.case.blocks[at.block].values.push(u32::from(letter).into());
                at.cell += 1;
            }
            if (is_first && (least..=most).contains(&length)) || (length == 1 && at.cell == most) {
                return Ok(());
            }
            if length > 1 || least < most || !numbers.line_goes_on() {
                let found = match (is_first, length) {
                    (false, 1) => text::count(at.cell as u64, "character"),
                    _ => format!(
                        "{} with {}",
                        text::quote(word),
                        text::count(length as u64, "character")
                    ),
                };
                let due =
                    if least == most { most.to_string() } else { format!("{least} to {most}") };
                return Err(numbers.reject(&found, &format!("{due} in row {}", at.row + 1)));
            }
        }
    }
}
