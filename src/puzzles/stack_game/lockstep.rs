//! Plays a game on several engines at once, and compares them after every piece's move.

use super::faults::{Faulty, Model};
use super::game::{Engine, Game, Piece, Rules, label, stacks};
use super::{Index, Packed, Sublist, laws};
use crate::puzzle::{Answer, Disagreement, Side};

/// An engine's name, and how to start it on a game.
#[derive(Clone, Copy)]
pub(crate) struct Entrant<'a> {
    pub(crate) name: &'a str,
    pub(crate) start: &'a Start<'a>,
}

pub(crate) type Start<'a> = dyn Fn(&Game) -> Box<dyn Engine + '_> + 'a;

/// Whether the comparison goes on once a game has begun to repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// For engines whose state is all they have: `prove` checks that of ours.
    Skip,
    Compare,
}

/// All our engines, or the reference and a fault.
pub(super) fn compare_built_in(
    game: &Game,
    rules: Rules,
    fault: Option<Model>,
) -> Result<(), Disagreement> {
    let sublist = Entrant { name: "sublist", start: &|game| Box::new(Sublist::new(game, rules)) };
    let index = Entrant { name: "index", start: &|game| Box::new(Index::new(game, rules)) };
    let packed = Entrant { name: "packed", start: &|game| Box::new(Packed::new(game, rules)) };
    let Some(model) = fault else {
        return compare(game, sublist, &[index, packed], Repeats::Skip);
    };
    let faulty =
        Entrant { name: "faulty engine", start: &|game| Box::new(Faulty::new(game, rules, model)) };
    compare(game, sublist, &[faulty], Repeats::Skip)
}

/// Compares every state, then the answers, and checks the laws.
pub(crate) fn compare(
    game: &Game,
    reference: Entrant,
    others: &[Entrant],
    repeats: Repeats,
) -> Result<(), Disagreement> {
    let answer = |entrant: &Entrant, game: &Game| Answer::from((entrant.start)(game).answer());
    let repeated = compare_moves(game, reference, others, repeats).map_err(|found| {
        let expected = answer(&reference, game);
        let culprit = others.iter().find(|other| other.name == found.sides[1].name);
        found.with_answers(expected, culprit.map_or(expected, |other| answer(other, game)))
    })?;
    // A plain engine would only play the same cycle up to turn 1000. The last one is the fast
    // engine or a fault, and may have a cycle check of its own to get wrong.
    let (expected, asked) = match others {
        [.., last] if repeated => (-1, std::slice::from_ref(last)),
        _ => (answer(&reference, game), others),
    };
    for other in asked {
        Disagreement::unless_equal(
            "the answer",
            (reference.name, expected),
            (other.name, answer(other, game)),
        )?;
    }
    let mirrored = if repeated { &asked[0] } else { &reference };
    laws::mirroring(game, expected, |game| answer(mirrored, game))
        .map_err(|broken| broken.with_answers(expected, expected))
}

/// Returns whether it stopped because the game repeats.
fn compare_moves(
    game: &Game,
    reference: Entrant,
    others: &[Entrant],
    repeats: Repeats,
) -> Result<bool, Disagreement> {
    let mut leader = (reference.start)(game);
    let mut followers: Vec<_> =
        others.iter().map(|other| (other.name, (other.start)(game))).collect();
    let mut before = game.pieces.clone();
    let mut saved = before.clone();
    for turn in 1..=1000_u32 {
        for piece in 0..game.pieces.len() {
            let step = || format!("turn {turn}, piece {}", piece + 1);
            let expected = Outcome::of_step(leader.as_mut(), piece);
            for (name, follower) in &mut followers {
                let actual = Outcome::of_step(follower.as_mut(), piece);
                if actual != expected {
                    return Err(Disagreement::at(
                        step(),
                        expected.side(reference.name),
                        actual.side(name),
                    ));
                }
            }
            if let Some(law) = laws::broken_by_move(game, &before, piece, &expected.state) {
                let before = Outcome { state: before, ended: false };
                let step = format!("law: {law} ({})", step());
                return Err(Disagreement::at(step, before.side("before"), expected.side("after")));
            }
            if expected.ended {
                return Ok(false);
            }
            before = expected.state;
        }
        if repeats == Repeats::Skip && before == saved {
            return Ok(true);
        }
        if turn.is_power_of_two() {
            saved.clone_from(&before);
        }
    }
    Ok(false)
}

/// What an engine says after a move.
#[derive(PartialEq, Eq)]
pub(super) struct Outcome {
    /// In the order of the pieces' numbers.
    pub(super) state: Vec<Piece>,
    pub(super) ended: bool,
}

impl Outcome {
    pub(super) fn of_step(engine: &mut dyn Engine, piece: usize) -> Self {
        let ended = engine.step(piece);
        let mut state = engine.state();
        state.sort_by_key(|piece| piece.number);
        Self { state, ended }
    }

    pub(super) fn side(&self, name: &str) -> Side {
        let line = |stack: Vec<Piece>| {
            let describe = |(level, piece): (usize, &Piece)| match piece.level {
                own if own == level => label(piece),
                own => format!("{} (at level {own})", label(piece)),
            };
            let labels: Vec<String> = stack.iter().enumerate().map(describe).collect();
            let (row, column) = (stack[0].row.wrapping_add(1), stack[0].column.wrapping_add(1));
            format!("row {row}, column {column}: {}\n", labels.join(" "))
        };
        let lines: String = stacks(&self.state).into_iter().map(line).collect();
        Side::new(name, lines + if self.ended { "the game ends" } else { "" })
    }
}

#[cfg(test)]
mod tests;
