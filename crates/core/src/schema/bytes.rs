//! What fuzz bytes mean as an input.
//!
//! Their number alone gives the side, so fewer bytes never mean a larger board. The values follow
//! in the order of the input, but the cells of each smaller board come first. So one changed byte
//! is one changed value, and a longer input only adds a border.

use arbitrary::Unstructured;

use super::build::{Kept, Source, build};
use super::choices::{Choices, Range};
use super::declared::Schema;
use super::fit::Bounds;
use super::format::{Field, Format};
use super::input::{Input, Place};

/// libFuzzer's inputs are at most 4,096 bytes unless it is told otherwise.
const MOST_BYTES: usize = 4000;
const MOST_ITEMS: usize = 128;
/// Lengths that stand for one side. Fewer items take fewer, so that `cargo fuzz tmin` can drop them.
const SLACK: usize = 12;

pub struct Codec {
    smallest: Input,
    most_items: usize,
    /// For each field: its bytes, and whether half of all their values choose among its first few.
    /// Values that are all different seldom do anything together.
    widths: Vec<(usize, bool)>,
    /// The fewest bytes for each side, from the least.
    lengths: Vec<(usize, usize)>,
}

/// A fuzzer's first inputs are a few bytes long and the rest reads as zeros. Unscrambled, that
/// would be a blank board with everything in one corner.
#[inline]
fn scramble(offset: usize) -> u8 {
    ((offset as u32 + 1).wrapping_mul(0x9e37_79b9).rotate_left(11).wrapping_mul(0x85eb_ca6b) >> 24)
        as u8
}

/// Hands out the bytes of each value.
struct Cursor<'a> {
    codec: &'a Codec,
    next: usize,
    /// Where the grid in hand starts, and its rows and columns.
    grid: Option<(usize, [usize; 2])>,
}

impl Cursor<'_> {
    #[inline]
    fn take(&mut self, field: &Field, at: Place) -> std::ops::Range<usize> {
        let (width, mut start) = (self.codec.widths[field.number].0, self.next);
        if let Some((first, [rows, columns])) = self.grid.filter(|_| field.stride == 1) {
            let shell = at.row.max(at.cell);
            let (height, breadth) = (shell.min(rows), shell.min(columns));
            let within = if at.row < shell {
                at.row
            } else {
                at.cell + if shell < columns { height } else { 0 }
            };
            start = first + width * (height * breadth + within);
        }
        self.next = self.next.max(start + width);
        start..start + width
    }
}

struct Decoder<'a> {
    cursor: Cursor<'a>,
    bytes: &'a [u8],
    /// The field that is the longest side, and that side.
    longest: Option<(usize, usize)>,
}

impl Decoder<'_> {
    #[inline]
    fn byte(&self, offset: usize) -> u8 {
        self.bytes.get(offset).copied().unwrap_or(0) ^ scramble(offset)
    }
}

impl Source for Decoder<'_> {
    fn begin(&mut self, grid: Option<[usize; 2]>) {
        self.cursor.grid = grid.map(|it| (self.cursor.next, it));
    }

    #[inline]
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, _: usize) -> i64 {
        let (place, leans) =
            (self.cursor.take(field, at), self.cursor.codec.widths[field.number].1);
        let first = self.byte(place.start);
        let rest = (place.start + 1..place.end).map(|offset| u64::from(self.byte(offset)));
        let raw = rest
            .fold(u64::from(if leans { first & 0x7f } else { first }), |raw, byte| raw << 8 | byte);
        match self.longest {
            Some((number, side)) if number == field.number => side as i64,
            _ if leans && first < 0x80 => {
                choices.nth(raw % choices.len().min(4 * place.len() as u64))
            }
            _ => choices.nth(raw % choices.len()),
        }
    }

    fn length(&mut self, _: Place, [least, most]: [usize; 2]) -> usize {
        self.cursor.next += 1;
        least + usize::from(self.byte(self.cursor.next - 1)) % ((most - least).min(MOST_ITEMS) + 1)
    }
}

/// Without an input, it wishes for the most of everything, which shows how many bytes are needed.
struct Encoder<'a> {
    cursor: Cursor<'a>,
    input: Option<Kept<'a>>,
    bytes: Vec<u8>,
}

impl Encoder<'_> {
    #[inline]
    fn put(&mut self, offset: usize, byte: u8) {
        self.bytes.get_mut(offset).into_iter().for_each(|it| *it = byte ^ scramble(offset));
    }
}

impl Source for Encoder<'_> {
    fn begin(&mut self, grid: Option<[usize; 2]>) {
        self.cursor.grid = grid.map(|it| (self.cursor.next, it));
    }

    #[inline]
    fn value(&mut self, field: &'static Field, at: Place, choices: Choices, left: usize) -> i64 {
        let value = self.input.as_mut().map_or(i64::MAX, |it| it.value(field, at, choices, left));
        let (place, leans) =
            (self.cursor.take(field, at), self.cursor.codec.widths[field.number].1);
        let mut raw = choices.rank(value);
        for offset in place.clone().rev() {
            self.put(offset, raw as u8 | u8::from(leans && offset == place.start) << 7);
            raw >>= 8;
        }
        value
    }

    fn length(&mut self, at: Place, span @ [least, most]: [usize; 2]) -> usize {
        let length = self
            .input
            .as_mut()
            .map_or(most, |it| it.length(at, span))
            .clamp(least, most.min(least + MOST_ITEMS));
        self.put(self.cursor.next, (length - least) as u8);
        self.cursor.next += 1;
        length
    }
}

