//! The values of one case, in the shape of its schema.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::field::{Choices, Domain, Field, Range};
use super::part;
use super::part::{Kind, ONE, Part, Schema, scalars};
use crate::minimize::pass::Size;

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
    pub(crate) schema: Schema,
    pub(super) blocks: Vec<Block>,
}

/// The values of one part, row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) width: usize,
    pub(super) values: Vec<i64>,
}

impl Block {
    pub(super) fn height(&self) -> usize {
        self.values.len().checked_div(self.width).unwrap_or(0)
    }

    pub(super) fn row(&self, row: usize) -> &[i64] {
        &self.values[row * self.width..][..self.width]
    }

    pub(super) fn is_on_rim(&self, cell: usize) -> bool {
        let (row, column) = (cell / self.width, cell % self.width);
        row == 0 || column == 0 || row + 1 == self.height() || column + 1 == self.width
    }
}

impl Input {
    /// An input from the values of each part of `schema`, row by row. They are not checked.
    pub fn new(schema: Schema, parts: impl IntoIterator<Item = Vec<i64>>) -> Self {
        let mut input = Self { schema, blocks: Vec::with_capacity(schema.len()) };
        for (part, values) in schema.iter().zip(parts) {
            input.blocks.push(Block { width: input.width(part), values });
        }
        input
    }

    /// The values of part number `part`, row by row.
    pub fn part(&self, part: usize) -> &[i64] {
        &self.blocks[part].values
    }

    /// The value of the field `name` of a single line.
    ///
    /// # Panics
    /// If the schema has no such field.
    pub fn value(&self, name: &str) -> i64 {
        self.known(name).unwrap_or_else(|| panic!("no line of the schema has the field `{name}`"))
    }

    /// The values of the field `name` of a table, a list or a grid, row by row.
    ///
    /// # Panics
    /// If the schema has no such field.
    pub fn values(&self, name: &str) -> Vec<i64> {
        let of_part = |(part, block): (&Part, &Block)| {
            let place = part.fields().iter().position(|field| field.name == name)?;
            Some(block.values.iter().copied().skip(place).step_by(part.fields().len()).collect())
        };
        self.parts().find_map(of_part).unwrap_or_else(|| panic!("the schema has no field `{name}`"))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (&'static Part, &Block)> {
        self.schema.iter().zip(&self.blocks)
    }

    /// The value of a field of a single line, if reading has got that far.
    pub(super) fn known(&self, name: &str) -> Option<i64> {
        let (at, place, _) = scalars(self.schema).find(|(.., field)| field.name == name)?;
        self.blocks.get(at)?.values.get(place).copied()
    }

    pub(super) fn set(&mut self, name: &str, value: i64) {
        if let Some((at, place, _)) = scalars(self.schema).find(|(.., field)| field.name == name) {
            self.blocks[at].values[place] = value;
        }
    }

    pub(super) fn dimension(&self, name: &str) -> usize {
        let value = if name == ONE { Ok(1) } else { name.parse() };
        value.unwrap_or_else(|_| self.value(name)).max(0) as usize
    }

    pub(super) fn width(&self, part: &Part) -> usize {
        part.columns().map_or(part.fields().len(), |columns| self.dimension(columns))
    }

    /// What `field` may be here. A bound that is not known yet counts as its widest.
    pub(super) fn choices(&self, field: &Field, range: Range) -> Choices {
        let bound =
            |name: &str| self.known(name).unwrap_or_else(|| self.choices_of(name, range).last());
        match field.domains[range as usize] {
            Domain::Fixed(choices) => choices,
            Domain::UpTo { low, of } => Choices::Span(low, bound(of).max(low)),
            Domain::Along { first, of } => Choices::Span(first, first + (bound(of) - 1).max(0)),
        }
    }

    pub(super) fn choices_of(&self, name: &str, range: Range) -> Choices {
        match scalars(self.schema).find(|(.., field)| field.name == name) {
            Some((.., field)) => self.choices(field, range),
            None => Choices::Span(self.dimension(name) as i64, self.dimension(name) as i64),
        }
    }

    /// The choices of each field of a part. Value number `i` has those at `i` modulo their count.
    pub(super) fn choices_in(&self, part: &Part, range: Range) -> Vec<Choices> {
        part.fields().iter().map(|field| self.choices(field, range)).collect()
    }

    /// The longest side, and the counts in all or else the cells that are not blank.
    pub fn size(&self) -> Size {
        let side = part::sides(self.schema).map(|name| self.dimension(name)).max().unwrap_or(0);
        let counted =
            part::counts(self.schema).map(|name| self.dimension(name)).reduce(|a, b| a + b);
        let filled = |(part, block): (&Part, &Block)| match &part.kind {
            Kind::Cells(_, field) => {
                let blank = self.choices(field, Range::Harness).blank();
                block.values.iter().filter(|&&value| value != blank).count()
            }
            _ => 0,
        };
        Size { side, items: counted.unwrap_or_else(|| self.parts().map(filled).sum()) }
    }

    /// Each side, and then the number of items.
    pub fn measures(&self) -> Vec<usize> {
        part::sides(self.schema)
            .map(|name| self.dimension(name))
            .chain([self.size().items])
            .collect()
    }

    /// "N=3, 4 tiles"
    pub fn size_text(&self) -> String {
        part::describe_sizes(self.schema, &self.measures(), &self.measures())
    }

    pub(crate) fn value_count(&self) -> usize {
        self.blocks.iter().map(|block| block.values.len()).sum()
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
        self.blocks == other.blocks
    }
}

impl Eq for Input {}

impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.blocks.hash(state);
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (part, block) in self.parts() {
            let gap = if part.is_text() { "" } else { " " };
            for (at, (&value, field)) in
                block.values.iter().zip(part.fields().iter().cycle()).enumerate()
            {
                let end = if (at + 1) % block.width == 0 { "\n" } else { gap };
                match field.letters() {
                    Some(_) => write!(f, "{}{end}", char::from(value as u8))?,
                    None => write!(f, "{value}{end}")?,
                }
            }
            // An empty list still has its line.
            if block.width == 0 && part.rows == ONE {
                writeln!(f)?;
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
