//! The values of one case, in the shape of its format.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::choices::{Choices, Range};
use super::declared::Schema;
use super::format::{Domain, Field, Format, Item, MOST_VALUES, Part};

/// A puzzle's own type for a case. [`Input`] is one, and is enough for most puzzles.
pub trait Case: Clone + Eq + Hash + fmt::Display + fmt::Debug + Send + Sync + 'static {
    /// The case with these values, which the schema allows.
    fn from_input(input: &Input) -> Self;

    /// The values of this case.
    fn to_input(&self) -> Input;
}

/// The values of one case. It displays in the statement's exact format.
#[derive(Clone)]
pub struct Input {
    #[doc(hidden)]
    pub format: &'static Format,
    pub(super) blocks: Vec<Block>,
    /// All of an input that has no format.
    pub(super) text: Option<Arc<str>>,
}

/// The values of one part, line by line. A part that is repeated has a block for each time.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) part: usize,
    /// How many items a line has.
    pub(super) items: usize,
    pub(super) values: Vec<i64>,
    /// Where the values of each item of each line end.
    pub(super) ends: Vec<u32>,
}

/// One unit of an input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) block: usize,
    pub(super) row: usize,
    pub(super) item: usize,
    pub(super) cell: usize,
}

impl Place {
    pub(super) fn start(block: usize) -> Self {
        Self { block, ..Self::default() }
    }
}

impl Block {
    pub(super) fn rows(&self) -> usize {
        self.ends.len() / self.items
    }

    /// Where the values of one item of a line are. Those of the last may still be coming.
    #[inline]
    pub(super) fn run(&self, row: usize, item: usize) -> std::ops::Range<usize> {
        let at = row * self.items + item;
        let end = |at: usize| self.ends.get(at).map_or(self.values.len(), |&end| end as usize);
        at.checked_sub(1).map_or(0, end)..end(at)
    }

    pub(super) fn end_run(&mut self) {
        self.ends.push(self.values.len() as u32);
    }
}

impl Input {
    /// An input from the values of each part of `schema`, row by row. They are not checked.
    pub fn new(schema: Schema, parts: impl IntoIterator<Item = Vec<i64>>) -> Self {
        let mut input = Self::empty(Format::of(schema));
        for values in parts {
            let Some(part) = input.begin_block() else { break };
            let (block, total, mut end) = (input.blocks.len() - 1, values.len(), 0_usize);
            let rows = input.rows_due(block).min(MOST_VALUES);
            (input.blocks[block].values, input.blocks[block].ends) =
                (values, Vec::with_capacity(rows.min(total)));
            for row in 0..rows {
                for (item, own) in part.items.iter().enumerate() {
                    let [_, units] = input.units_due(Place { block, row, item, cell: 0 });
                    end = total.min(end.saturating_add(units.saturating_mul(own.fields.len())));
                    input.blocks[block].ends.push(end as u32);
                }
            }
        }
        input
    }

    /// An input of a puzzle whose schema is empty.
    pub fn from_text(text: &str) -> Self {
        Self { text: Some(text.into()), ..Self::empty(Format::free()) }
    }

    /// The values of part number `part`, row by row.
    pub fn part(&self, part: usize) -> &[i64] {
        &self.blocks[part].values
    }

    /// The value of the field `name` of a single line. A letter is held as its code.
    ///
    /// # Panics
    /// If the input has no such value.
    pub fn value(&self, name: &str) -> i64 {
        self.values_of(self.field(name)).next().unwrap_or_else(|| panic!("`{name}` has no value"))
    }

    /// The values of the field `name` of a table, a list or a grid, row by row.
    ///
    /// # Panics
    /// If the schema has no such field.
    pub fn values(&self, name: &str) -> Vec<i64> {
        self.values_of(self.field(name)).collect()
    }

    /// As [`Self::values`], as the input spells them.
    pub fn words(&self, name: &str) -> Vec<String> {
        let field = self.field(name);
        self.values_of(field).map(|value| Spelled(field, value).to_string()).collect()
    }

