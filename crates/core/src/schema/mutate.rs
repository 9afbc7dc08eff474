//! Random edits of an input.

use fastrand::Rng;

use super::build::{Kept, Source, build};
use super::choices::{Choices, Range};
use super::expression::Expression;
use super::fit::{Bounds, USUAL_VALUES};
use super::format::Field;
use super::input::{Input, Place};
use super::random::Random;
use crate::cases::rng::pick;

/// Keeps an input but for one field, or one value of it. New values are blank or random.
struct Redrawn<'a> {
    kept: Kept<'a>,
    random: Random<'a>,
    field: Option<(usize, Option<Place>)>,
    fills: bool,
}

impl Source for Redrawn<'_> {
    #[inline]
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, left: usize) -> i64 {
        let is_redrawn = self
            .field
            .is_some_and(|(number, only)| number == field.number && only.is_none_or(|it| it == at));
        match self.kept.get(field, at) {
            Some(value) if !is_redrawn => value,
            None if !self.fills => choices.blank(),
            _ => self.random.value(field, at, choices, left),
        }
    }

    fn length(&mut self, at: Place, span: [usize; 2]) -> usize {
        self.kept.length(at, span)
    }

    fn rng(&mut self) -> Option<&mut Rng> {
        self.random.rng()
    }
}

impl Input {
    /// An input like this one, in `range`: with another value, line, field or dimension.
    #[doc(hidden)]
    pub fn edited(&self, rng: &mut Rng, range: Range) -> Self {
        let (format, mut edited) = (self.format, self.clone());
        // A single value is often a dimension, and to change one of those changes most.
        let weight = |it: &'static Field| {
            vec![it; if format.is_single(it) { 1 } else { 10_usize.div_ceil(it.stride) }]
        };
        let Some(field) = rng.choice(Vec::from_iter(format.fields.iter().flat_map(weight))) else {
            return edited;
        };
        let blocks = (0..self.blocks.len()).filter(|&it| self.blocks[it].part == field.part);
        let Some(block) = rng.choice(Vec::from_iter(blocks)) else { return edited };
        let [at, other] = [(); 2].map(|()| {
            let row = rng.usize(..self.blocks[block].rows().max(1));
            let cells = self.blocks[block].run(row, field.item).len() / field.stride;
            Place { block, row, item: field.item, cell: rng.usize(..cells.max(1)) }
        });
        let Some((value, others)) = self.get(field, at).zip(self.get(field, other)) else {
            return edited;
        };
        let (choices, mut redrawn) = (field.widest(range), None);
        let neighbour = choices.nth(
            choices.rank(value).saturating_add_signed(pick(rng, &[-1, 1])).min(choices.len() - 1),
        );
        match rng.u8(..16) {
            0..=9 if format.is_single(field) => edited.set(field, at, neighbour),
            _ if format.is_single(field) => redrawn = Some((field.number, Some(at))),
            0 | 1 => edited.set(field, at, choices.blank()),
            2 => edited.set(field, at, neighbour),
            3..=5 => redrawn = Some((field.number, Some(at))),
            6 if !self.part_of(block).is_grid() => redrawn = Some((field.number, None)),
            6..=9 => edited.set(field, at, others),
            10..=13 if !self.part_of(block).is_grid() => {
                edited.copy_unit(at, other, rng.usize(..3))
            }
            _ => {
                edited.set(field, at, others);
                edited.set(field, other, value);
            }
        }
        let fills = rng.bool();
        let source = &mut Redrawn {
            kept: Kept(&edited),
            random: Random::new(format, rng),
            field: redrawn,
            fills,
        };
        let most = USUAL_VALUES.max(self.value_count() * 9 / 8);
        build(format, source, &Bounds::of(range), most).unwrap_or_else(|_| self.clone())
    }

    /// A line of a table or an element of a list is dropped, moved or doubled.
    fn copy_unit(&mut self, from: Place, to: Place, copies: usize) {
        let (part, item, block) =
            (self.part_of(from.block), self.item_at(from), &self.blocks[from.block]);
        let order = |length: usize, from: usize, to: usize| {
            let mut order = Vec::from_iter((0..length).filter(|&it| it != from));
            let to = to.min(order.len());
            order.splice(to..to, std::iter::repeat_n(from, copies));
            order
        };
        let is_list = item.length.is_some();
        let rows = if is_list {
            Vec::from_iter(0..block.rows())
        } else {
            order(block.rows(), from.row, to.row)
        };
        self.blocks[from.block] = block.rearranged(rows, |row, number, run| {
            let stride = item.fields.len();
            let moved = || {
                order(run.len() / stride, from.cell, to.cell)
                    .into_iter()
                    .flat_map(|it| &run[it * stride..][..stride])
                    .copied()
                    .collect()
            };
            Some(if is_list && (row, number) == (from.row, from.item) {
                moved()
            } else {
                run.to_vec()
            })
        });
        if let Some(&Expression::Field(count)) =
            item.length.as_ref().map(|it| &it[0]).or(part.lines.as_ref())
        {
            let count = &self.format.fields[count];
            self.set(count, from, self.get(count, from).unwrap_or(0) + copies as i64 - 1);
        }
    }
}
