//! Bends any values into a legal input. Drawing, editing and decoding all end here.

use std::ops::RangeInclusive;

use super::field::{Choices, Range};
use super::input::{Block, Input};
use super::part::{Part, Schema, counts, scalars, sides};

/// What a generator is asked for. It chooses the dimensions that are not given.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// The range that the case must be in.
    pub range: Range,
    /// Each side of the board; without a board, the first dimension.
    pub side: Option<usize>,
    /// Each other dimension, such as the number of pieces.
    pub count: Option<usize>,
}

impl Wanted {
    /// Any case in `range`.
    pub const fn any(range: Range) -> Self {
        Self { range, side: None, count: None }
    }

    /// The same with this side.
    #[must_use]
    pub const fn side(self, side: usize) -> Self {
        Self { side: Some(side), ..self }
    }
}

/// A range, narrowed.
#[derive(Debug, Clone)]
pub struct Bounds {
    pub(crate) range: Range,
    pub(crate) sides: RangeInclusive<usize>,
    pub counts: RangeInclusive<usize>,
    /// For the cells that are not blank.
    pub cells: RangeInclusive<i64>,
}

impl From<Wanted> for Bounds {
    fn from(Wanted { range, side, count }: Wanted) -> Self {
        let exactly = |given: Option<usize>| given.map_or(0..=usize::MAX, |it| it..=it);
        Self { range, sides: exactly(side), counts: exactly(count), cells: i64::MIN..=i64::MAX }
    }
}

impl Bounds {
    pub fn of(range: Range) -> Self {
        Wanted::any(range).into()
    }

    pub(crate) fn contain(&self, input: &Input) -> bool {
        let cells_fit = |(part, block): (&Part, &Block)| {
            let blank = input.choices(&part.fields()[0], self.range).blank();
            let fits = |value: &i64| *value == blank || self.cells.contains(value);
            part.columns().is_none() || block.values.iter().all(fits)
        };
        input.breach(self.range).is_none()
            && self.dimensions(input.schema).all(|(name, it)| it.contains(&input.dimension(name)))
            && input.parts().all(cells_fit)
    }

    fn dimensions(
        &self,
        schema: Schema,
    ) -> impl Iterator<Item = (&'static str, &RangeInclusive<usize>)> {
        let sides = sides(schema).map(|name| (name, &self.sides));
        sides.chain(counts(schema).map(|name| (name, &self.counts)))
    }

    /// The values that a dimension may have in any input.
    pub fn span(&self, schema: Schema, name: &str) -> Result<RangeInclusive<usize>, String> {
        let choices = Input::new(schema, []).choices_of(name, self.range);
        let (low, high) = (choices.nth(0).max(0) as usize, choices.last().max(0) as usize);
        let wanted =
            if sides(schema).any(|side| side == name) { &self.sides } else { &self.counts };
        Some(low.max(*wanted.start())..=high.min(*wanted.end()))
            .filter(|both| !both.is_empty())
            .ok_or_else(|| format!("no case has {name} in {wanted:?}: the range allows {choices}"))
    }
}

impl Input {
    /// The smallest input within `bounds`, or why there is none.
    pub fn smallest(schema: Schema, bounds: &Bounds) -> Result<Self, String> {
        let lines = |part: &Part| vec![0; if part.is_line() { part.fields().len() } else { 0 }];
        Self::new(schema, schema.iter().map(lines)).fitted(bounds)
    }

    /// An input within `bounds` that keeps as much of this one as it can.
    pub(crate) fn fitted(mut self, bounds: &Bounds) -> Result<Self, String> {
        self.fit_lines(bounds)?;
        for (at, part) in self.schema.iter().enumerate().filter(|(_, part)| !part.is_line()) {
            let choices = self.choices_in(part, bounds.range);
            self.resize(at, &choices);
            match part.columns() {
                Some(_) => fit_cells(part, &mut self.blocks[at], choices[0], bounds)?,
                None => self.fit_rows(at, &choices),
            }
        }
        Ok(self)
    }

    /// Sides grow, and then counts fall, until there is room for what must be placed.
    pub(super) fn fit_lines(&mut self, bounds: &Bounds) -> Result<(), String> {
        let schema = self.schema;
        let spans =
            bounds.dimensions(schema).map(|(name, _)| Ok((name, bounds.span(schema, name)?)));
        let spans: Vec<_> = spans.collect::<Result<_, String>>()?;
        for (name, span) in &spans {
            self.set(name, self.dimension(name).clamp(*span.start(), *span.end()) as i64);
        }
        loop {
            // Twice, since a value may be bounded by one that follows it.
            for (at, place, field) in scalars(schema).chain(scalars(schema)) {
                let value = self.choices(field, bounds.range).nearest(self.part(at)[place]);
                self.blocks[at].values[place] = value;
            }
            if schema.iter().all(|part| self.has_room(part, bounds.range)) {
                return Ok(());
            }
            let (sides, counts) = spans.split_at(sides(schema).count());
            let grown = sides.iter().filter(|(name, span)| self.dimension(name) < *span.end());
            let grown = grown.min_by_key(|(name, _)| self.dimension(name)).map(|it| (it.0, 1));
            let fallen = counts.iter().find(|(name, span)| self.dimension(name) > *span.start());
            let (name, change) =
                grown.or(fallen.map(|it| (it.0, -1))).ok_or("no case of that size has room")?;
            self.set(name, self.value(name) + change);
        }
    }