    /// All the values of each line that has the field `name`: a grid, or a table with all its columns.
    ///
    /// # Panics
    /// If the schema has no such field.
    pub fn rows(&self, name: &str) -> Vec<Vec<i64>> {
        let part = self.field(name).part;
        let line = |block: &Block, row| {
            block.values[block.run(row, 0).start..block.run(row, block.items - 1).end].to_vec()
        };
        let blocks = self.blocks.iter().filter(|block| block.part == part);
        blocks.flat_map(|block| (0..block.rows()).map(move |row| line(block, row))).collect()
    }

    fn field(&self, name: &str) -> &'static Field {
        self.format.field_named(name).unwrap_or_else(|| panic!("the schema has no field `{name}`"))
    }

    pub(super) fn empty(format: &'static Format) -> Self {
        Self { format, blocks: Vec::with_capacity(format.parts.len()), text: None }
    }

    pub(super) fn values_of(&self, field: &'static Field) -> impl Iterator<Item = i64> {
        let blocks = self.blocks.iter().filter(|block| block.part == field.part);
        let runs = blocks.flat_map(|block| {
            // With one item to a line, all the lines are one run.
            let run = |row| {
                if block.items == 1 { 0..block.values.len() } else { block.run(row, field.item) }
            };
            (0..if block.items == 1 { 1 } else { block.rows() })
                .map(move |row| &block.values[run(row)])
        });
        runs.flat_map(|run| run.iter().copied().skip(field.slot).step_by(field.stride))
    }

    /// Whether the next part starts a repeat, or follows it.
    pub(super) fn is_between_repeats(&self) -> bool {
        let next = self.blocks.last().map_or(0, |last| last.part + 1);
        self.format.repeat.as_ref().is_some_and(|it| next == it.parts.start || next == it.parts.end)
    }

    /// Adds an empty block for the part that comes next, unless the input is whole.
    pub(super) fn begin_block(&mut self) -> Option<&'static Part> {
        let mut part = self.blocks.last().map_or(0, |last| last.part + 1);
        if let Some(repeat) = self.format.repeat.as_ref().filter(|_| self.is_between_repeats()) {
            let done = (self.blocks.len() - repeat.parts.start) / repeat.parts.len();
            let is_due = repeat.count.value(self, Place::start(0)) > Some(done as i64);
            part = if is_due { repeat.parts.start } else { repeat.parts.end };
        }
        let own = self.format.parts.get(part)?;
        self.blocks.push(Block {
            part,
            items: own.items.len(),
            values: Vec::new(),
            ends: Vec::new(),
        });
        Some(own)
    }

    /// The block of `part` that belongs with a place: the one of the same repeat.
    #[inline]
    pub(super) fn block_of(&self, part: usize, at: Place) -> usize {
        match &self.format.repeat {
            Some(repeat) if part >= repeat.parts.start => {
                (at.block + part).wrapping_sub(self.blocks[at.block].part)
            }
            _ => part,
        }
    }

    /// The block and the index of the value of `field` that belongs with a place.
    #[inline]
    pub(super) fn locate(&self, field: &Field, at: Place) -> Option<(usize, usize)> {
        let number = self.block_of(field.part, at);
        let block = self.blocks.get(number).filter(|block| block.part == field.part)?;
        let row = if number == at.block { at.row } else { 0 };
        let cell = if number == at.block && at.item == field.item { at.cell } else { 0 };
        let run = block.run(row, field.item);
        Some((number, run.start + cell * field.stride + field.slot)).filter(|it| it.1 < run.end)
    }

    #[inline]
    pub(super) fn get(&self, field: &Field, at: Place) -> Option<i64> {
        self.locate(field, at).map(|(block, index)| self.blocks[block].values[index])
    }

    pub(super) fn set(&mut self, field: &Field, at: Place, value: i64) {
        if let Some((block, index)) = self.locate(field, at) {
            self.blocks[block].values[index] = value;
        }
    }

    pub(super) fn part_of(&self, block: usize) -> &'static Part {
        &self.format.parts[self.blocks[block].part]
    }

    pub(super) fn item_at(&self, at: Place) -> &'static Item {
        &self.part_of(at.block).items[at.item]
    }

    /// How many lines a block must have.
    pub(super) fn rows_due(&self, block: usize) -> usize {
        let lines = self.part_of(block).lines.as_ref();
        lines.map_or(1, |it| it.value(self, Place::start(block)).unwrap_or(0).max(0) as usize)
    }

    /// The fewest and the most units that an item of a line may have.
    #[inline]
    pub(super) fn units_due(&self, at: Place) -> [usize; 2] {
        match self.item_at(at) {
            Item { condition: Some(test), .. } if test.value(self, at).unwrap_or(0) == 0 => [0; 2],
            Item { length: Some(span), .. } => {
                span.each_ref().map(|it| it.value(self, at).unwrap_or(0).max(0) as usize)
            }
            _ => [1; 2],
        }
    }

    /// The units that one item has in a block.
    pub(super) fn units(&self, block: usize, item: usize) -> impl Iterator<Item = Place> {
        self.blocks.get(block).into_iter().flat_map(move |own| {
            let stride = self.part_of(block).items[item].fields.len();
            let cells = move |row| {
                (0..own.run(row, item).len() / stride).map(move |cell| Place {
                    block,
                    row,
                    item,
                    cell,
                })
            };
            (0..own.rows()).flat_map(cells)
        })
    }

    /// What `field` may be at a place, given the values before it. A rim is left aside.
    pub(super) fn choices(&self, field: &'static Field, at: Place, range: Range) -> Choices {
        let choices = match &field.domains[range as usize] {
            Domain::Span(low, high) => (low.value(self, at).zip(high.value(self, at)))
                .map_or(Choices::Span(1, 0), |(low, high)| Choices::Span(low, high)),
            _ => field.widest(range),
        };
        let earlier = field.rise.and_then(|_| match self.item_at(at).length {
            Some(_) => self.get(field, Place { cell: at.cell.checked_sub(1)?, ..at }),
            None => self.get(field, Place { row: at.row.checked_sub(1)?, ..at }),
        });
        earlier
            .zip(field.rise)
            .map_or(choices, |(it, rise)| choices.between(it.saturating_add(rise), i64::MAX))
    }

    pub(super) fn is_on_rim(&self, at: Place) -> bool {
        at.row == 0
            || at.cell == 0
            || at.row + 1 == self.rows_due(at.block)
            || at.cell + 1 == self.units_due(at)[1]
    }

    /// One line, without its end.
    pub(super) fn write_row(
        &self,
        f: &mut impl fmt::Write,
        block: &Block,
        row: usize,
    ) -> fmt::Result {
        let mut gap = "";
        for (number, item) in self.format.parts[block.part].items.iter().enumerate() {
            let fields = self.format.fields[item.fields.clone()].iter().cycle();
            for (&value, field) in block.values[block.run(row, number)].iter().zip(fields) {
                write!(f, "{gap}{}", Spelled(field, value))?;
                gap = if item.is_glued { "" } else { " " };
            }
            gap = if block.run(row, number).is_empty() { gap } else { " " };
        }
        Ok(())
    }
}

