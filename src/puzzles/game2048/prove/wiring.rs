//! Checks that a board slide is the line routine on each line, by giving the engines a spy in
//! place of the routine.

use crate::puzzle::Proof;
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::Board;
use crate::puzzles::game2048::lines::line_cells;
use crate::puzzles::game2048::{array, stack};
use crate::puzzles::layout::MAX_SIDE;

pub(super) fn proof() -> Proof {
    Proof {
        title: "a board slide is that routine on each line",
        covers: format!(
            "array and stack, every N from 1 to {MAX_SIDE}, every direction, every cell in and out"
        ),
        assumes: "the code that gathers and puts back a line never looks at a tile's value",
        parts: MAX_SIDE as u64,
        check_part: Box::new(|part| {
            Direction::ALL.into_iter().map(|way| check(part as usize + 1, way)).sum()
        }),
    }
}

fn check(side: usize, direction: Direction) -> Result<u64, String> {
    let labelled = Board::from_fn(side, |(row, column)| (row * side + column + 1) as u32);
    // Each result names the cell that the spy was given at that place, and the place.
    let spy = |line: &[u32]| -> Vec<u32> {
        let whole = (0..side).any(|index| {
            line_cells(side, index, direction).map(|cell| labelled[cell]).eq(line.iter().copied())
        });
        (0..).zip(line).map(|(place, label)| if whole { label * 100 + place } else { 0 }).collect()
    };
    let mut expected = Board::empty(side);
    for line in 0..side {
        for (place, cell) in (0..).zip(line_cells(side, line, direction)) {
            expected[cell] = labelled[cell] * 100 + place;
        }
    }
    let results = [
        (
            "array",
            array::slide_lines(&labelled, direction, |line, out| out.copy_from_slice(&spy(line))),
        ),
        ("stack", stack::slide_lines(&labelled, direction, spy)),
    ];
    match results.iter().find(|(_, result)| *result != expected) {
        Some((name, _)) => {
            Err(format!("{name} mixes up the cells at N={side}, pushing {direction}"))
        }
        None => Ok(results.len() as u64),
    }
}
