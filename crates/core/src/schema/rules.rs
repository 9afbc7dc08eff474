//! Whether an input keeps its schema, in words.

use super::field::Range;
use super::input::Input;
use super::part::{Kind, Part};

/// What was found, and what was expected.
pub(super) type Broken = (String, String);

/// What messages call value number `column` of a part's row.
pub(super) fn name_of(part: &Part, row: usize, column: usize) -> String {
    let (number, place) = (row + 1, column + 1);
    match &part.kind {
        Kind::Line(fields) => fields[column].called.to_owned(),
        Kind::Table(fields) => format!("the {} of {} {number}", fields[column].name, part.noun),
        Kind::Cells(_, field) if part.is_grid() => {
            format!("the {} at row {number}, column {place}", field.name)
        }
        Kind::Cells(_, field) => format!("{} number {place}", field.name),
    }
}

impl Input {
    /// What puts this input outside `range`, if anything does.
    pub fn breach(&self, range: Range) -> Option<String> {
        (0..self.schema.len()).find_map(|at| self.breach_in(at, range))
    }

    pub(super) fn breach_in(&self, at: usize, range: Range) -> Option<String> {
        let (part, block) = (&self.schema[at], &self.blocks[at]);
        let (choices, rows) = (self.choices_in(part, range), self.dimension(part.rows));
        let (found, expected) = (block.values.len(), rows * self.width(part));
        if found != expected {
            return Some(format!("found {found} {}s, expected {expected}", part.fields()[0].name));
        }
        let mut values = block.values.iter().zip(choices.iter().cycle()).enumerate();
        if let Some((cell, (&value, choices))) = values.find(|(_, (it, of))| !of.contains(**it)) {
            let name = match &part.kind {
                Kind::Line(fields) => fields[cell].name.to_owned(),
                _ => name_of(part, cell / block.width, cell % block.width),
            };
            return Some(format!("{name} is {}, not {choices}", choices.show(value)));
        }
        let is_blank = || block.values.iter().all(|&value| value == choices[0].blank());
        if part.needs_one && range == Range::Statement && is_blank() {
            return Some(format!("it has no {}", part.noun));
        }
        let (found, expected) = (0..rows).find_map(|row| self.broken_by_row(at, row))?;
        Some(format!("found {found}, expected {expected}"))
    }

    /// The rule about several values that this row breaks, given the rows above it.
    #[inline]
    pub(super) fn broken_by_row(&self, at: usize, row: usize) -> Option<Broken> {
        let part = &self.schema[at];
        match part.distinct {
            0 if part.rim.is_none() && part.once.is_empty() => None,
            0 => self.misplaced_cell(at, row),
            _ => self.repeated_row(at, row),
        }
    }

    pub(super) fn twin_of_row(&self, at: usize, row: usize) -> Option<usize> {
        let key = |row: usize| self.blocks[at].row(row).iter().take(self.schema[at].distinct);
        (0..row).find(|&other| key(other).eq(key(row)))
    }

    fn repeated_row(&self, at: usize, row: usize) -> Option<Broken> {
        let (other, part) = (self.twin_of_row(at, row)?, &self.schema[at]);
        let shared = part.fields()[..part.distinct].iter().zip(self.blocks[at].row(row));
        let shared: Vec<String> =
            shared.map(|(field, value)| format!("{} {value}", field.name)).collect();
        let (noun, place) =
            (part.noun, if part.distinct == 2 { "on a cell" } else { "in a place" });
        Some((
            format!("{noun}s {} and {} both at {}", other + 1, row + 1, shared.join(", ")),
            format!("every {noun} {place} of its own"),
        ))
    }

    fn misplaced_cell(&self, at: usize, row: usize) -> Option<Broken> {
        let (part, block) = (&self.schema[at], &self.blocks[at]);
        let (choices, rows) =
            (self.choices(&part.fields()[0], Range::Harness), self.dimension(part.rows));
        for (column, &value) in block.row(row).iter().enumerate() {
            let found =
                || format!("{} at row {}, column {}", choices.show(value), row + 1, column + 1);
            let is_on_rim = row == 0 || column == 0 || row + 1 == rows || column + 1 == block.width;
            if let Some(rim) = part.rim.filter(|&rim| is_on_rim && rim != value) {
                return Some((found(), format!("{} all round the rim", choices.show(rim))));
            }
            if part.is_once(value) && block.values[..row * block.width + column].contains(&value) {
                return Some((format!("a second {}", found()), "exactly one".to_owned()));
            }
        }
        let mut letters = part.once.iter().map(|&letter| i64::from(letter));
        let missing = letters.find(|letter| row + 1 == rows && !block.values.contains(letter))?;
        Some((format!("no {}", choices.show(missing)), "exactly one".to_owned()))
    }

    /// How many rows a table can have, if they must differ.
    pub(super) fn room_in(&self, part: &Part, range: Range) -> Option<u64> {
        let keys = part.fields()[..part.distinct].iter();
        keys.map(|field| self.choices(field, range).len()).reduce(u64::saturating_mul)
    }
}
