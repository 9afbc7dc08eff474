//! What fuzz bytes mean as an input.
//!
//! Their number alone gives the side, so fewer bytes never mean a larger board. Every value has a
//! fixed place, and the cells of each smaller board come first, so one changed byte is one changed
//! value and a longer input only adds a border.

use std::sync::{Mutex, PoisonError};

use arbitrary::Unstructured;

use super::field::{Choices, Range};
use super::fit::Bounds;
use super::input::Input;
use super::part::{Part, Schema, counts, sides};

/// libFuzzer's inputs are at most 4,096 bytes unless it is told otherwise.
const MOST_BYTES: usize = 4000;
const MOST_ITEMS: usize = 128;
/// Lengths that stand for one side. Fewer items take fewer, so that `cargo fuzz tmin` can drop them.
const SLACK: usize = 12;

/// Where the values of a schema lie in the bytes.
pub struct Codec {
    bounds: Bounds,
    smallest: Input,
    /// For each part, the bytes that each of its fields takes.
    widths: Vec<Vec<usize>>,
    /// The fewest bytes for each side, from the least.
    lengths: Vec<(usize, usize)>,
}

/// A fuzzer's first inputs are a few bytes long and the rest reads as zeros. Unscrambled, that
/// would be a blank board with everything in one corner.
fn scramble(offset: usize) -> u8 {
    ((offset as u32 + 1).wrapping_mul(0x9e37_79b9).rotate_left(11).wrapping_mul(0x85eb_ca6b) >> 24)
        as u8
}

/// Where there are many values, half of all bytes choose among the first four: values that are
/// all different seldom do anything together.
fn rank_of(raw: u64, choices: Choices) -> u64 {
    match (choices.len(), raw) {
        (9..=128, ..128) => raw % 4,
        (length @ 9..=128, _) => (raw - 128) % length,
        (length, _) => raw % length,
    }
}