struct Spelled(&'static Field, i64);

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.widest(Range::Harness) {
            choices @ Choices::Words(words) => f.write_str(&words[choices.rank(self.1) as usize].1),
            _ => self.1.fmt(f),
        }
    }
}

impl Case for Input {
    fn from_input(input: &Input) -> Self {
        input.clone()
    }

    fn to_input(&self) -> Input {
        self.clone()
    }
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        (&self.blocks, &self.text) == (&other.blocks, &other.text)
    }
}

impl Eq for Input {}

impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.blocks, &self.text).hash(state);
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.text.as_deref().unwrap_or_default())?;
        for (number, block) in self.blocks.iter().enumerate() {
            for row in (0..block.rows()).filter(|_| !self.format.is_hidden(block.part)) {
                self.write_row(f, block, row)?;
                f.write_str("\n")?;
            }
            let next = self.blocks.get(number + 1).map_or(usize::MAX, |it| it.part);
            let repeat = self
                .format
                .repeat
                .iter()
                .find(|it| block.part < it.parts.end && next >= it.parts.end);
            if let Some(last) = repeat.and_then(|it| it.until.as_ref()).filter(|it| !it.is_empty())
            {
                writeln!(f, "{last}")?;
            }
        }
        Ok(())
    }
}

/// The same as `Display`, so that a failing input can be pasted into a file.
impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
