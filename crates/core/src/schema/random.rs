//! Random inputs, and random edits of one.

use fastrand::Rng;

use super::field::{Choices, Range};
use super::fit::{Bounds, Wanted};
use super::input::Input;
use super::part::{Schema, counts, scalars, sides};
use crate::cases::rng::{pick, pick_size, swarm_urn};

/// Any value, and the extremes and their neighbours more than their share.
fn telling_value(rng: &mut Rng, choices: Choices) -> i64 {
    let (last, near) = (choices.len() - 1, rng.u64(..choices.len().min(12)));
    let any = rng.u64(..=last);
    choices.nth(pick(rng, &[0, last, near, near, last - near, any, any, any]))
}

impl Input {
    /// A random input. Small ones are common, and each favours a few values.
    ///
    /// # Panics
    /// If the schema has no such input.
    pub fn draw(schema: Schema, rng: &mut Rng, wanted: Wanted) -> Self {
        Self::drawn(schema, rng, &wanted.into(), false)
    }

    /// Uniform sizes and uniform values in the statement's range: the baseline for scores.
    pub(crate) fn uniform(schema: Schema, rng: &mut Rng) -> Self {
        Self::drawn(schema, rng, &Bounds::of(Range::Statement), true)
    }

    fn drawn(schema: Schema, rng: &mut Rng, bounds: &Bounds, is_uniform: bool) -> Self {
        let fit = |input: Self| input.fitted(bounds).unwrap_or_else(|reason| panic!("{reason}"));
        let any = |rng: &mut Rng, choices: Choices| choices.nth(rng.u64(..choices.len()));
        let mut input = Self::smallest(schema, bounds).unwrap_or_else(|reason| panic!("{reason}"));
        // Twice, since a value may be bounded by one that follows it.
        for (.., field) in scalars(schema).chain(scalars(schema)) {
            let (name, choices) = (field.name, input.choices(field, bounds.range));
            let is_dimension = sides(schema).chain(counts(schema)).any(|other| other == name);
            let value = match bounds.span(schema, name) {
                _ if is_uniform => any(rng, choices),
                Ok(span) if is_dimension => pick_size(rng, *span.start(), *span.end()) as i64,
                _ => telling_value(rng, choices),
            };
            input.set(name, value);
        }
        input = fit(input);
        for (at, part) in schema.iter().enumerate().filter(|(_, part)| !part.is_line()) {
            let choices = input.choices_in(part, bounds.range);
            let mut urn_of = |&choices: &Choices| {
                let mut values: Vec<i64> = match choices.len() {
                    few @ ..=12 => (0..few).map(|rank| choices.nth(rank)).collect(),
                    _ if is_uniform || rng.u8(..3) == 0 => return Vec::new(),
                    _ => (0..6).map(|_| telling_value(rng, choices)).collect(),
                };
                values.retain(|&value| !part.is_once(value));
                if is_uniform || values.is_empty() { values } else { swarm_urn(rng, &values) }
            };
            let urns: Vec<Vec<i64>> = choices.iter().map(&mut urn_of).collect();
            for cell in 0..input.part(at).len() {
                let field = cell % choices.len();
                let value = match &urns[field] {
                    urn if urn.is_empty() || field < part.distinct => any(rng, choices[field]),
                    urn => pick(rng, urn),
                };
                input.blocks[at].values[cell] = value;
            }
            let block = &mut input.blocks[at];
            let is_inside = |&cell: &usize| part.rim.is_none() || !block.is_on_rim(cell);
            let mut cells: Vec<usize> = (0..block.values.len()).filter(is_inside).collect();
            rng.shuffle(&mut cells);
            for (&letter, cell) in part.once.iter().zip(cells) {
                block.values[cell] = letter.into();
            }
        }
        fit(input)
    }

    /// An input like this one, in the harness range: with another value, row or dimension.
    pub(crate) fn edited(&self, rng: &mut Rng) -> Self {
        let mut edited = self.clone();
        // A line holds dimensions, and to change one of those changes most.
        let weight = |at: usize| if self.schema[at].is_line() { 1 } else { 5 };
        let filled = (0..self.schema.len()).filter(|&at| !self.part(at).is_empty());
        let at = pick(rng, &filled.flat_map(|at| vec![at; weight(at)]).collect::<Vec<_>>());
        let (part, block) = (&self.schema[at], &mut edited.blocks[at]);
        let (fields, width, values) = (part.fields().len(), block.width, &mut block.values);
        let cell = rng.usize(..values.len());
        let other = rng.usize(..values.len() / fields) * fields + cell % fields;
        let range = pick(rng, &[Range::Statement, Range::Harness]);
        let choices = self.choices(&part.fields()[cell % fields], range);
        let neighbour = choices.rank(values[cell]).saturating_add_signed(pick(rng, &[-1, 1]));
        match rng.u8(..8) {
            0..=4 if part.is_line() => values[cell] = choices.nth(neighbour.min(choices.len() - 1)),
            _ if part.is_line() => values[cell] = telling_value(rng, choices),
            0 => values[cell] = choices.blank(),
            1 => values[cell] = telling_value(rng, choices),
            2 | 3 => values[cell] = values[other],
            4 | 5 if !part.is_grid() => {
                // A row or an element is dropped, moved or doubled.
                let start = |cell: usize| cell - cell % fields;
                let item: Vec<i64> = values.drain(start(cell)..start(cell) + fields).collect();
                let (copies, to) = (rng.usize(..3), start(other).min(values.len()));
                values.splice(to..to, item.repeat(copies));
                block.width = if part.columns().is_some() { values.len() } else { width };
                let name = part.columns().unwrap_or(part.rows);
                edited.set(name, (self.dimension(name) + copies) as i64 - 1);
            }
            _ => values.swap(cell, other),
        }
        edited.fitted(&Bounds::of(Range::Harness)).unwrap_or_else(|_| self.clone())
    }
}
