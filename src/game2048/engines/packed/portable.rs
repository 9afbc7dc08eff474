//! The back end for any processor: plain arrays, which the compiler vectorises where it can.

use std::array;

use super::grid::{Grid, LANES, Row};
use super::kernel::{Kernel, Slid};
use super::lanes;
use super::lanes::Lanes;

#[derive(Debug, Clone, Copy)]
pub(super) struct Portable;

type Bytes = [u8; LANES];

#[inline(always)]
fn zip(a: Bytes, b: Bytes, combine: impl Fn(u8, u8) -> u8) -> Bytes {
    array::from_fn(|lane| combine(a[lane], b[lane]))
}

impl Lanes for Portable {
    type Vector = Bytes;

    fn load(self, row: &Row) -> Bytes {
        row.0
    }
    fn store(self, vector: Bytes) -> Row {
        Row(vector)
    }
    fn splat(self, byte: u8) -> Bytes {
        [byte; LANES]
    }
    fn equal(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, |a, b| if a == b { 0xff } else { 0 })
    }
    fn and(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, |a, b| a & b)
    }
    fn without(self, a: Bytes, mask: Bytes) -> Bytes {
        zip(a, mask, |a, mask| a & !mask)
    }
    fn or(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, |a, b| a | b)
    }
    fn max(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::max)
    }
    fn wrapping_sub(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::wrapping_sub)
    }
    fn saturating_add(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::saturating_add)
    }
    fn saturating_sub(self, a: Bytes, b: Bytes) -> Bytes {
        zip(a, b, u8::saturating_sub)
    }
    fn power(self, a: Bytes) -> Bytes {
        // Eight comparisons vectorise; a shift by a different count in each lane does not.
        (0..8).fold(self.splat(0), |powers, exponent| {
            let here = self.equal(a, self.splat(exponent + 1));
            self.or(powers, self.and(here, self.splat(1 << exponent)))
        })
    }
    fn bits(self, mask: Bytes) -> u32 {
        // The product gathers one bit of each of eight bytes in its top byte.
        let gather = |bytes: &[u8; 8]| {
            (u64::from_le_bytes(*bytes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080)
                >> 56
        };
        let words = mask.as_chunks().0.iter().rev();
        words.fold(0, |bits, bytes| bits << 8 | gather(bytes) as u32)
    }
    fn largest(self, a: Bytes) -> u8 {
        a.into_iter().fold(0, u8::max)
    }
    fn sum(self, a: Bytes) -> u32 {
        a.into_iter().map(u32::from).sum()
    }
}

impl Kernel for Portable {
    const SLIDES_ROWS: bool = false;

    fn slide(self, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
        lanes::slide(self, grid, mirror, out)
    }

    fn transpose(self, grid: &Grid, out: &mut Grid) {
        out.resize(grid.width, grid.height);
        for (column, line) in out.rows[..grid.width].iter_mut().enumerate() {
            *line = Row::default();
            for (code, row) in line.0.iter_mut().zip(grid.used_rows()) {
                *code = row.0[column];
            }
        }
    }

    fn weight(self, grid: &Grid, floor: u8) -> u32 {
        lanes::weight(self, grid, floor)
    }

    fn can_merge(self, grid: &Grid, code: u8) -> bool {
        lanes::can_merge(self, grid, code)
    }
}
