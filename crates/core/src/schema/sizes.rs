//! Which fields of a format are its dimensions, and how big an input is.

use super::choices::Range;
use super::expression::{Expression, Operator};
use super::format::{Domain, Field, Format, IndexOf, Rule, RuleKind};
use super::input::{Input, Place};
use crate::minimize::pass::Size;
use crate::text::count;

/// `1..N` or `0..N-1`, as `N` and the first value.
fn spanned(field: &Field) -> Option<(usize, i64)> {
    let Domain::Span(Expression::Number(first), last) = &field.domains[1] else { return None };
    let (dimension, factor, offset) = last.linear()?;
    (factor == 1 && offset.checked_add(1) == Some(*first)).then_some((dimension, *first))
}

impl Format {
    pub(super) fn find_dimensions(&mut self) {
        let items = self.parts.iter().flat_map(|part| &part.items);
        let lengths = items.flat_map(|item| item.length.iter().flatten());
        let counts = self.parts.iter().flat_map(|part| &part.lines).chain(lengths);
        let counts = counts.chain(self.repeat.iter().map(|it| &it.count));
        let mut dimensions = Vec::from_iter(counts.flat_map(|it| it.fields(true)));
        let grids = self.parts.iter().filter(|part| part.is_grid());
        let mut sides = Vec::from_iter(
            grids.flat_map(|it| it.lines.iter().chain(it.columns())).flat_map(|it| it.fields(true)),
        );
        let mut axes = Vec::new();
        for number in 0..self.fields.len() {
            let field = &self.fields[number];
            let spans = |other: usize| {
                self.item_of(field).fields.contains(&other)
                    && spanned(&self.fields[other]).is_some()
            };
            let follows = spans(number.wrapping_sub(1))
                && self.fields[number - 1].index.is_some_and(|it| it.axis == 0);
            let Some((dimension, first)) = spanned(field) else {
                self.fields[number].index = None;
                continue;
            };
            let is_paired = follows || spans(number + 1);
            if is_paired
                || (!self.is_single(field) && dimensions.contains(&dimension))
                || field.index.is_some()
            {
                axes.extend(is_paired.then_some(dimension));
                dimensions.push(dimension);
                self.fields[number].index =
                    Some(IndexOf { dimension, first, axis: follows.into() });
            }
        }
        dimensions.sort_unstable();
        dimensions.dedup();
        let is_repeats =
            |it: &usize| self.repeat.iter().any(|repeat| repeat.count.fields(true).contains(it));
        let first = dimensions.iter().copied().find(|it| !is_repeats(it));
        sides.retain(|&it| self.is_single(&self.fields[it]));
        let sides = [sides, axes, Vec::from_iter(first)].into_iter().find(|it| !it.is_empty());
        (self.sides, self.counts) =
            dimensions.into_iter().partition(|it| sides.iter().any(|all| all.contains(it)));
    }

    /// A count of distinct lines is at most the number of keys that there are.
    pub(super) fn cap_counts(&mut self) {
        for range in [0, 1] {
            let cap = |rule: &Rule| {
                let RuleKind::Distinct {
                    key,
                    condition: Expression::Number(1),
                    is_per_line: false,
                    ..
                } = &rule.kind
                else {
                    return None;
                };
                let Some(Expression::Field(count)) =
                    self.parts[self.fields[rule.subject?].part].lines
                else {
                    return None;
                };
                let size = |it: &Expression| match it {
                    &Expression::Field(field) => match self.fields[field].domains[range].clone() {
                        Domain::Span(low, high) => Some(
                            Operator::Add
                                .of(Operator::Subtract.of(high, low), Expression::Number(1)),
                        ),
                        _ => None,
                    },
                    _ => None,
                };
                let room = key.iter().try_fold(Expression::Number(1), |all, it| {
                    Some(Operator::Multiply.of(all, size(it)?))
                })?;
                let is_known = |it: &usize| {
                    let order = &self.item_of(&self.fields[count]).order;
                    *it < self.item_of(&self.fields[count]).fields.start
                        || order.iter().take_while(|&&it| it != count).any(|other| other == it)
                };
                (room.fields(false).iter().all(is_known)
                    && !room.has(&|it| matches!(it, Expression::Line | Expression::Position)))
                .then_some((count, room))
            };
            for (count, room) in Vec::from_iter(self.rules.iter().filter_map(cap)) {
                self.fields[count].varies = true;
                if let Domain::Span(_, high) = &mut self.fields[count].domains[range] {
                    *high = Operator::Least.of(high.clone(), room);
                }
            }
        }
    }

    /// The names of the sides of the board; without a board, of the first dimension.
    pub fn sides(&self) -> Vec<&str> {
        self.sides.iter().map(|&it| &*self.fields[it].name).collect()
    }

