//! Checks that a board slide is the line routine on each line, by giving the engines a spy in
//! place of the routine.

use twinboard_core::spec::extras::{Proof, hash_of, watched};

use crate::game2048::board::Board;
use crate::game2048::engines::{array, stack};
use crate::game2048::lines::line_cells;
use crate::game2048::{Array, Engine, Stack};
use crate::grid::direction::Direction;
use crate::grid::layout::MAX_SIDE;

pub(crate) fn proof() -> Proof {
    Proof {
        title: "a board slide is that routine on each line",
        covers: format!(
            "array and stack, every N from 1 to {MAX_SIDE}, every direction, every cell in and out: full, gappy and empty lines in, and results of every length out"
        ),
        assumes: "the code that gathers and puts back a line never looks at a tile's value",
        parts: MAX_SIDE as u64,
        check_part: Box::new(|part| {
            let side = part as usize + 1;
            let shapes =
                FILLINGS.into_iter().flat_map(|fill| (0..=side).map(move |kept| (fill, kept)));
            let checks = shapes.flat_map(|shape| {
                Direction::ALL.map(|way| {
                    let case = format!("a board of N={side}, pushed {way}");
                    watched("array or stack", &case, 0, || check(side, way, shape))
                })
            });
            checks.sum()
        }),
    }
}

/// Which rows and columns have a tile.
type Filling = fn(usize, usize) -> bool;

const FILLINGS: [Filling; 5] = [
    |_, _| true,
    |_, _| false,
    |row, column| (row + column) % 2 == 0,
    |row, column| row % 2 == 1 && column % 3 > 0,
    |row, column| row == column,
];

/// The spy returns `kept` tiles for each line, and the rest of the line must come out empty.
fn check(
    side: usize,
    direction: Direction,
    (filling, kept): (Filling, usize),
) -> Result<u64, String> {
    let label =
        |(row, column)| if filling(row, column) { (row * side + column + 1) as u32 } else { 0 };
    let labelled = Board::from_fn(side, label);
    // Each result depends on the whole line that the spy was given, and on its own place.
    let spy = |line: &[u32]| -> Vec<u32> {
        (0..kept).map(|place| hash_of((line, place)) as u32 | 1).collect()
    };
    let mut expected = Board::empty(side);
    for line in 0..side {
        let cells = || line_cells(side, line, direction);
        for (cell, tile) in cells().zip(spy(&cells().map(label).collect::<Vec<_>>())) {
            expected[cell] = tile;
        }
    }
    let as_array = |line: &[u32], out: &mut [u32]| {
        // The routine may rely on `out` being empty.
        out.iter_mut().zip(spy(line)).for_each(|(slot, tile)| *slot ^= tile);
    };
    // `slide` must be nothing but this wiring around the real routine, here on tiles that merge.
    let real = labelled.map_tiles(|label| 2 << (label / 3 % 2));
    let results = [
        ("array", array::slide_lines(&labelled, direction, as_array) == expected),
        ("stack", stack::slide_lines(&labelled, direction, spy) == expected),
        (
            "array",
            Array.slide(&real, direction)
                == array::slide_lines(&real, direction, array::slide_line),
        ),
        (
            "stack",
            Stack.slide(&real, direction)
                == stack::slide_lines(&real, direction, stack::slide_line),
        ),
    ];
    match results.iter().find(|(_, holds)| !holds) {
        Some((name, _)) => Err(format!(
            "{name} mixes up the cells at N={side}, pushing {direction}, when a line keeps {kept}"
        )),
        None => Ok(2),
    }
}
