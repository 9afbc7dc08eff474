//! A format as constants, for a puzzle in Rust.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::compile::{Mistake, compile, located, statements};
use super::expression::Expression::{self, Name, Number};
use super::expression::Operator;
use super::format::{self, Domain, Format, IndexOf, Item, RuleKind};
use super::syntax::{Declaration, Kind, Statement, grammar};
use crate::text::ParseError;

/// The parts of an input, in order; or one [`text`]; or nothing, for an input that may be any text.
///
/// A dimension is the name of a field of an earlier [`line()`], or a sum such as `"2N"` or `"N*N"`.
pub type Schema = &'static [Part];

/// A named value of the input. Made by [`int`], [`one_of`], [`letter`], [`up_to`] or [`index`].
#[derive(Debug, Clone, Copy)]
pub struct Field {
    name: &'static str,
    /// In the statement's range, and in the harness's.
    values: [Values; 2],
    called: &'static str,
    legend: &'static str,
}

#[derive(Debug, Clone, Copy)]
enum Values {
    Span(i64, i64),
    Set(&'static [i64]),
    Letters(&'static str),
    UpTo { low: i64, of: &'static str },
    Along { first: i64, of: &'static str },
}

const fn field(name: &'static str, values: Values) -> Field {
    Field { name, values: [values; 2], called: "", legend: "" }
}

/// A whole number in this span.
pub const fn int(name: &'static str, span: RangeInclusive<i64>) -> Field {
    assert!(*span.start() <= *span.end(), "the span is empty");
    field(name, Values::Span(*span.start(), *span.end()))
}

/// One of these numbers, which are in rising order. The first is the blank.
pub const fn one_of(name: &'static str, values: &'static [i64]) -> Field {
    field(name, Values::Set(values))
}

/// One of these ASCII characters, held as its code. The first is the blank.
pub const fn letter(name: &'static str, letters: &'static str) -> Field {
    assert!(letters.is_ascii() && !letters.is_empty(), "letters are ASCII");
    field(name, Values::Letters(letters))
}

/// A whole number from `low` to the value of the field named `of`.
pub const fn up_to(name: &'static str, low: i64, of: &'static str) -> Field {
    field(name, Values::UpTo { low, of })
}

/// A place along the dimension named `of`, counted from `first`. It follows its cell when a case
/// is cropped. On a square board, a part's first such field is a row and its second a column.
pub const fn index(name: &'static str, first: i64, of: &'static str) -> Field {
    field(name, Values::Along { first, of })
}

impl Field {
    /// Allows this span in the harness range.
    #[must_use]
    pub const fn widened(mut self, span: RangeInclusive<i64>) -> Self {
        self.values[1] = int("", span).values[1];
        self
    }

    /// Allows these values in the harness range.
    #[must_use]
    pub const fn widened_to(mut self, values: &'static [i64]) -> Self {
        self.values[1] = Values::Set(values);
        self
    }

    /// What messages call a field of a [`line()`], such as "the board size N".
    #[must_use]
    pub const fn called(self, called: &'static str) -> Self {
        Self { called, ..self }
    }

    /// How messages list the values, such as "0 white, 1 red or 2 blue".
    #[must_use]
    pub const fn legend(self, legend: &'static str) -> Self {
        Self { legend, ..self }
    }
}

/// Some lines of an input. Made by [`line()`], [`rows`], [`list`] or [`grid`].
#[derive(Debug, Clone, Copy)]
pub struct Part {
    shape: Shape,
    rows: Option<&'static str>,
    noun: &'static str,
    rim: Option<u8>,
    once: &'static str,
    distinct: usize,
    needs_one: bool,
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    Fields(&'static [Field]),
    /// With the dimension of its columns.
    Cells(&'static str, Field),
    Text(&'static str),
}

const fn part(shape: Shape, rows: Option<&'static str>, noun: &'static str) -> Part {
    Part { shape, rows, noun, rim: None, once: "", distinct: 0, needs_one: false }
}

/// A whole input in the text form that `docs/input-formats.md` describes.
pub const fn text(format: &'static str) -> Part {
    part(Shape::Text(format), None, "")
}

/// One line with these fields, such as `N K`.
pub const fn line(fields: &'static [Field]) -> Part {
    part(Shape::Fields(fields), None, "")
}

/// A line of these fields for each of `count` things, one of which is called `noun`.
pub const fn rows(count: &'static str, noun: &'static str, fields: &'static [Field]) -> Part {
    part(Shape::Fields(fields), Some(count), noun)
}

/// One line of `count` values. Letters have no spaces between them.
pub const fn list(count: &'static str, value: Field) -> Part {
    part(Shape::Cells(count, value), None, "")
}

/// `rows` lines of `columns` cells. Letters have no spaces between them.
pub const fn grid(rows: &'static str, columns: &'static str, cell: Field) -> Part {
    part(Shape::Cells(columns, cell), Some(rows), "")
}

impl Part {
    /// Every cell on the edge of this grid holds `value`.
    #[must_use]
    pub const fn rim(self, value: u8) -> Self {
        Self { rim: Some(value), ..self }
    }

    /// Exactly one cell holds each of these letters, or each of these digits in a grid of numbers.
    #[must_use]
    pub const fn once_each(self, once: &'static str) -> Self {
        Self { once, ..self }
    }

    /// No two rows agree in all of their first so many fields.
    #[must_use]
    pub const fn distinct(self, distinct: usize) -> Self {
        Self { distinct, ..self }
    }

    /// In the statement's range some cell is not blank. Reports count such cells, as `noun`s.
    #[must_use]
    pub const fn at_least_one(self, noun: &'static str) -> Self {
        Self { needs_one: true, noun, ..self }
    }

    fn fields(&self) -> &[Field] {
        match &self.shape {
            Shape::Fields(fields) => fields,
            Shape::Cells(_, field) => std::slice::from_ref(field),
            Shape::Text(_) => &[],
        }
    }
}

/// Says a schema again as the statements of a text.
struct Translation {
    schema: Schema,
    /// How many fields come before the part in hand.
    first: usize,
    kinds: Vec<Kind>,
}

impl Translation {
    fn number_of(&self, name: &str) -> Option<usize> {
        self.schema.iter().flat_map(Part::fields).position(|field| field.name == name)
    }

    fn sum(&self, text: &str) -> Result<Expression, Mistake> {
        match self.number_of(text) {
            Some(_) => Ok(Name(text.to_owned(), 0)),
            None => grammar::sum(text)
                .map_err(|_| (0, format!("`{text}` is no field, and no sum of fields"))),
        }
    }

    fn declaration(
        &mut self,
        number: usize,
        field: &Field,
        end: usize,
    ) -> Result<Declaration, Mistake> {
        let mut domain = |values: Values| -> Result<Domain, Mistake> {
            let (low, of, offset) = match values {
                Values::Span(low, high) => return Ok(Domain::Span(Number(low), Number(high))),
                Values::Set(values) => return Ok(Domain::Set(values.to_vec())),
                Values::Letters(all) => {
                    return Ok(Domain::Words(
                        all.bytes().map(|it| (it.into(), char::from(it).into())).collect(),
                    ));
                }
                Values::UpTo { low, of } => (low, of, 0),
                Values::Along { first, of } => (first, of, first - 1),
            };
            let high = Operator::Add.of(self.sum(of)?, Number(offset));
            let later = self
                .number_of(of)
                .filter(|&it| it >= end)
                .and_then(|it| self.schema.iter().flat_map(Part::fields).nth(it));
            // A bound on a later line is its widest here, and a rule there.
            let Some(&Field { values: [_, Values::Span(_, widest)], .. }) = later else {
                return Ok(Domain::Span(Number(low), high));
            };
            let most = Expression::Over(Operator::Most, Expression::Field(number).into());
            self.kinds.push(Kind::Rules(vec![RuleKind::Require(
                Operator::Less.of(high, most).negated(),
            )]));
            Ok(Domain::Span(Number(low), Number(widest + offset)))
        };
        let Field { name, called, legend, values } = *field;
        let domains = [domain(values[0])?, domain(values[1])?];
        let index = matches!(values[1], Values::Along { .. }).then_some(IndexOf {
            dimension: usize::MAX,
            first: 0,
            axis: 0,
        });
        Ok((
            format::Field {
                name: name.to_owned(),
                called,
                legend,
                domains,
                index,
                ..Default::default()
            },
            Vec::new(),
        ))
    }

    fn add(&mut self, part: &Part) -> Result<(), Mistake> {
        let (first, fields) = (self.first, part.fields());
        let declarations = (first..)
            .zip(fields)
            .map(|(number, it)| self.declaration(number, it, first + fields.len()));
        let (declarations, cell) =
            (declarations.collect::<Result<_, _>>()?, || Expression::Field(first));
        let is_text =
            matches!(part.shape, Shape::Cells(_, Field { values: [Values::Letters(_), _], .. }));
        let length = if let Shape::Cells(columns, _) = part.shape {
            Some([self.sum(columns)?, self.sum(columns)?])
        } else {
            None
        };
        let items = vec![(Item { length, is_glued: is_text, ..Item::default() }, declarations)];
        let lines = part.rows.map(|it| self.sum(it)).transpose()?;
        self.kinds.push(Kind::Part { lines, items, noun: part.noun.to_owned() });
        let value = |byte: u8| {
            Number((if byte.is_ascii_digit() && !is_text { byte - b'0' } else { byte }).into())
        };
        self.kinds.extend(part.rim.map(|rim| Kind::Rim(cell(), value(rim))));
        let count =
            |test, most, what| RuleKind::Count { test, span: [Number(1), Number(most)], what };
        let once = |it: u8| {
            count(Operator::Equal.of(cell(), value(it)), 1, format!("`{}`", char::from(it)))
        };
        self.kinds.push(Kind::Rules(part.once.bytes().map(once).collect()));
        if part.distinct > 0 {
            let key = (first..first + part.distinct).map(Expression::Field).collect();
            self.kinds.push(Kind::Rules(vec![RuleKind::Distinct {
                key,
                condition: Number(1),
                pool: first,
                is_per_line: false,
            }]));
        }
        if part.needs_one {
            let blank = match fields[0].values[0] {
                Values::Span(low, high) => 0.clamp(low, high),
                Values::Set(values) => values[0],
                Values::Letters(letters) => letters.as_bytes()[0].into(),
                Values::UpTo { low, .. } | Values::Along { first: low, .. } => low.max(0),
            };
            let test = Operator::Equal.of(cell(), Number(blank)).negated();
            self.kinds.push(Kind::Assume(None, vec![count(test, i64::MAX, part.noun.to_owned())]));
        }
        self.first += fields.len();
        Ok(())
    }
}

impl Format {
    /// Compiles a schema.
    ///
    /// # Errors
    /// Its first mistake, or why no input fits it.
    pub fn declared(schema: Schema) -> Result<&'static Self, ParseError> {
        let (mut translation, mut text) = (Translation { schema, first: 0, kinds: Vec::new() }, "");
        let all = match schema {
            [] => return Ok(Self::free()),
            [Part { shape: Shape::Text(whole), .. }] => {
                text = whole;
                statements(text)
            }
            _ if schema.iter().any(|it| it.fields().is_empty()) => {
                Err((0, "a `text` is the only part of its schema".to_owned()))
            }
            _ => (schema.iter().try_for_each(|part| translation.add(part))).map(|()| {
                translation.kinds.into_iter().map(|kind| Statement { kind, span: 0..0 }).collect()
            }),
        };
        all.and_then(|all| compile(text, all))
            .and_then(Self::satisfiable)
            .map_err(|it| located(text, it))
    }

    /// The same, compiled once.
    ///
    /// # Panics
    /// If the schema has a mistake.
    #[inline]
    pub fn of(schema: Schema) -> &'static Self {
        type Compiled = (Schema, &'static Format);
        static ALL: Mutex<Vec<Compiled>> = Mutex::new(Vec::new());
        thread_local!(static LAST: Cell<Option<Compiled>> = const { Cell::new(None) });
        let is_it = |it: &Compiled| std::ptr::eq(it.0, schema);
        let compiled = LAST.get().filter(is_it).unwrap_or_else(|| {
            let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
            let known = all.iter().copied().find(is_it);
            let compiled = known.unwrap_or_else(|| {
                (
                    schema,
                    Self::declared(schema).unwrap_or_else(|error| panic!("the schema, {error}")),
                )
            });
            all.extend(known.is_none().then_some(compiled));
            LAST.set(Some(compiled));
            compiled
        });
        compiled.1
    }
}