    /// The names of the other dimensions.
    pub fn counts(&self) -> Vec<&str> {
        self.counts.iter().map(|&it| &*self.fields[it].name).collect()
    }

    /// What [`Size::items`] counts, if that has a name.
    pub fn item_noun(&self) -> Option<&str> {
        let is_counted =
            |lines: &Expression| self.counts.iter().all(|&it| *lines == Expression::Field(it));
        let named = self
            .parts
            .iter()
            .find(|part| !part.noun.is_empty() && part.lines.iter().all(is_counted));
        named.filter(|part| part.is_grid() == self.counts.is_empty()).map(|part| &*part.noun)
    }

    /// "N=1..20, 0..400 tiles", from the least and the most of each of some inputs' measures.
    pub fn describe_sizes(&self, low: &[usize], high: &[usize]) -> String {
        let span = |at: usize| {
            if low[at] == high[at] {
                low[at].to_string()
            } else {
                format!("{}..{}", low[at], high[at])
            }
        };
        let named = |names: Vec<&str>, first: usize| {
            Vec::from_iter((first..).zip(names).map(|(at, name)| format!("{name}={}", span(at))))
        };
        let (mut words, items) = (named(self.sides(), 0), self.sides.len());
        match self.item_noun().or(self.is_free().then_some("word")) {
            Some(noun) if low[items] == high[items] => words.push(count(low[items] as u64, noun)),
            Some(noun) => words.push(format!("{} {noun}s", span(items))),
            None => words.extend(named(self.counts(), items + 1)),
        }
        if words.is_empty() { "with no count in it".to_owned() } else { words.join(", ") }
    }
}

impl Input {
    fn dimension_values(&self, field: usize) -> impl Iterator<Item = usize> {
        self.values_of(&self.format.fields[field]).map(|value| value.max(0) as usize)
    }

    /// The longest side; and the counts and free lengths in all, or else the cells that are not blank.
    pub fn size(&self) -> Size {
        let format = self.format;
        if let Some(text) = &self.text {
            return Size { side: 0, items: text.split_whitespace().count() };
        }
        let side = format.sides.iter().flat_map(|&it| self.dimension_values(it)).max().unwrap_or(0);
        let is_free = |field: &&Field| {
            format.item_of(field).length.as_ref().is_some_and(|[least, most]| least != most)
        };
        let lengths = format.fields.iter().filter(is_free).map(|it| self.values_of(it).count());
        let counted = format
            .counts
            .iter()
            .map(|&it| self.dimension_values(it).sum())
            .chain(lengths)
            .reduce(usize::saturating_add);
        let filled = |field: &'static Field| {
            let blank = field.blank();
            self.values_of(field).filter(|&value| value != blank).count()
        };
        let cells = format.fields.iter().filter(|it| format.parts[it.part].columns().is_some());
        Size { side, items: counted.unwrap_or_else(|| cells.map(filled).sum()) }
    }

    /// Each side, the number of items, and each count.
    pub fn measures(&self) -> Vec<usize> {
        let most = |&field: &usize| self.dimension_values(field).max().unwrap_or(0);
        let Format { sides, counts, .. } = self.format;
        sides.iter().map(most).chain([self.size().items]).chain(counts.iter().map(most)).collect()
    }

    /// "N=3, 4 tiles"
    pub fn size_text(&self) -> String {
        self.format.describe_sizes(&self.measures(), &self.measures())
    }

    #[doc(hidden)]
    pub fn value_count(&self) -> usize {
        self.text.as_ref().map_or_else(
            || self.blocks.iter().map(|block| block.values.len()).sum(),
            |text| text.len() / 2,
        )
    }

    /// Orders inputs of one size: fewer values, then values near the blank, and then near the top left.
    pub fn complexity(&self) -> u128 {
        let mut total = (self.value_count() as u128) << 104;
        if let Some(text) = &self.text {
            let numbers = text.split_whitespace().filter_map(|word| word.parse::<i64>().ok());
            total = ((text.len() as u128) << 96)
                + numbers.map(|it| u128::from(it.unsigned_abs())).sum::<u128>();
        }
        for field in &self.format.fields {
            let choices = field.widest(Range::Harness);
            let blank = choices.rank(choices.blank());
            for (cell, value) in (0..).zip(self.values_of(field)) {
                let distance = u128::from(choices.rank(value).abs_diff(blank));
                total += (distance << 16) + cell * distance.min(1);
            }
        }
        total
    }

    /// The value of a dimension in the first block that has it.
    pub(super) fn dimension(&self, field: usize) -> i64 {
        let field = &self.format.fields[field];
        self.get(field, Place::start(field.part)).unwrap_or(0)
    }
}