impl Codec {
    pub(crate) fn of(schema: Schema) -> &'static Self {
        let format = Format::of(schema);
        format.codec.get_or_init(|| Self::new(format))
    }

    fn new(format: &'static Format) -> Self {
        let smallest = Input::smallest(format, &Bounds::of(Range::Harness))
            .unwrap_or_else(|reason| panic!("{reason}"));
        let width = |field: &'static Field| match field.widest(Range::Harness).len() {
            ..9 => (1, false),
            many => (((many - 1).ilog2() as usize + 2).div_ceil(8), true),
        };
        let most_items = format
            .counts
            .iter()
            .map(|&it| smallest.dimension(it) as usize)
            .fold(MOST_ITEMS, usize::max);
        let (first, widths) = (smallest.size().side, format.fields.iter().map(width).collect());
        let most = format
            .sides
            .iter()
            .map(|&it| format.fields[it].ends[1][1] as usize)
            .fold(first, usize::max);
        let mut codec = Self { smallest, most_items, widths, lengths: Vec::new() };
        for side in first..=most {
            let mut encoder = Encoder { cursor: codec.cursor(), input: None, bytes: Vec::new() };
            _ = build(format, &mut encoder, &codec.bounds(side), MOST_BYTES);
            let after_last = codec.lengths.last().map_or(0, |it| it.0 + SLACK);
            let length = (encoder.cursor.next + SLACK * (side - first)).max(after_last);
            // Where even the least side could take all the bytes, the sides share them.
            let length = if side == first {
                length.min(MOST_BYTES / 2)
            } else {
                length.min(after_last.max(MOST_BYTES / 2 + side * side))
            };
            if length > MOST_BYTES {
                break;
            }
            codec.lengths.push((length, side));
        }
        codec
    }

    /// With several sides, the first byte says which is the longest.
    fn cursor(&self) -> Cursor<'_> {
        Cursor { codec: self, next: usize::from(self.smallest.format.sides.len() > 1), grid: None }
    }

    fn bounds(&self, side: usize) -> Bounds {
        Bounds { sides: 0..=side, counts: 0..=self.most_items, ..Bounds::of(Range::Harness) }
    }

    pub(crate) fn decode(&self, bytes: &[u8]) -> Input {
        let longer = self.lengths.partition_point(|&(length, _)| length <= bytes.len());
        self.decode_at(self.lengths[longer.saturating_sub(1)].1, bytes)
    }

    /// Takes only the bytes that it needs. The first is the side, which is mostly small.
    pub(crate) fn take(&self, bytes: &mut Unstructured) -> arbitrary::Result<Input> {
        if self.smallest.format.is_free() {
            return bytes.arbitrary().map(Input::from_text);
        }
        let rank = match usize::from(bytes.arbitrary::<u8>()?) {
            any @ ..80 => any,
            small => 2 + small % 4,
        };
        let (length, side) = self.lengths[rank % self.lengths.len()];
        Ok(self.decode_at(side, bytes.bytes(length.min(bytes.len()))?))
    }

    fn decode_at(&self, side: usize, bytes: &[u8]) -> Input {
        let format = self.smallest.format;
        if format.is_free() {
            return Input::from_text(&String::from_utf8_lossy(bytes));
        }
        let longest =
            usize::from(bytes.first().copied().unwrap_or(0)).checked_rem(format.sides.len());
        let longest =
            longest.filter(|_| format.repeat.is_none()).map(|it| (format.sides[it], side));
        let (decoder, most) =
            (&mut Decoder { cursor: self.cursor(), bytes, longest }, self.most_values());
        build(format, decoder, &self.bounds(side), most).unwrap_or_else(|_| self.smallest.clone())
    }

    fn most_values(&self) -> usize {
        2 * MOST_BYTES.max(self.smallest.value_count())
    }

    /// Bytes that [`Self::decode`] to `input`, or to a part of it if it is too large to fuzz.
    pub(crate) fn encode(&self, input: &Input) -> Vec<u8> {
        if let Some(text) = &input.text {
            return text.as_bytes().to_vec();
        }
        let (size, sides) = (input.size(), &input.format.sides);
        let (length, side) =
            self.lengths[size.side.saturating_sub(self.lengths[0].1).min(self.lengths.len() - 1)];
        let mut bytes = vec![0; length + size.items.min(SLACK - 1)];
        let longest = (0..sides.len()).max_by_key(|&it| input.dimension(sides[it]));
        bytes.iter_mut().zip(longest).for_each(|(first, longest)| *first = longest as u8);
        let mut encoder = Encoder { cursor: self.cursor(), input: Some(Kept(input)), bytes };
        _ = build(input.format, &mut encoder, &self.bounds(side), self.most_values());
        encoder.bytes
    }
}
