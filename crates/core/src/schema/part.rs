//! The lines, tables and grids that an input is made of.

use super::field::{Domain, Field};

/// The parts of an input, in order. A dimension is the name of a field of an earlier [`line()`],
/// or a number in quotes.
pub type Schema = &'static [Part];

/// Some lines of an input. Made by [`line()`], [`rows`], [`list`] or [`grid`].
#[derive(Debug, Clone, Copy)]
pub struct Part {
    pub(super) kind: Kind,
    pub(super) rows: &'static str,
    /// What one of its items is called, if reports count them.
    pub(super) noun: &'static str,
    pub(super) rim: Option<i64>,
    pub(super) once: &'static [u8],
    pub(super) distinct: usize,
    pub(super) needs_one: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Kind {
    Line(&'static [Field]),
    Table(&'static [Field]),
    /// With the dimension of its columns.
    Cells(&'static str, Field),
}

pub(super) const ONE: &str = "1";

const fn part(kind: Kind, rows: &'static str, noun: &'static str) -> Part {
    Part { kind, rows, noun, rim: None, once: &[], distinct: 0, needs_one: false }
}

/// One line with these fields, such as `N K`.
pub const fn line(fields: &'static [Field]) -> Part {
    part(Kind::Line(fields), ONE, "")
}

/// A line of these fields for each of `count` things, one of which is called `noun`.
pub const fn rows(count: &'static str, noun: &'static str, fields: &'static [Field]) -> Part {
    part(Kind::Table(fields), count, noun)
}

/// One line of `count` values. Letters have no spaces between them.
pub const fn list(count: &'static str, value: Field) -> Part {
    part(Kind::Cells(count, value), ONE, "")
}

/// `rows` lines of `columns` cells. Letters have no spaces between them.
pub const fn grid(rows: &'static str, columns: &'static str, cell: Field) -> Part {
    part(Kind::Cells(columns, cell), rows, "")
}

impl Part {
    /// Every cell on the edge of this grid holds `value`.
    #[must_use]
    pub const fn rim(self, value: u8) -> Self {
        Self { rim: Some(value as i64), ..self }
    }

    /// Exactly one cell holds each of these letters.
    #[must_use]
    pub const fn once_each(self, letters: &'static str) -> Self {
        Self { once: letters.as_bytes(), ..self }
    }

    /// No two rows agree in all of their first so many fields.
    #[must_use]
    pub const fn distinct(self, fields: usize) -> Self {
        Self { distinct: fields, ..self }
    }

    /// In the statement's range some cell is not blank. Reports count such cells, as `noun`s.
    #[must_use]
    pub const fn at_least_one(self, noun: &'static str) -> Self {
        Self { needs_one: true, noun, ..self }
    }

    pub(super) fn fields(&self) -> &[Field] {
        match &self.kind {
            Kind::Line(fields) | Kind::Table(fields) => fields,
            Kind::Cells(_, field) => std::slice::from_ref(field),
        }
    }

    pub(super) fn columns(&self) -> Option<&'static str> {
        if let Kind::Cells(columns, _) = self.kind { Some(columns) } else { None }
    }

    pub(super) fn is_line(&self) -> bool {
        matches!(self.kind, Kind::Line(_))
    }

    pub(super) fn is_grid(&self) -> bool {
        self.columns().is_some() && self.rows != ONE
    }

    pub(super) fn is_sized_by(&self, name: &str) -> bool {
        self.rows == name || self.columns() == Some(name)
    }

    /// Whether its cells are written with no spaces between them.
    pub(super) fn is_text(&self) -> bool {
        self.columns().is_some() && self.fields()[0].letters().is_some()
    }

    pub(super) fn is_once(&self, value: i64) -> bool {
        self.once.iter().any(|&letter| i64::from(letter) == value)
    }
}

/// The fields of the single lines, each with the number of its part and its place there.
pub(super) fn scalars(schema: Schema) -> impl Iterator<Item = (usize, usize, &'static Field)> {
    let lines = schema.iter().enumerate().filter(|(_, part)| part.is_line());
    lines.flat_map(|(at, part)| (0..).zip(part.fields()).map(move |(place, it)| (at, place, it)))
}

fn dimensions(schema: Schema) -> impl Iterator<Item = &'static str> {
    let names = scalars(schema).map(|(.., field)| field.name);
    let has_places = |part: &Part, name: &str| {
        let is_along =
            |field: &Field| matches!(field.domains[1], Domain::Along { of, .. } if of == name);
        part.fields().iter().any(is_along)
    };
    names.filter(move |name| schema.iter().any(|it| it.is_sized_by(name) || has_places(it, name)))
}

/// The dimensions of the grids, or without a grid the first dimension.
pub fn sides(schema: Schema) -> impl Iterator<Item = &'static str> {
    let of_grid = |name: &str| schema.iter().any(|part| part.is_grid() && part.is_sized_by(name));
    let has_grid = dimensions(schema).any(of_grid);
    let chosen = dimensions(schema).filter(move |name| !has_grid || of_grid(name));
    chosen.take(if has_grid { usize::MAX } else { 1 })
}

/// The other dimensions.
pub fn counts(schema: Schema) -> impl Iterator<Item = &'static str> {
    dimensions(schema).filter(move |name| sides(schema).all(|side| side != *name))
}

/// What [`Size::items`](crate::harness::Size::items) counts, if reports mention it.
pub fn item_noun(schema: Schema) -> Option<&'static str> {
    let counted = |part: &Part| counts(schema).any(|name| part.is_sized_by(name));
    match schema.iter().filter(|part| counted(part)).collect::<Vec<_>>()[..] {
        [] => schema.iter().find(|part| part.needs_one).map(|part| part.noun),
        [part] if part.noun.is_empty() => Some(part.fields()[0].name),
        [part] => Some(part.noun),
        _ => Some("item"),
    }
}

/// "N=1..20, 0..400 tiles", from the least and the most of each of an input's measures.
pub fn describe_sizes(schema: Schema, low: &[usize], high: &[usize]) -> String {
    let span = |at: usize| match (low[at], high[at]) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}..{high}"),
    };
    let mut words: Vec<String> =
        sides(schema).enumerate().map(|(at, name)| format!("{name}={}", span(at))).collect();
    let items = span(words.len());
    let plural = if items == "1" { "" } else { "s" };
    words.extend(item_noun(schema).map(|noun| format!("{items} {noun}{plural}")));
    if words.is_empty() { "of a fixed size".to_owned() } else { words.join(", ") }
}
