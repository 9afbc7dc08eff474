//! An input format as a value: parts of lines, items on a line, fields, and rules.

use std::ops::Range as Indexes;
use std::sync::{LazyLock, OnceLock};

use super::bytes::Codec;
use super::choices::{Choices, Range, Word};
use super::expression::Expression;

/// The most values that an input may have.
pub const MOST_VALUES: usize = 2_000_000;

/// A format lives as long as the process, so that inputs can refer to it freely.
#[derive(Default)]
pub struct Format {
    pub(super) parts: Vec<Part>,
    /// In the order in which they are read.
    pub(super) fields: Vec<Field>,
    pub(super) rules: Vec<Rule>,
    pub(super) repeat: Option<Repeat>,
    /// The fields that are the sides of the board; without a board, the first that counts anything.
    pub(super) sides: Vec<usize>,
    /// The other fields that count something.
    pub(super) counts: Vec<usize>,
    /// What the statement promises, and no rule checks.
    pub assumptions: Vec<String>,
    pub(super) codec: OnceLock<Codec>,
}

/// One line, or some number of like lines.
#[derive(Default)]
pub(super) struct Part {
    pub(super) lines: Option<Expression>,
    pub(super) items: Vec<Item>,
    /// What one of its lines or cells is called, if it has a name.
    pub(super) noun: String,
}

/// Some fields that stand side by side, once or several times over. Each time is a *unit*.
#[derive(Default)]
pub(super) struct Item {
    pub(super) fields: Indexes<usize>,
    /// Those fields, each after the ones that bound it.
    pub(super) order: Vec<usize>,
    /// The fewest and the most units. If the two differ, the input does not say which it is.
    pub(super) length: Option<[Expression; 2]>,
    /// Whether its letters have no spaces between them.
    pub(super) is_glued: bool,
    /// It is left out of the lines where this is false.
    pub(super) condition: Option<Expression>,
    /// The rules that can be checked as soon as one of its units is there.
    pub(super) rules: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Field {
    pub(super) name: String,
    /// What messages call it, and how they list its values, where that is declared.
    pub(super) called: &'static str,
    pub(super) legend: &'static str,
    /// Where the format's text has it.
    pub(super) offset: usize,
    pub(super) number: usize,
    pub(super) part: usize,
    pub(super) item: usize,
    /// Its place in a unit, and how many values a unit has.
    pub(super) slot: usize,
    pub(super) stride: usize,
    /// In the statement's range, and in the harness's.
    pub(super) domains: [Domain; 2],
    /// The least and the most that it is in any input, in each range.
    pub(super) ends: [[i64; 2]; 2],
    /// Whether its choices differ from unit to unit of one block.
    pub(super) varies: bool,
    /// By how much each value is above the last, at least.
    pub(super) rise: Option<i64>,
    /// What every cell on the edge of its grid holds.
    pub(super) rim: Option<i64>,
    pub(super) index: Option<IndexOf>,
}

#[derive(Clone, Default)]
pub(super) enum Domain {
    #[default]
    Unset,
    Span(Expression, Expression),
    Set(Vec<i64>),
    Words(Vec<Word>),
}

/// Says that a field is a position along a dimension, so it follows its cell when a case is cropped.
#[derive(Clone, Copy)]
pub(super) struct IndexOf {
    pub(super) dimension: usize,
    pub(super) first: i64,
    /// 1 for the second of a pair, such as a column.
    pub(super) axis: usize,
}

/// Parts that come several times over.
pub(super) struct Repeat {
    pub(super) parts: Indexes<usize>,
    pub(super) count: Expression,
    /// The line after the last time, which is empty for the end of the input. The count is then
    /// the part just before, which is not printed.
    pub(super) until: Option<String>,
}

pub(super) struct Rule {
    pub(super) kind: RuleKind,
    /// As it was written, and where.
    pub(super) text: String,
    pub(super) offset: usize,
    pub(super) is_statement_only: bool,
    /// It holds of each unit of this field's item, or with `None` of the input.
    pub(super) subject: Option<usize>,
    /// The part that must be whole before it can be checked, if one must.
    pub(super) after: Option<usize>,
    /// The fields of a unit that are chosen again when it is broken.
    pub(super) fields: Vec<usize>,
}

#[derive(Clone)]
pub(super) enum RuleKind {
    Require(Expression),
    /// No key comes twice among the rules of one `pool`, which is the offset of their statement.
    Distinct {
        key: Vec<Expression>,
        condition: Expression,
        pool: usize,
        is_per_line: bool,
    },
    /// The edges form no cycle.
    Tree(Vec<Expression>),
    /// How many units pass a test, and what messages call one.
    Count {
        test: Expression,
        span: [Expression; 2],
        what: String,
    },
}

impl RuleKind {
    pub(super) fn expressions(&mut self) -> Vec<&mut Expression> {
        match self {
            Self::Require(test) => vec![test],
            Self::Distinct { key, condition, .. } => key.iter_mut().chain([condition]).collect(),
            Self::Tree(ends) => ends.iter_mut().collect(),
            Self::Count { test, span, .. } => span.iter_mut().chain([test]).collect(),
        }
    }
}

impl Rule {
    pub(super) fn holds_in(&self, range: Range) -> bool {
        range == Range::Statement || !self.is_statement_only
    }
}

impl Format {
    /// The format of any text at all.
    pub fn free() -> &'static Self {
        static FREE: LazyLock<Format> = LazyLock::new(Format::default);
        &FREE
    }

    pub fn is_free(&self) -> bool {
        self.parts.is_empty()
    }

    pub(super) fn field_named(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub(super) fn item_of(&self, field: &Field) -> &Item {
        &self.parts[field.part].items[field.item]
    }

    /// Whether a block has just one value of this field.
    pub(super) fn is_single(&self, field: &Field) -> bool {
        self.parts[field.part].lines.is_none() && self.item_of(field).length.is_none()
    }

    pub(super) fn is_dimension(&self, field: &Field) -> bool {
        self.sides.contains(&field.number) || self.counts.contains(&field.number)
    }

    pub(super) fn is_hidden(&self, part: usize) -> bool {
        self.repeat.as_ref().is_some_and(|it| it.until.is_some() && part + 1 == it.parts.start)
    }
}

impl Part {
    /// The length of its rows, if it is one list or a grid.
    pub(super) fn columns(&self) -> Option<&Expression> {
        match &self.items[..] {
            [Item { length: Some([least, most]), condition: None, .. }] if least == most => {
                Some(most)
            }
            _ => None,
        }
    }

    pub(super) fn is_grid(&self) -> bool {
        self.lines.is_some() && self.columns().is_some()
    }
}

impl Field {
    /// All that it may be in any input.
    #[inline]
    pub(super) fn widest(&'static self, range: Range) -> Choices {
        match (&self.domains[range as usize], self.ends[range as usize]) {
            (Domain::Set(values), _) => Choices::Set(values),
            (Domain::Words(words), _) => Choices::Words(words),
            (_, [low, high]) => Choices::Span(low, high),
        }
    }

    pub(super) fn blank(&'static self) -> i64 {
        self.widest(Range::Harness).blank()
    }
}
