//! Games aimed at the rules of the stack game.

mod aim;
#[cfg(feature = "cli")]
mod boundary;
pub(crate) mod bytes;
mod ending;
mod fit;
mod mixes;
mod mutate;
mod shrink;
#[cfg(test)]
mod tests;

use fastrand::Rng;

#[cfg(feature = "cli")]
pub(crate) use boundary::boundary_cases;
#[cfg(any(test, feature = "cli"))]
pub(crate) use ending::with_answer;
pub(crate) use ending::{ending_move, ending_on, ending_turn, restart_after};

use super::game::{Game, Rules};
use super::text::{piece_counts, sides};
use crate::harness::{Generate, Range, Shape};
use crate::puzzles::{pick, pick_size};
use mixes::swarm;
#[cfg(feature = "cli")]
pub(crate) use {
    ending::restart_after_goes,
    mixes::{edit, gathering},
};

/// N and K.
pub(crate) type Dimensions = (usize, usize);

impl Generate for Rules {
    fn generate(self, rng: &mut Rng, range: Range, shape: Shape) -> Game {
        aimed(self, rng, range, shape)
    }

    fn mutate(self, rng: &mut Rng, game: &Game) -> Game {
        mutate::mutate(self, rng, game)
    }

    fn generate_uniform(rng: &mut Rng) -> Game {
        mixes::uniform(rng)
    }
}

fn dimensions(rng: &mut Rng, range: Range, shape: Shape) -> Dimensions {
    // Most games of the harness range are drawn from the statement's, where games can end.
    let range = if rng.u8(..3) == 0 { range } else { Range::Statement };
    let (sides, counts) = (sides(range), piece_counts(range));
    let side = shape.side.unwrap_or_else(|| pick_size(rng, *sides.start(), *sides.end()));
    let pieces = shape.pieces.unwrap_or_else(|| {
        let any = rng.usize(counts.clone());
        pick(rng, &[4, *counts.end(), any, any, any])
    });
    (side, pieces.min(side * side))
}

/// Each search here has a small budget, so that a case costs less than starting a process. One
/// that runs out yields a plain mix.
fn aimed(rules: Rules, rng: &mut Rng, range: Range, shape: Shape) -> Game {
    let size = dimensions(rng, range, shape);
    // Out of a thousand: where the plain mixes, the games that end, those aimed at some facts,
    // the quiet ones, the earliest and the middling ones stop. The rest end near the limit. The
    // lockstep sees every move, so the harness range needs few of the costly recipes.
    let shares: [u32; 6] = match range {
        Range::Statement => [50, 250, 690, 720, 780, 960],
        Range::Harness => [300, 825, 875, 880, 885, 992],
    };
    let drawn = rng.u32(..1000);
    let found = match shares.partition_point(|&end| end <= drawn) {
        _ if size.0 < 2 || size.1 < 4 => None,
        0 => None,
        1 => (0..30).map(|_| swarm(rng, size)).find(|game| ending_turn(rules, game, 200).is_some()),
        2 => {
            let wanted = aim::any_facts(rng, size.1);
            let side = shape.side.unwrap_or(pick(rng, &[size.0, 12]));
            aim::with_facts(rules, rng, (side, size.1), wanted, 70)
        }
        3 => aim::quiet_ending(rules, rng, (shape.side.unwrap_or(size.0.max(10)), size.1), 120),
        4 => (0..10).find_map(|_| mixes::gathering(rng, size)),
        5 => {
            let turn = rng.u32(1..=10).pow(2) + rng.u32(..20);
            ending_on(rules, rng, size, turn, 60)
        }
        _ => {
            let any = rng.u32(100..1000);
            let turn = pick(rng, &[any, any, 999, 1000, 1000, 1000, 1001, 1001, 1002]);
            // Long games are far commoner on large boards with many pieces.
            let roomy = (
                shape.side.unwrap_or(rng.usize(7..=12)),
                shape.pieces.unwrap_or(rng.usize(7..=10)),
            );
            ending_on(rules, rng, roomy, turn, 150)
        }
    };
    found.unwrap_or_else(|| swarm(rng, size))
}
