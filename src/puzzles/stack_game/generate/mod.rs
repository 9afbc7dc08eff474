//! Games aimed at the rules of the stack game.

mod boundary;
mod ending;
mod features;
mod mixes;
#[cfg(test)]
mod tests;

use fastrand::Rng;

pub(super) use boundary::boundary_cases;
pub(super) use ending::{ending_on, ending_turn, restart_after, with_answer};
pub(super) use mixes::{swarm, uniform};

use super::game::{Game, Rules};
use super::text::{piece_counts, sides};
use crate::puzzle::{Range, Shape};
use crate::puzzles::{pick, pick_size};
use features::Feature;

/// N and K.
pub(super) type Dimensions = (usize, usize);

pub(super) fn check_shape(shape: Shape) -> Result<(), String> {
    let limits = [
        ("size", shape.side, sides(Range::Statement)),
        ("pieces", shape.pieces, piece_counts(Range::Statement)),
    ];
    limits.into_iter().try_for_each(|(flag, value, allowed)| match value {
        Some(value) if !allowed.contains(&value) => Err(format!(
            "found --{flag} {value}, expected {} to {}",
            allowed.start(),
            allowed.end()
        )),
        _ => Ok(()),
    })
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
pub(super) fn aimed(rules: Rules, rng: &mut Rng, range: Range, shape: Shape) -> Game {
    let size = dimensions(rng, range, shape);
    let found = match rng.u8(..100) {
        _ if size.0 < 2 || size.1 < 4 => None,
        0..25 => None,
        25..60 => features::first_with(rules, rng, size, Feature::Ends, 30),
        60..80 => {
            let feature = pick(rng, &Feature::RARE);
            features::first_with(rules, rng, size, feature, 80)
        }
        80..83 => features::quiet_ending(rules, rng, size, 120),
        83..96 => {
            let turn = rng.u32(1..=10).pow(2) + rng.u32(..20);
            ending_on(rules, rng, size, turn, 60)
        }
        late => {
            let turn = if late == 96 {
                rng.u32(100..1000)
            } else {
                pick(rng, &[999, 1000, 1000, 1001, 1001, 1002])
            };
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
