//! Checks every local situation of one move.
//!
//! Until the game ends a stack has at most three pieces, and a move concerns only the mover's
//! cell and the cells ahead and behind. In each situation the engines must reach the same state,
//! and each must then equal a fresh engine started from that state, so that it hides nothing.
//! Whole games follow by induction. The turn loop has proofs of its own.

use std::fmt;

use twinboard_core::spec::extras::{Bound, FAULTY, Proof, compare, watched};

use super::faults::mistake::{Learner, Mistake};
use super::game::{Colour, Engine, Game, MAX_PIECES, Piece, Rules};
use super::properties::loops;
use super::{Index, Packed, Position, Sublist};
use crate::grid::direction::Direction;
use crate::grid::layout;
use crate::grid::layout::MAX_SIDE;
use crate::grid::symmetry::opposite;

/// What is chosen freely in a situation.
#[derive(Clone, Copy)]
struct Freedom {
    /// The heights of the mover's stack, and of those ahead and behind.
    own: &'static [usize],
    beside: &'static [usize],
    /// How many numbers the mover takes in turn, if there are so many pieces; the others follow it cyclically.
    numberings: usize,
    /// Whether the other pieces of the mover's stack take every direction.
    turn_stackmates: bool,
}

pub(crate) fn proofs(rules: Rules, fault: Option<Mistake>, bound: Bound) -> Vec<Proof> {
    let full = bound == Bound::Full;
    let every_stack = Freedom {
        own: &[1, 2, 3],
        beside: &[0, 1, 2, 3],
        numberings: if full { MAX_PIECES } else { 1 },
        turn_stackmates: full,
    };
    let every_cell = Freedom { own: &[2], beside: &[0, 2], numberings: 1, turn_stackmates: false };
    let longest = if full { MAX_SIDE } else { 6 };
    let numbers = if full {
        ", each of the pieces' numbers for the mover, and each direction for the rest of its stack"
    } else {
        ""
    };
    let mut proofs = vec![
        on_every_cell(
            (rules, fault),
            (3, every_stack),
            "the engines agree on every local situation of a move",
            format!(
                "each cell up to N=3: every direction, every colour or edge ahead and behind, every colour underfoot, heights up to 3 on all three cells, every level of the mover{numbers}"
            ),
            "other cells, and the numbers and directions of pieces that stay put, do not affect a move",
        ),
        on_every_cell(
            (rules, fault),
            (longest, every_cell),
            "they agree wherever on the board the move happens",
            format!(
                "each cell of each N up to {longest}: every direction and colouring, with a stack of 2 beside stacks of 0 and 2"
            ),
            "the place of a move and the heights in it are handled independently",
        ),
    ];
    if fault.is_none() {
        proofs.extend([
            smallest_games(rules, bound),
            loops::small_limits(rules, bound),
            loops::real_limit(rules),
            loops::cycle_table(bound),
        ]);
    }
    proofs
}

fn smallest_games(rules: Rules, bound: Bound) -> Proof {
    let (colours, words) = match bound {
        Bound::Quick => (&Colour::ALL[..2], "white and red"),
        Bound::Full => (&Colour::ALL[..], "any colour"),
    };
    let digit = |number: usize, base: usize, place: usize| number / base.pow(place as u32) % base;
    Proof {
        title: "whole games agree on the smallest board",
        covers: format!(
            "N=2 with cells of {words}, and four pieces in reading order facing every way: every move, and the answers"
        ),
        assumes: "nothing; it says nothing of long games or the turn limit",
        parts: colours.len().pow(4) as u64,
        check_part: Box::new(move |part| {
            let colour = |cell| colours[digit(part as usize, colours.len(), cell)];
            let play = |ways: usize| {
                let piece = |(number, cell)| {
                    Piece::alone(number, cell, Direction::ALL[digit(ways, 4, number)])
                };
                let pieces = layout::cells(2).enumerate().map(piece).collect();
                let game = Game { side: 2, colours: (0..4).map(colour).collect(), pieces };
                compare(rules, &game, None).map_err(|found| found.to_string())?;
                // The lockstep does not ask the references to play out a game that repeats.
                let sublist = watched("sublist", &game, 0, || Sublist::new(&game, rules).answer());
                match [sublist, watched("index", &game, 0, || Index::new(&game, rules).answer())] {
                    [sublist, index] if sublist == index => Ok(1),
                    [sublist, index] => Err(format!("{game}sublist: {sublist}\nindex: {index}")),
                }
            };
            (0..4_usize.pow(4)).map(play).sum()
        }),
    }
}

fn on_every_cell(
    (rules, fault): (Rules, Option<Mistake>),
    (longest, choices): (usize, Freedom),
    title: &'static str,
    covers: String,
    assumes: &'static str,
) -> Proof {
    let places: Vec<(usize, (usize, usize))> =
        (1..=longest).flat_map(|side| layout::cells(side).map(move |cell| (side, cell))).collect();
    Proof {
        title,
        covers,
        assumes,
        parts: (places.len() * 4) as u64,
        check_part: Box::new(move |part| {
            let (side, cell) = places[part as usize / 4];
            let situations = situations(side, cell, Direction::ALL[part as usize % 4], choices);
            situations.map(|(game, mover)| check(&game, mover, rules, fault).map(|()| 1)).sum()
        }),
    }
}

