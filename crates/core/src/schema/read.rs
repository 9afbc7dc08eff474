//! Reads an input in the harness range, as people paste it.

use super::field::{Choices, Field, Range};
use super::input::{Block, Input};
use super::part::{Part, Schema, sides};
use super::rules::name_of;
use crate::puzzle::engine::Answer;
use crate::text;
use crate::text::{Numbers, ParseError, Pasted};

pub struct Parsed {
    pub case: Input,
    /// About what was skipped.
    pub notes: Vec<String>,
    /// An answer that is labelled below the case.
    pub answer: Option<Answer>,
}

/// Reads a whole text as one case. Only a text that is no case as it stands is cleared of what
/// people paste around one, so that clearing can change the meaning of none.
pub fn parse(schema: Schema, bytes: &[u8]) -> Result<Parsed, ParseError> {
    let (text, _) = text::decode(bytes);
    text::refuse_nul(&text)?;
    read(schema, &text).or_else(|error| {
        let fields = schema.iter().flat_map(Part::fields);
        let letters: Vec<u8> = fields.filter_map(Field::letters).flatten().copied().collect();
        let pasted = Pasted::of(&text, &letters)?;
        if pasted.text.trim_end() == text.trim_end()
            || !pasted.text.contains(|digit: char| digit.is_ascii_digit())
        {
            return Err(error);
        }
        read(schema, &pasted.text).map(|parsed| Parsed { answer: pasted.answer, ..parsed })
    })
}

fn read(schema: Schema, text: &str) -> Result<Parsed, ParseError> {
    let (mut numbers, mut case) = (Numbers::new(text), Input::new(schema, []));
    for (at, part) in schema.iter().enumerate() {
        let (rows, width) = (case.dimension(part.rows), case.width(part));
        let values = Vec::with_capacity(rows.saturating_mul(width).min(text.len()));
        case.blocks.push(Block { width, values });
        if part.is_line() {
            read_line(&mut numbers, &mut case, at)?;
            continue;
        }
        let choices = case.choices_in(part, Range::Harness);
        let mut read_row = |numbers: &mut Numbers, row: usize| {
            let values = &mut case.blocks[at].values;
            match part.is_text() {
                true => read_letters(numbers, part, choices[0], [row, width], values)?,
                false => {
                    for (column, &choices) in (0..width).zip(choices.iter().cycle()) {
                        values.push(read_value(numbers, part, choices, row, column)?);
                    }
                }
            }
            let broken = case.broken_by_row(at, row);
            broken.map_or(Ok(()), |(found, expected)| Err(numbers.reject(&found, &expected)))
        };
        match part.is_text() {
            true => (0..rows).try_for_each(|row| read_row(&mut numbers, row))?,
            false => numbers.take_rows(rows, width, read_row)?,
        }
    }
    let notes = numbers.finish(|| {
        let sides = sides(schema).map(|name| format!("{name}={}", case.value(name)));
        match sides.collect::<Vec<_>>().join(", ") {
            sides if sides.is_empty() => "a whole case".to_owned(),
            sides => format!("a whole case with {sides}"),
        }
    })?;
    Ok(Parsed { case, notes, answer: None })
}

fn read_line(numbers: &mut Numbers, case: &mut Input, at: usize) -> Result<(), ParseError> {
    let part = &case.schema[at];
    for (column, field) in part.fields().iter().enumerate() {
        let mut choices = case.choices(field, Range::Harness);
        let counted = case.schema.iter().filter(|other| other.rows == field.name);
        for room in counted.filter_map(|table| case.room_in(table, Range::Harness)) {
            if let Choices::Span(low, high) = &mut choices {
                *high = room.try_into().unwrap_or(i64::MAX).clamp(*low, *high);
            }
        }
        let value = read_value(numbers, part, choices, 0, column)?;
        case.blocks[at].values.push(value);
    }
    // A value may be bounded by one that follows it.
    let breach = case.breach_in(at, Range::Harness);
    breach.map_or(Ok(()), |breach| Err(numbers.error(breach)))
}

#[cold]
fn expectation(part: &Part, choices: Choices, row: usize, column: usize) -> String {
    let name = name_of(part, row, column);
    match (part.fields()[column % part.fields().len()].legend, choices) {
        ("", Choices::Span(..)) => format!("{name}, from {choices}"),
        ("", _) => format!("{name}: {choices}"),
        (legend, _) => format!("{name}: {legend}"),
    }
}

#[inline]
fn read_value(
    numbers: &mut Numbers,
    part: &Part,
    choices: Choices,
    row: usize,
    column: usize,
) -> Result<i64, ParseError> {
    let expected = || expectation(part, choices, row, column);
    let allowed = |value: i64| Some(value).filter(|&value| choices.contains(value));
    if !matches!(choices, Choices::Letters(_)) {
        return numbers.take(allowed, expected);
    }
    let word = numbers.take_word(expected)?;
    let letter = if let [letter] = word.as_bytes() { allowed((*letter).into()) } else { None };
    letter.ok_or_else(|| numbers.reject(&text::quote(word), &expected()))
}

/// A row is one word, or a word for each letter. Anything between could hide a missing letter.
fn read_letters(
    numbers: &mut Numbers,
    part: &Part,
    choices: Choices,
    [row, width]: [usize; 2],
    values: &mut Vec<i64>,
) -> Result<(), ParseError> {
    let mut column = 0;
    while column < width {
        let word = numbers.take_word(|| expectation(part, choices, row, column))?;
        let (length, is_first) = (word.chars().count(), column == 0);
        for letter in word.chars().take(width - column) {
            if !choices.contains(u32::from(letter).into()) {
                let expected = expectation(part, choices, row, column);
                return Err(numbers.reject(&text::quote(&letter.to_string()), &expected));
            }
            values.push(u32::from(letter).into());
            column += 1;
        }
        let is_split = length == 1 && (column == width || numbers.line_goes_on());
        if !(is_split || (is_first && length == width)) {
            let found = match (is_first, length) {
                (false, 1) => text::count(column as u64, "character"),
                _ => format!(
                    "{} with {}",
                    text::quote(word),
                    text::count(length as u64, "character")
                ),
            };
            return Err(numbers.reject(&found, &format!("{width} in row {}", row + 1)));
        }
    }
    Ok(())
}
