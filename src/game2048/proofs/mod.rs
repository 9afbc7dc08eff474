//! Exhaustive checks of the 2048 engines. `docs/evidence.md` has the whole argument.

mod ladders;
mod lanes;
mod patterns;
mod symbolic;
mod wiring;

use twinboard_core::spec::extras::{Bound, Proof, compare, watched};

use super::board::{Board, Rules, Tile};
use super::engines::{array, stack};
use super::faults::mistake::Mistake;
use crate::grid::layout::MAX_SIDE;

pub(crate) fn proofs(rules: Rules, fault: Option<Mistake>, bound: Bound) -> Vec<Proof> {
    let longest = match bound {
        Bound::Quick => 11,
        Bound::Full => MAX_SIDE,
    };
    // A fault in a slide takes the second routine's place; the other checks would find nothing
    // that the last one does not.
    match fault {
        None => vec![
            lanes::operations(),
            lanes::slide(if bound == Bound::Quick { 6 } else { longest }),
            patterns::proof(longest),
            every_line(None, longest),
            wiring::proof(),
            ladders::proof(),
            small_boards(rules, None, bound),
        ],
        Some(fault) if fault.is_in_every_line() => vec![every_line(Some(fault), longest)],
        Some(_) => vec![small_boards(rules, fault, Bound::Full)],
    }
}

fn second_routine<T: Tile>(fault: Option<Mistake>, line: &[T], out: &mut [T]) {
    match fault {
        Some(fault) => fault.slide_line(line, out),
        None => {
            let tiles = stack::slide_line(line);
            out[..tiles.len()].copy_from_slice(&tiles);
        }
    }
}

fn every_line(fault: Option<Mistake>, longest: usize) -> Proof {
    // A line is numbered by its gaps, with a one above them to mark its length.
    const LINES_PER_PART: u64 = 256;
    let check_part = move |part: u64| {
        let numbers = (part * LINES_PER_PART).max(2)..(part + 1) * LINES_PER_PART;
        let paths = |number: u64| {
            let length = number.ilog2() as usize;
            let filled = (number ^ 1 << length) as u32;
            let explore = || {
                symbolic::explore(
                    length,
                    filled,
                    |l, o| array::slide_line(l, o),
                    |l, o| second_routine(fault, l, o),
                )
            };
            let gaps = format!("a line with the gaps {filled:0length$b}, read from the right");
            watched("array or stack", &gaps, 0, explore).map_err(|line| match line {
                Some(line) => witness(fault, &line),
                None => format!("they differ on {gaps}"),
            })
        };
        numbers.map(paths).sum()
    };
    Proof {
        title: "the two line routines agree",
        covers: format!(
            "every line of 1 to {longest} cells, whatever its values: each pattern of gaps, and each outcome of each comparison"
        ),
        assumes: "the routines can only test, compare and double a tile, which their generic type enforces",
        parts: (2 << longest) / LINES_PER_PART,
        check_part: Box::new(check_part),
    }
}

fn witness(fault: Option<Mistake>, line: &[u32]) -> String {
    let (mut expected, mut actual) = (vec![0; line.len()], vec![0; line.len()]);
    array::slide_line(line, &mut expected);
    second_routine(fault, line, &mut actual);
    let second = if fault.is_some() { "the faulty engine" } else { "stack" };
    format!("the line {line:?}, pushed left\narray gives {expected:?}\n{second} gives {actual:?}")
}

/// Whole searches, which the other checks leave out.
fn small_boards(rules: Rules, fault: Option<Mistake>, bound: Bound) -> Proof {
    const TILES: [u32; 3] = [0, 2, 4];
    let sides: &[usize] = if bound == Bound::Quick { &[1, 2] } else { &[1, 2, 3] };
    let boards_of = |side: usize| TILES.len().pow((side * side) as u32);
    let boards: Vec<(usize, usize)> = sides
        .iter()
        .flat_map(|&side| (0..boards_of(side)).map(move |number| (side, number)))
        .collect();
    Proof {
        title: "whole searches agree on small boards",
        covers: format!(
            "every board of 0, 2 and 4 up to N={}: every move sequence on every engine, and the answers, pruned against full",
            sides.len()
        ),
        assumes: "nothing; it says nothing of searches on other boards",
        parts: boards.len() as u64,
        check_part: Box::new(move |part| {
            let (side, mut digits) = boards[part as usize];
            let board = Board::from_fn(side, |_| {
                let tile = TILES[digits % TILES.len()];
                digits /= TILES.len();
                tile
            });
            compare(rules, &board, fault).map(|_| 1).map_err(|found| found.to_string())
        }),
    }
}
