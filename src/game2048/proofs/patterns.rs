//! Holds each packed back end to `array` on real lines. This reaches what the solver does not see:
//! packing, transposing and the compress slide. `stack` comes along on the shorter lines, so that its
//! routine is also seen as its `slide` calls it.

use twinboard_core::spec::extras::{Proof, compare, watched};

use crate::game2048::board::Board;
use crate::game2048::lines::line_cells;
use crate::game2048::{Array, Engine, Packed, Rules, Stack};
use crate::grid::direction::Direction;

/// Up to this length every mix of gaps and equalities is tried.
const LONGEST_MIXED: usize = 13;
const LONGEST_ON_STACK: usize = 9;
const BOARDS_PER_PART: usize = 512;

#[derive(Clone, Copy)]
enum Cell {
    Empty,
    /// Equal to the tile before it.
    Same,
    /// Twice the tile before it, which tempts a second merge; 2 after 2^20.
    Next,
}

pub(crate) fn proof(longest: usize) -> Proof {
    use Cell::{Empty, Next, Same};
    let mut parts: Vec<(usize, &[Cell], usize)> = Vec::new();
    for side in 1..=longest {
        let alphabets: &[&[Cell]] = match side {
            ..=LONGEST_MIXED => &[&[Empty, Same, Next]],
            _ => &[&[Empty, Same], &[Empty, Next], &[Same, Next]],
        };
        for &alphabet in alphabets {
            let firsts = (0..alphabet.len().pow(side as u32)).step_by(side * BOARDS_PER_PART);
            parts.extend(firsts.map(|first| (side, alphabet, first)));
        }
    }
    let names: Vec<&str> = Packed::available().map(Packed::name).collect();
    let longer = match longest {
        ..=LONGEST_MIXED => String::new(),
        _ => format!("; up to {longest} cells, every line of any two of those three"),
    };
    Proof {
        title: "packed slides as array does",
        covers: format!(
            "{}, in every direction: every line of up to {} gaps, equal and unequal neighbours{longer}",
            names.join(", "),
            longest.min(LONGEST_MIXED)
        ),
        assumes: "a line's result depends only on its gaps and equalities, not on its values or the other lines",
        parts: parts.len() as u64,
        check_part: Box::new(move |part| {
            let (side, alphabet, first) = parts[part as usize];
            let end = alphabet.len().pow(side as u32).min(first + side * BOARDS_PER_PART);
            for first in (first..end).step_by(side) {
                Direction::ALL
                    .into_iter()
                    .try_for_each(|direction| check(side, alphabet, first, direction))?;
            }
            Ok(((end - first) * Direction::ALL.len()) as u64)
        }),
    }
}

/// Checks the `side` lines numbered from `first`, all on one board.
fn check(side: usize, alphabet: &[Cell], first: usize, direction: Direction) -> Result<(), String> {
    let mut board = Board::empty(side);
    for line in 0..side {
        let (mut digits, mut tile) = (first + line, 1 << line);
        for cell in line_cells(side, line, direction) {
            match alphabet[digits % alphabet.len()] {
                Cell::Empty => {}
                Cell::Same => board[cell] = tile,
                Cell::Next => {
                    tile = if tile < 1 << 20 { tile * 2 } else { 2 };
                    board[cell] = tile;
                }
            }
            digits /= alphabet.len();
        }
    }
    let slide =
        |name, engine: &dyn Engine| watched(name, &board, 0, || engine.slide(&board, direction));
    let expected = slide("array", &Array);
    let is_packed_right = Packed::available().all(|it| slide(it.name(), &it) == expected);
    if is_packed_right && (side > LONGEST_ON_STACK || slide("stack", &Stack) == expected) {
        return Ok(());
    }
    // The lockstep takes a vote.
    let found = compare(Rules::EASY, &board, None).err().map(|found| found.to_string());
    Err(found
        .unwrap_or_else(|| format!("{board}an engine differs from array, pushing {direction}")))
}
