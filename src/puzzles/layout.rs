//! Square grids stored row by row: printing, cropping, and their order in fuzz bytes.

use std::fmt;

/// The longest side in the harness range.
pub(super) const MAX_SIDE: usize = 20;

/// Writes rows as the statements do: single spaces, and a line feed after each row.
pub(super) fn write_rows(
    f: &mut fmt::Formatter,
    side: usize,
    cells: impl Iterator<Item = u32>,
) -> fmt::Result {
    for (index, cell) in cells.enumerate() {
        let end = if (index + 1) % side == 0 { '\n' } else { ' ' };
        write!(f, "{cell}{end}")?;
    }
    Ok(())
}

/// Every cell's row and column, row by row.
pub(super) fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)))
}

/// Every cell, in an order that starts with all the cells of each smaller square. Fuzz bytes
/// follow it, so that a change of N adds or drops a border and moves nothing else.
pub(super) fn cells_by_growth(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(|last| {
        let right_edge = (0..last).map(move |row| (row, last));
        right_edge.chain((0..=last).map(move |column| (last, column)))
    })
}

/// The side that a fuzz byte stands for. Most bytes give a small board, which runs fastest.
pub(super) fn side_from_byte(byte: u8) -> usize {
    match usize::from(byte) {
        any @ ..80 => 1 + any % MAX_SIDE,
        small => 3 + small % 4,
    }
}

/// The rows and columns that a smaller board keeps.
pub(super) struct Crop {
    pub(super) rows: Vec<usize>,
    pub(super) columns: Vec<usize>,
}

impl Crop {
    /// Windows in the corners and the middle, smallest first; then every way to drop one row
    /// and one column.
    pub(super) fn all(side: usize) -> impl Iterator<Item = Self> {
        let windows = (2..side.saturating_sub(1)).flat_map(move |kept| {
            let starts = [0, side - kept, (side - kept) / 2];
            cells(3).map(move |(top, left)| Self {
                rows: (starts[top]..).take(kept).collect(),
                columns: (starts[left]..).take(kept).collect(),
            })
        });
        let without = move |dropped: usize| (0..side).filter(|&line| line != dropped).collect();
        let drops = cells(if side > 1 { side } else { 0 })
            .map(move |(row, column)| Self { rows: without(row), columns: without(column) });
        windows.chain(drops)
    }

    pub(super) fn apply<T: Copy>(&self, side: usize, cells: &[T]) -> Vec<T> {
        let row_cells = |&row: &usize| self.columns.iter().map(move |c| cells[row * side + c]);
        self.rows.iter().flat_map(row_cells).collect()
    }
}

/// A grid of another side, with the same top left corner and `blank` in any new cells.
pub(super) fn resized<T: Copy>(side: usize, grid: &[T], new_side: usize, blank: T) -> Vec<T> {
    let cell =
        |(row, column)| if row < side && column < side { grid[row * side + column] } else { blank };
    cells(new_side).map(cell).collect()
}

/// Splits `items` into halves, then quarters, and so on down to single items.
pub(super) fn ever_smaller_groups(items: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let halve = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    std::iter::successors(Some(items.len().max(1)), halve)
        .flat_map(move |length| items.chunks(length).map(<[_]>::to_vec).collect::<Vec<_>>())
}