/// Each situation as a game that starts stacked, with the mover's number.
fn situations(
    side: usize,
    here: (usize, usize),
    direction: Direction,
    choices: Freedom,
) -> impl Iterator<Item = (Game, usize)> {
    let neighbour = |direction| {
        let (down, right) = [(0, 1), (0, -1), (-1, 0), (1, 0)][direction as usize];
        let cell = (here.0.wrapping_add_signed(down), here.1.wrapping_add_signed(right));
        (cell.0 < side && cell.1 < side).then_some(cell)
    };
    let neighbours: Vec<(usize, usize)> =
        [direction, opposite(direction)].into_iter().filter_map(neighbour).collect();
    let bystander = layout::cells(side).find(|cell| *cell != here && !neighbours.contains(cell));
    let stances =
        choices.own.iter().flat_map(|&height| (0..height).map(move |level| (height, level)));
    stances.flat_map(move |(height, mover_level)| {
        let neighbours = neighbours.clone();
        let mate_directions: usize = if choices.turn_stackmates { 4 } else { 1 };
        let total = 3
            * (3 * choices.beside.len()).pow(neighbours.len() as u32)
            * mate_directions.pow(height as u32 - 1)
            * choices.numberings;
        (0..total).filter_map(move |mut digits| {
            let mut choose = |options: usize| {
                let choice = digits % options;
                digits /= options;
                choice
            };
            let mut game =
                Game { side, colours: vec![Colour::White; side * side], pieces: Vec::new() };
            let mut pieces = Vec::new();
            game.colours[here.0 * side + here.1] = Colour::ALL[choose(3)];
            for level in 0..height {
                let facing = if level == mover_level {
                    direction
                } else {
                    Direction::ALL[choose(mate_directions)]
                };
                pieces.push(Piece { level, ..Piece::alone(0, here, facing) });
            }
            for &cell in &neighbours {
                game.colours[cell.0 * side + cell.1] = Colour::ALL[choose(3)];
                let levels = 0..choices.beside[choose(choices.beside.len())];
                pieces.extend(
                    levels.map(|level| Piece {
                        level,
                        ..Piece::alone(0, cell, Direction::ALL[level])
                    }),
                );
            }
            pieces.extend(bystander.map(|cell| Piece::alone(0, cell, direction)));
            let shift = Some(choose(choices.numberings)).filter(|&shift| shift < pieces.len())?;
            pieces.rotate_right(shift);
            let mover = (mover_level + shift) % pieces.len();
            Some((game.with_pieces(pieces), mover))
        })
    })
}

/// A game that starts stacked, which has no variant as an input.
struct Stacked<'a>(&'a Game);

impl fmt::Display for Stacked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let before = Position::new(self.0.pieces.clone(), false);
        let board = self.0.with_pieces([]).to_string();
        let colours = board.split_once('\n').map_or("", |parts| parts.1);
        write!(f, "colours:\n{colours}stacks, bottom first:\n{before}")
    }
}

fn check(game: &Game, mover: usize, rules: Rules, fault: Option<Mistake>) -> Result<(), String> {
    let witness = |problem: String| format!("{}{problem}", Stacked(game));
    let (mut sublist, mut index, mut packed) =
        (Sublist::new(game, rules), Index::new(game, rules), Packed::new(game, rules));
    let after_step = |name: &str, engine: &mut dyn Engine| {
        let has_ended = watched(name, &Stacked(game), 0, || engine.step(mover));
        Position::new(engine.state(), has_ended)
    };
    let expected = after_step("sublist", &mut sublist);
    let require = |name: &str, engine: &mut dyn Engine| match after_step(name, engine) {
        actual if actual == expected => Ok(()),
        actual => Err(witness(format!(
            "after piece {} moves, sublist has:\n{}\n{name} has:\n{actual}",
            mover + 1,
            expected.to_string().trim_end()
        ))),
    };
    if let Some(model) = fault {
        return require(FAULTY, &mut Learner::new(game, rules, &[model]));
    }
    require("index", &mut index)?;
    require("packed", &mut packed)?;
    let next = game.with_pieces(expected.pieces());
    let restarted = sublist == Sublist::new(&next, rules)
        && index == Index::new(&next, rules)
        && packed == Packed::new(&next, rules);
    restarted.then_some(()).ok_or_else(|| {
        witness(format!(
            "after piece {} moves, an engine holds more than its state shows",
            mover + 1
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_situation_is_counted_twice() {
        let choices = Freedom {
            own: &[1, 2, 3],
            beside: &[0, 1],
            numberings: MAX_PIECES,
            turn_stackmates: true,
        };
        let all: Vec<_> = [(0, 0), (1, 1)]
            .into_iter()
            .flat_map(|cell| situations(3, cell, Direction::Left, choices))
            .collect();
        assert_eq!(all.iter().collect::<std::collections::HashSet<_>>().len(), all.len());
    }
}
