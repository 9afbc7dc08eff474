//! The AVX2 back end.
//!
//! Safety: the only demand of these intrinsics is that the processor has AVX2. An [`Avx2`]
//! value is the proof of that, because [`Avx2::detect`] is the only way to make one.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::grid::{Grid, Row};
use super::kernel::{Kernel, Slid};
use super::lanes;
use super::lanes::Lanes;

#[derive(Debug, Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

/// Defines methods whose bodies need AVX2 and nothing else.
macro_rules! with_avx2 {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists, so AVX2 was detected.
            unsafe { $body }
        }
    )*};
}

impl Lanes for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn load(self, row: &Row) -> __m256i {
        // SAFETY: both types are 32 plain bytes, and any bits are valid for either.
        unsafe { transmute(*row) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Row {
        // SAFETY: as for `load`.
        unsafe { transmute(vector) }
    }

    with_avx2! {
        fn splat(byte: u8) -> __m256i { _mm256_set1_epi8(byte as i8) }
        fn equal(a: __m256i, b: __m256i) -> __m256i { _mm256_cmpeq_epi8(a, b) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn without(a: __m256i, mask: __m256i) -> __m256i { _mm256_andnot_si256(mask, a) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn max(a: __m256i, b: __m256i) -> __m256i { _mm256_max_epu8(a, b) }
        fn wrapping_sub(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi8(a, b) }
        fn saturating_add(a: __m256i, b: __m256i) -> __m256i { _mm256_adds_epu8(a, b) }
        fn saturating_sub(a: __m256i, b: __m256i) -> __m256i { _mm256_subs_epu8(a, b) }
        fn bits(mask: __m256i) -> u32 { _mm256_movemask_epi8(mask) as u32 }
        fn power(a: __m256i) -> __m256i {
            let table = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), a)
        }
        fn largest(a: __m256i) -> u8 {
            // The instruction finds a least word, so look for the least complement.
            let half = _mm_max_epu8(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
            let flipped = _mm_xor_si128(half, _mm_set1_epi8(-1));
            let words = _mm_min_epu8(flipped, _mm_srli_epi16::<8>(flipped));
            !(_mm_cvtsi128_si32(_mm_minpos_epu16(words)) as u8)
        }
        fn sum(a: __m256i) -> u32 {
            let four = _mm256_sad_epu8(a, _mm256_setzero_si256());
            let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            (_mm_cvtsi128_si32(two) + _mm_extract_epi32::<2>(two)) as u32
        }
    }
}

impl Kernel for Avx2 {
    const SLIDES_ROWS: bool = false;

    fn slide(self, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
        // SAFETY: `self` exists, so AVX2 was detected.
        unsafe { slide(self, grid, mirror, out) }
    }

    fn transpose(self, grid: &Grid, out: &mut Grid) {
        // SAFETY: as above.
        unsafe { transpose(self, grid, out) }
    }

    fn weight(self, grid: &Grid, floor: u8) -> u32 {
        // SAFETY: as above.
        unsafe { weight(self, grid, floor) }
    }

    fn can_merge(self, grid: &Grid, code: u8) -> bool {
        // SAFETY: as above.
        unsafe { can_merge(self, grid, code) }
    }
}

#[target_feature(enable = "avx2")]
fn slide(v: Avx2, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
    lanes::slide(v, grid, mirror, out)
}

#[target_feature(enable = "avx2")]
fn weight(v: Avx2, grid: &Grid, floor: u8) -> u32 {
    lanes::weight(v, grid, floor)
}

#[target_feature(enable = "avx2")]
fn can_merge(v: Avx2, grid: &Grid, code: u8) -> bool {
    lanes::can_merge(v, grid, code)
}

/// Transposes the two 16×16 blocks that sixteen registers hold side by side. Each round
/// interleaves row `i` with row `i + 8`, which rotates the bits of a byte's address by one.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose_blocks(rows: [__m256i; 16]) -> [__m256i; 16] {
    let round = |rows: [__m256i; 16]| {
        let mut mixed = rows;
        for pair in 0..8 {
            mixed[2 * pair] = _mm256_unpacklo_epi8(rows[pair], rows[pair + 8]);
            mixed[2 * pair + 1] = _mm256_unpackhi_epi8(rows[pair], rows[pair + 8]);
        }
        mixed
    };
    round(round(round(round(rows))))
}

#[target_feature(enable = "avx2")]
fn transpose(v: Avx2, grid: &Grid, out: &mut Grid) {
    let mut upper = [v.splat(0); 16];
    for (vector, row) in upper.iter_mut().zip(&grid.rows) {
        *vector = v.load(row);
    }
    // Rows 16 to 19 end up as four bytes for each column, eight columns to a register.
    let lower = |index: usize| v.load(&grid.rows[16 + index]);
    let first =
        [_mm256_unpacklo_epi8(lower(0), lower(1)), _mm256_unpackhi_epi8(lower(0), lower(1))];
    let second =
        [_mm256_unpacklo_epi8(lower(2), lower(3)), _mm256_unpackhi_epi8(lower(2), lower(3))];
    let tails = [
        v.store(_mm256_unpacklo_epi16(first[0], second[0])),
        v.store(_mm256_unpackhi_epi16(first[0], second[0])),
        v.store(_mm256_unpacklo_epi16(first[1], second[1])),
        v.store(_mm256_unpackhi_epi16(first[1], second[1])),
    ];
    let join = |head: __m128i, register: usize, word: usize| {
        let tail = i32::from_le_bytes(tails[register].0.as_chunks().0[word]);
        v.store(_mm256_set_m128i(_mm_cvtsi32_si128(tail), head))
    };
    let heads = transpose_blocks(upper);
    for (column, &head) in heads.iter().enumerate() {
        out.rows[column] = join(_mm256_castsi256_si128(head), column / 4, column % 4);
    }
    for (extra, &head) in heads[..4].iter().enumerate() {
        out.rows[16 + extra] = join(_mm256_extracti128_si256::<1>(head), 0, 4 + extra);
    }
    (out.height, out.width) = (grid.width, grid.height);
}
