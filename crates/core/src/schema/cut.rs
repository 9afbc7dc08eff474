//! Takes some positions out of a dimension, and out of all that is counted or indexed by it.

use std::ops::Range;

use super::expression::Expression;
use super::format::Field;
use super::input::{Block, Input, Place};

/// The positions that go, from 0. The first range lies before the second.
#[derive(Clone)]
pub(super) struct Gaps(pub(super) [Range<usize>; 2]);

impl Gaps {
    pub(super) fn one(range: Range<usize>) -> Self {
        Self([0..0, range])
    }

    /// Where a position comes to be, unless it goes.
    fn moved(&self, position: usize) -> Option<usize> {
        let below = self.0.iter().filter(|gap| gap.end <= position).map(Range::len);
        self.0.iter().all(|gap| !gap.contains(&position)).then(|| position - below.sum::<usize>())
    }

    fn kept(&self, run: &[i64], stride: usize) -> Vec<i64> {
        let units = run.chunks(stride).enumerate().filter(|(cell, _)| self.moved(*cell).is_some());
        units.flat_map(|(_, unit)| unit).copied().collect()
    }
}

#[derive(Clone)]
pub(super) struct Cut {
    /// Without one, the item at `at` is cut, whose length is not in the input.
    pub(super) dimension: Option<&'static Field>,
    pub(super) at: Place,
    /// As rows, and as columns. They differ only on a square board.
    pub(super) gaps: [Gaps; 2],
}

impl Block {
    /// These lines, each item of them as `edit` leaves it. It may refuse one, which drops its line.
    pub(super) fn rearranged(
        &self,
        rows: impl IntoIterator<Item = usize>,
        mut edit: impl FnMut(usize, usize, &[i64]) -> Option<Vec<i64>>,
    ) -> Self {
        let mut block = Self { values: Vec::new(), ends: Vec::new(), ..*self };
        for row in rows {
            let runs =
                (0..self.items).map(|item| edit(row, item, &self.values[self.run(row, item)]));
            for run in runs.collect::<Option<Vec<_>>>().unwrap_or_default() {
                block.values.extend(run);
                block.end_run();
            }
        }
        block
    }
}

impl Input {
    /// The result may need repairs. There is none if a single line points at what goes.
    pub(super) fn cut(mut self, Cut { dimension, at, gaps }: &Cut) -> Option<Self> {
        let Some(dimension) = *dimension else {
            let (block, stride) = (&self.blocks[at.block], self.item_at(*at).fields.len());
            let edit = |row, item, run: &[i64]| {
                Some(if (row, item) == (at.row, at.item) {
                    gaps[0].kept(run, stride)
                } else {
                    run.to_vec()
                })
            };
            self.blocks[at.block] = block.rearranged(0..block.rows(), edit);
            return Some(self);
        };
        let (format, gone) = (self.format, gaps[0].0.iter().map(Range::len).sum::<usize>());
        self.set(dimension, *at, self.get(dimension, *at)? - gone as i64);
        if let Some(repeat) =
            format.repeat.iter().find(|it| it.count == Expression::Field(dimension.number))
        {
            let block = |time: usize| {
                (repeat.parts.start + time * repeat.parts.len()).min(self.blocks.len())
            };
            self.blocks.drain(block(gaps[0].0[1].start)..block(gaps[0].0[1].end));
            return Some(self);
        }
        // A count that each line has for itself reaches no further than that line.
        let only_row = format.parts[dimension.part].lines.as_ref().map(|_| at.row);
        let is_next =
            |&block: &usize| only_row.is_some() || self.blocks[block].part == dimension.part;
        let end = (at.block + 1..self.blocks.len()).find(is_next).unwrap_or(self.blocks.len());
        (at.block..end)
            .try_for_each(|block| self.cut_block(block, dimension.number, gaps, only_row))
            .map(|()| self)
    }

    fn cut_block(
        &mut self,
        number: usize,
        dimension: usize,
        gaps: &[Gaps; 2],
        only_row: Option<usize>,
    ) -> Option<()> {
        let (fields, part, block) =
            (&self.format.fields, self.part_of(number), &self.blocks[number]);
        let by_dimension = |count: &Expression| count.linear().filter(|it| it.0 == dimension);
        let index_of = |field: &Field| field.index.filter(|it| it.dimension == dimension);
        let has_indexes = part
            .items
            .iter()
            .any(|item| fields[item.fields.clone()].iter().any(|it| index_of(it).is_some()));
        // The N-1 edges of a tree go with their vertices, and not by their own numbers.
        let lines =
            part.lines.as_ref().and_then(by_dimension).filter(|it| it.2 == 0 || !has_indexes);
        let rows = (0..block.rows())
            .filter(|row| lines.is_none_or(|it| gaps[0].moved(row / it.1 as usize).is_some()));
        let cut = block.rearranged(rows, |row, item, run| {
            let (item, mut run) = (&part.items[item], run.to_vec());
            if only_row.is_some_and(|only| only != row) {
                return Some(run);
            }
            if let Some((_, factor, _)) = item.length.as_ref().and_then(|it| by_dimension(&it[1])) {
                run = gaps[usize::from(part.lines.is_some())]
                    .kept(&run, item.fields.len() * factor as usize);
            }
            for (value, field) in run.iter_mut().zip(fields[item.fields.clone()].iter().cycle()) {
                let Some(index) = index_of(field) else { continue };
                match gaps[index.axis].moved(value.abs_diff(index.first) as usize) {
                    Some(position) => *value = index.first + position as i64,
                    None if lines.is_none() && item.length.is_none() => return None,
                    None => {}
                }
            }
            Some(run)
        });
        let rows = Some(cut.rows()).filter(|&rows| rows > 0 || part.lines.is_some())?;
        self.blocks[number] = cut;
        if let Some(Expression::Field(count)) = part.lines.as_ref().filter(|_| lines.is_none()) {
            self.set(&fields[*count], Place::start(number), rows as i64);
        }
        Some(())
    }
}
