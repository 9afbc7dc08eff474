//! Kernels over any 32-lane byte vector. A slide runs down the rows with one column in each
//! lane, so all the lines move at once and no lane looks at another.
//!
//! Everything here is `inline(always)`: it must be compiled inside the caller that has the
//! instruction set enabled.

use super::grid::{Grid, Row};
use super::kernel::Slid;
use crate::grid::layout::MAX_SIDE;

/// Byte-wise vector operations. A mask has 0xff in the lanes where it holds.
pub(crate) trait Lanes: Copy {
    type Vector: Copy;

    fn load(self, row: &Row) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Row;
    fn splat(self, byte: u8) -> Self::Vector;
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` with the bits of `mask` cleared.
    fn without(self, a: Self::Vector, mask: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Maps 0 to 0, and 1 to 8 to the powers of two from 1 to 128.
    fn power(self, a: Self::Vector) -> Self::Vector;
    /// One bit for each lane of a mask.
    fn bits(self, mask: Self::Vector) -> u32;
    fn largest(self, a: Self::Vector) -> u8;
    fn sum(self, a: Self::Vector) -> u32;
}

/// First every tile learns how far it moves: one cell for each gap and each merge up to it.
/// Then it moves by 1, 2, 4, 8 and 16 as the bits of that distance say.
///
/// Distances grow by at most one from row to row, so a tile that has made its short hops finds
/// the rest of its distance in the row where it now is, and distances need not move. Only the
/// two tiles of a pair ever meet; the second is already doubled, so `max` keeps the right one.
#[inline(always)]
pub(crate) fn slide<L: Lanes>(v: L, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
    let height = grid.height.min(MAX_SIDE);
    out.resize(height, grid.width);
    let zero = v.splat(0);
    let mut distances = [zero; MAX_SIDE];
    let (mut waiting, mut distance, mut merges, mut top, mut hops) = (zero, zero, zero, zero, zero);
    for (index, slot) in distances[..height].iter_mut().enumerate() {
        let tiles = v.load(&grid.rows[if mirror { height - 1 - index } else { index }]);
        let empty = v.equal(tiles, zero);
        let merging = v.without(v.equal(tiles, waiting), empty);
        waiting = v.or(v.and(waiting, empty), v.without(tiles, merging));
        // A mask is -1, so subtracting it adds one.
        let tiles = v.wrapping_sub(tiles, merging);
        distance = v.wrapping_sub(distance, v.or(empty, merging));
        merges = v.or(merges, merging);
        top = v.max(top, tiles);
        hops = v.or(hops, v.without(distance, empty));
        *slot = distance;
        out.rows[index] = v.store(tiles);
    }
    for hop in [1, 2, 4, 8, 16] {
        let bit = v.splat(hop as u8);
        if v.bits(v.equal(v.and(hops, bit), bit)) == 0 {
            continue;
        }
        for (index, &distance) in distances[..height].iter().enumerate().skip(hop) {
            let tiles = v.load(&out.rows[index]);
            let staying = v.equal(v.and(distance, bit), zero);
            let landed = v.max(v.load(&out.rows[index - hop]), v.without(tiles, staying));
            out.rows[index - hop] = v.store(landed);
            out.rows[index] = v.store(v.and(tiles, staying));
        }
    }
    out.height = usize::from(v.largest(v.wrapping_sub(v.splat(height as u8), distance)));
    Slid { merged: v.bits(merges) != 0, top: v.largest(top) }
}

#[inline(always)]
pub(super) fn weight<L: Lanes>(v: L, grid: &Grid, floor: u8) -> u32 {
    let floor = v.splat(floor);
    let mut columns = v.splat(0);
    for row in grid.used_rows() {
        columns = v.saturating_add(columns, v.power(v.saturating_sub(v.load(row), floor)));
    }
    v.sum(columns)
}

#[inline(always)]
pub(super) fn can_merge<L: Lanes>(v: L, grid: &Grid, code: u8) -> bool {
    let (code, zero) = (v.splat(code), v.splat(0));
    let (mut seen_above, mut pairs) = (0, 0);
    for row in grid.used_rows() {
        let tiles = v.load(row);
        let (wanted, gaps) = (v.bits(v.equal(tiles, code)), v.bits(v.equal(tiles, zero)));
        // Adding one just after a wanted tile carries through the gaps onto the next tile.
        let next_in_row = (wanted << 1).wrapping_add(gaps);
        pairs |= wanted & (next_in_row | seen_above);
        seen_above = (seen_above & gaps) | wanted;
    }
    pairs != 0
}
