//! The operations that the packed search asks of a back end.

use super::grid::Grid;

/// The most moves for which [`Kernel::weight`] fits a byte.
pub(super) const MAX_WEIGHED_MOVES: u8 = 7;

/// What a slide did.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Slid {
    pub(super) merged: bool,
    /// The largest code afterwards.
    pub(super) top: u8,
}

pub(super) trait Kernel: Copy {
    /// Whether [`Kernel::slide`] moves tiles along rows; otherwise along columns.
    const SLIDES_ROWS: bool;

    /// Slides every line towards index 0, and crops `out` to its longest line. With `mirror`,
    /// the lines are reversed first: the opposite move, seen in a mirror.
    fn slide(self, grid: &Grid, mirror: bool, out: &mut Grid) -> Slid;

    fn transpose(self, grid: &Grid, out: &mut Grid);

    /// The sum of the tiles with a code above `floor`, in units of the smallest such tile.
    /// It is exact up to 255 and at least 255 beyond. No code may exceed `floor + 8`.
    fn weight(self, grid: &Grid, floor: u8) -> u32;

    /// Whether two tiles of `code` share a row or column with nothing between them.
    fn can_merge(self, grid: &Grid, code: u8) -> bool;
}