impl Codec {
    pub(crate) fn of(schema: Schema) -> &'static Self {
        static KNOWN: Mutex<Vec<&Codec>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().copied().find(|it| std::ptr::eq(it.smallest.schema, schema)).unwrap_or_else(
            || {
                known.push(Box::leak(Box::new(Self::new(schema))));
                known[known.len() - 1]
            },
        )
    }

    fn new(schema: Schema) -> Self {
        let mut bounds = Bounds::of(Range::Harness);
        let smallest = Input::smallest(schema, &bounds).unwrap_or_else(|reason| panic!("{reason}"));
        let least = |name: &str| smallest.dimension(name);
        bounds.counts = 0..=counts(schema).map(least).fold(MOST_ITEMS, usize::max);
        let widest = Input::new(schema, []);
        let width = |choices: Choices| (choices.len().max(2) - 1).ilog(256) as usize + 1;
        let of_part =
            |part| widest.choices_in(part, Range::Harness).into_iter().map(width).collect();
        let widths = schema.iter().map(of_part).collect();
        let spans = sides(schema).filter_map(|name| bounds.span(schema, name).ok());
        let most = spans.map(|span| *span.end()).max().unwrap_or(0);
        let first = smallest.size().side;
        let mut codec = Self { bounds, smallest, widths, lengths: Vec::new() };
        for side in first..=most.max(first) {
            let length = codec.starts(side).last().map_or(0, |end| end + SLACK * (side - first));
            if side > first && length > MOST_BYTES {
                break;
            }
            codec.lengths.push((length, side));
            codec.bounds.sides = 0..=side;
        }
        codec
    }

    /// The most rows and columns that a part has at this side.
    fn extent(&self, part: &Part, side: usize) -> [usize; 2] {
        let schema = self.smallest.schema;
        let most = |name: &str| match sides(schema).any(|other| other == name) {
            true => side,
            false if counts(schema).all(|other| other != name) => self.smallest.dimension(name),
            false => self.bounds.span(schema, name).map_or(0, |span| *span.end()),
        };
        [most(part.rows), part.columns().map_or(1, most)]
    }

    /// Where each part starts, and then the end. Grids come last, since they grow.
    fn starts(&self, side: usize) -> Vec<usize> {
        let schema = self.smallest.schema;
        let (mut starts, mut end) = (vec![0; schema.len()], 0);
        for is_grid in [false, true] {
            for (at, part) in schema.iter().enumerate().filter(|(_, it)| it.is_grid() == is_grid) {
                let [rows, columns] = self.extent(part, side);
                let items = if is_grid { rows.max(columns).pow(2) } else { rows * columns };
                (starts[at], end) = (end, end + items * self.widths[at].iter().sum::<usize>());
            }
        }
        starts.push(end);
        starts
    }

    /// The bytes of each value of part `at`, which starts at `start`.
    fn places(
        &self,
        input: &Input,
        at: usize,
        start: usize,
    ) -> impl Iterator<Item = std::ops::Range<usize>> + use<'_> {
        let (is_grid, block, widths) =
            (input.schema[at].is_grid(), &input.blocks[at], &self.widths[at]);
        let (width, mut next) = (block.width, start);
        (0..block.values.len()).zip(widths.iter().cycle()).map(move |(cell, &bytes)| {
            if is_grid {
                let (row, column) = (cell / width, cell % width);
                let order =
                    if column > row { column * column + row } else { row * row + row + column };
                next = start + order * bytes;
            }
            next += bytes;
            next - bytes..next
        })
    }

    pub(crate) fn decode(&self, bytes: &[u8]) -> Input {
        let longer = self.lengths.partition_point(|&(length, _)| length <= bytes.len());
        self.decode_at(self.lengths[longer.saturating_sub(1)].1, bytes)
    }

    /// Takes only the bytes that it needs. The first is the side, which is mostly small.
    pub(crate) fn take(&self, bytes: &mut Unstructured) -> arbitrary::Result<Input> {
        let rank = match usize::from(bytes.arbitrary::<u8>()?) {
            any @ ..80 => any,
            small => 2 + small % 4,
        };
        let (length, side) = self.lengths[rank % self.lengths.len()];
        Ok(self.decode_at(side, bytes.bytes(length.min(bytes.len()))?))
    }

    fn decode_at(&self, side: usize, bytes: &[u8]) -> Input {
        let (mut input, starts) = (self.smallest.clone(), self.starts(side));
        let byte = |offset: usize| bytes.get(offset).copied().unwrap_or(0) ^ scramble(offset);
        let read = |input: &mut Input, at: usize, choices: &[Choices]| {
            let places = self.places(input, at, starts[at]).zip(choices.iter().cycle());
            for (value, (place, &choices)) in input.blocks[at].values.iter_mut().zip(places) {
                let raw = place.fold(0, |raw, offset| raw << 8 | u64::from(byte(offset)));
                *value = choices.nth(rank_of(raw, choices));
            }
        };
        let (schema, bounds) = (input.schema, Bounds { sides: 0..=side, ..self.bounds.clone() });
        let (lines, others): (Vec<_>, Vec<_>) =
            (0..schema.len()).partition(|&at| schema[at].is_line());
        for at in lines {
            read(&mut input, at, &Input::new(schema, []).choices_in(&schema[at], Range::Harness));
        }
        if let Some(name) = sides(schema).max_by_key(|name| input.dimension(name)) {
            input.set(name, side as i64);
        }
        if input.fit_lines(&bounds).is_err() {
            return self.smallest.clone();
        }
        for at in others {
            let choices = input.choices_in(&schema[at], Range::Harness);
            input.resize(at, &choices);
            read(&mut input, at, &choices);
        }
        input.fitted(&bounds).unwrap_or_else(|_| self.smallest.clone())
    }

    /// Bytes that [`Self::decode`] to `input`, or to a part of it if it is too large to fuzz.
    pub(crate) fn encode(&self, input: &Input) -> Vec<u8> {
        let input = input.clone().fitted(&self.bounds).unwrap_or_else(|_| self.smallest.clone());
        let (size, widest) = (input.size(), Input::new(input.schema, []));
        let (length, side) = self.lengths[size.side.saturating_sub(self.lengths[0].1)];
        let (mut bytes, starts) = (vec![0; length + size.items.min(SLACK - 1)], self.starts(side));
        for (at, (part, block)) in input.parts().enumerate() {
            let choices =
                if part.is_line() { &widest } else { &input }.choices_in(part, Range::Harness);
            let places = self.places(&input, at, starts[at]).zip(choices.iter().cycle());
            for (&value, (place, choices)) in block.values.iter().zip(places) {
                let mut raw =
                    choices.rank(value) + 128 * u64::from(matches!(choices.len(), 9..=128));
                for offset in place.rev() {
                    (bytes[offset], raw) = (raw as u8 ^ scramble(offset), raw >> 8);
                }
            }
        }
        bytes
    }
}
