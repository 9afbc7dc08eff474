//! Square grids, stored row by row.

/// The longest side in the harness range.
pub(crate) const MAX_SIDE: usize = 20;

/// Every cell's row and column, row by row.
pub(crate) fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)))
}
