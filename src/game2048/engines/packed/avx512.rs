//! The AVX-512 VBMI2 back end: slides by byte compress, and the rest as in AVX2.
//!
//! Safety: the only demand of these intrinsics is that the processor has them. An [`Avx512`]
//! value is the proof of that, because [`Avx512::detect`] is the only way to make one.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::compress;
use super::compress::Compress;
use super::grid::Grid;
use super::kernel::{Kernel, Slid};

#[derive(Debug, Clone, Copy)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Compress for Avx512 {
    type Lanes = Avx2;

    #[inline(always)]
    fn lanes(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn compress(self, a: __m256i, selected: u32) -> __m256i {
        // SAFETY: `self` exists, so VBMI2 and VL were detected.
        unsafe { _mm256_maskz_compress_epi8(selected, a) }
    }

    #[inline(always)]
    fn permute(self, a: __m256i, sources: __m256i) -> __m256i {
        // SAFETY: `self` exists, so VBMI and VL were detected.
        unsafe { _mm256_permutexvar_epi8(sources, a) }
    }

    #[inline(always)]
    fn increment(self, a: __m256i, selected: u32) -> __m256i {
        // SAFETY: `self` exists, so BW and VL were detected.
        unsafe { _mm256_mask_add_epi8(a, selected, a, _mm256_set1_epi8(1)) }
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> u32 {
        // SAFETY: as above.
        unsafe { _mm256_test_epi8_mask(a, a) }
    }

    #[inline(always)]
    fn equal_bits(self, a: __m256i, b: __m256i) -> u32 {
        // SAFETY: as above.
        unsafe { _mm256_cmpeq_epi8_mask(a, b) }
    }
}

impl Kernel for Avx512 {
    const SLIDES_ROWS: bool = true;

    fn slide(self, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
        // SAFETY: `self` exists, so every feature that `slide` enables was detected.
        unsafe { slide(self, grid, mirror, out) }
    }

    fn transpose(self, grid: &Grid, out: &mut Grid) {
        self.0.transpose(grid, out);
    }

    fn weight(self, grid: &Grid, floor: u8) -> u32 {
        self.0.weight(grid, floor)
    }

    fn can_merge(self, grid: &Grid, code: u8) -> bool {
        self.0.can_merge(grid, code)
    }
}

#[target_feature(enable = "avx2,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,popcnt")]
fn slide(c: Avx512, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
    compress::slide(c, grid, mirror, out)
}
