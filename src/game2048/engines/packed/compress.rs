//! A slide built on a byte-compress instruction, one row at a time.
//!
//! It is generic so that its logic is tested on processors that lack the instruction.

use super::grid::{Grid, Row};
use super::kernel::Slid;
use super::lanes::Lanes;

type Vector<C> = <<C as Compress>::Lanes as Lanes>::Vector;

/// The operations that AVX-512 adds. A `u32` selects lanes, lane 0 by its lowest bit.
pub(super) trait Compress: Copy {
    type Lanes: Lanes;

    fn lanes(self) -> Self::Lanes;
    /// The selected lanes, moved together from lane 0 on, then zeros.
    fn compress(self, a: Vector<Self>, selected: u32) -> Vector<Self>;
    /// Lane `i` takes the lane of `a` that the low five bits of `sources[i]` name.
    fn permute(self, a: Vector<Self>, sources: Vector<Self>) -> Vector<Self>;
    fn increment(self, a: Vector<Self>, selected: u32) -> Vector<Self>;
    fn nonzero(self, a: Vector<Self>) -> u32;
    fn equal_bits(self, a: Vector<Self>, b: Vector<Self>) -> u32;
}

#[inline(always)]
pub(super) fn slide<C: Compress>(c: C, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
    let v = c.lanes();
    out.resize(grid.height, grid.width);
    // Where the tiles lie in the register does not matter, so all 32 lanes are reversed.
    let backwards = v.load(&Row(std::array::from_fn(|lane| 31 - lane as u8)));
    let (mut merges, mut top, mut width) = (0, v.splat(0), 0);
    for (row, slot) in grid.used_rows().iter().zip(&mut out.rows) {
        let mut tiles = v.load(row);
        if mirror {
            tiles = c.permute(tiles, backwards);
        }
        let filled = c.nonzero(tiles);
        let packed = c.compress(tiles, filled);
        let following = c.compress(tiles, filled & filled.wrapping_sub(1));
        let occupied = c.nonzero(packed);
        let firsts = alternate_bits(c.equal_bits(packed, following) & occupied);
        let kept = occupied & !(firsts << 1);
        let slid = c.compress(c.increment(packed, firsts), kept);
        merges |= firsts;
        top = v.max(top, slid);
        width = width.max(kept.count_ones());
        *slot = v.store(slid);
    }
    out.width = width as usize;
    Slid { merged: merges != 0, top: v.largest(top) }
}

/// Keeps the first, third, fifth ... bit of each run of ones: the tiles that begin a pair.
#[inline(always)]
fn alternate_bits(runs: u32) -> u32 {
    const EVEN: u32 = 0x5555_5555;
    let starts = runs & !(runs << 1);
    // Adding a run's lowest bit clears the run, which leaves the runs that start on odd bits.
    let odd_runs = runs & runs.wrapping_add(starts & EVEN);
    runs & (odd_runs ^ EVEN)
}

/// The instructions as the manual defines them, for processors without them.
#[cfg(test)]
pub(super) mod model {
    use super::super::grid::{Grid, LANES};
    use super::super::kernel::{Kernel, Slid};
    use super::super::lanes::Lanes;
    use super::super::portable::Portable;
    use super::Compress;

    impl Compress for Portable {
        type Lanes = Self;

        fn lanes(self) -> Self {
            self
        }
        fn compress(self, a: [u8; LANES], selected: u32) -> [u8; LANES] {
            let mut kept = (0..LANES).filter(|lane| selected >> lane & 1 == 1);
            std::array::from_fn(|_| kept.next().map_or(0, |lane| a[lane]))
        }
        fn permute(self, a: [u8; LANES], sources: [u8; LANES]) -> [u8; LANES] {
            sources.map(|source| a[usize::from(source) % LANES])
        }
        fn increment(self, a: [u8; LANES], selected: u32) -> [u8; LANES] {
            std::array::from_fn(|lane| a[lane] + (selected >> lane & 1) as u8)
        }
        fn nonzero(self, a: [u8; LANES]) -> u32 {
            !self.equal_bits(a, [0; LANES])
        }
        fn equal_bits(self, a: [u8; LANES], b: [u8; LANES]) -> u32 {
            self.bits(self.equal(a, b))
        }
    }

    #[derive(Clone, Copy)]
    pub(crate) struct Modelled;

    impl Kernel for Modelled {
        const SLIDES_ROWS: bool = true;

        fn slide(self, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid {
            super::slide(Portable, grid, mirror, out)
        }
        fn transpose(self, grid: &Grid, out: &mut Grid) {
            Portable.transpose(grid, out);
        }
        fn weight(self, grid: &Grid, floor: u8) -> u32 {
            Portable.weight(grid, floor)
        }
        fn can_merge(self, grid: &Grid, code: u8) -> bool {
            Portable.can_merge(grid, code)
        }
    }
}