    fn has_room(&self, part: &Part, range: Range) -> bool {
        let (rows, rim) = (self.dimension(part.rows), 2 * usize::from(part.rim.is_some()));
        rows.saturating_sub(rim) * self.width(part).saturating_sub(rim) >= part.once.len()
            && self.room_in(part, range).is_none_or(|room| rows as u64 <= room)
    }

    /// Keeps the top left corner, and leaves any new values blank.
    pub(super) fn resize(&mut self, at: usize, choices: &[Choices]) {
        let (part, old) = (&self.schema[at], &self.blocks[at]);
        let (rows, width) = (self.dimension(part.rows), self.width(part));
        if (old.width, old.values.len()) != (width, rows * width) {
            let value = |cell: usize| {
                let (row, column) = (cell / width, cell % width);
                let kept = old.values.get(row * old.width + column).filter(|_| column < old.width);
                kept.copied().unwrap_or(choices[column % choices.len()].blank())
            };
            self.blocks[at] = Block { width, values: (0..rows * width).map(value).collect() };
        }
    }

    fn fit_rows(&mut self, at: usize, choices: &[Choices]) {
        let (distinct, block) = (self.schema[at].distinct, &mut self.blocks[at]);
        for (value, choices) in block.values.iter_mut().zip(choices.iter().cycle()) {
            *value = choices.nearest(*value);
        }
        for row in (0..block.height()).filter(|_| distinct > 0) {
            while self.twin_of_row(at, row).is_some() {
                // The next key, as on an odometer.
                let key = &mut self.blocks[at].values[row * choices.len()..][..distinct];
                for (value, choices) in key.iter_mut().zip(choices).rev() {
                    let rank = (choices.rank(*value) + 1) % choices.len();
                    *value = choices.nth(rank);
                    if rank > 0 {
                        break;
                    }
                }
            }
        }
    }
}

fn fit_cells(
    part: &Part,
    block: &mut Block,
    choices: Choices,
    bounds: &Bounds,
) -> Result<(), String> {
    let (blank, wanted) = (choices.blank(), &bounds.cells);
    let (mut low, mut high) = (0, choices.len() - 1);
    if !matches!(choices, Choices::Letters(_)) {
        low = choices.rank(*wanted.start()).max(u64::from(choices.nth(0) == blank)).min(high);
        high = choices.rank(*wanted.end());
        high -= u64::from(choices.nth(high) > *wanted.end() && high > 0);
        if low > high || !wanted.contains(&choices.nth(high)) {
            return Err(format!("no {} lies in {wanted:?}", part.fields()[0].name));
        }
    }
    // Lowering all values alike keeps which of them are equal.
    let highest = block.values.iter().max().map_or(0, |&value| choices.rank(value));
    let excess = highest.saturating_sub(high);
    for value in block.values.iter_mut().filter(|value| **value != blank) {
        *value = choices.nth(choices.rank(*value).saturating_sub(excess).clamp(low, high));
    }
    if let Some(rim) = part.rim {
        for cell in 0..block.values.len() {
            if block.is_on_rim(cell) {
                block.values[cell] = rim;
            }
        }
    }
    for letter in part.once.iter().map(|&letter| i64::from(letter)) {
        let is_free = |&cell: &usize| {
            !(part.is_once(block.values[cell]) || (part.rim.is_some() && block.is_on_rim(cell)))
        };
        let held = block.values.iter().position(|&value| value == letter);
        let cell = held.or_else(|| (0..block.values.len()).find(is_free));
        block.values.iter_mut().filter(|value| **value == letter).for_each(|value| *value = blank);
        // Every free cell may hold a second copy of a later letter.
        let is_copy = |&cell: &usize| {
            part.is_once(block.values[cell]) && block.values[..cell].contains(&block.values[cell])
        };
        if let Some(cell) = cell.or_else(|| (0..block.values.len()).find(is_copy)) {
            block.values[cell] = letter;
        }
    }
    let is_blank = block.values.iter().all(|&value| value == blank);
    if let Some(first) = block.values.first_mut()
        && part.needs_one
        && bounds.range == Range::Statement
        && is_blank
    {
        *first = choices.nth(low);
    }
    Ok(())
}
