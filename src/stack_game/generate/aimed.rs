//! Chooses a recipe for each game.

use twinboard_core::spec::Range;
use twinboard_core::spec::extras::{Rng, Wanted, pick};

use super::ending::{ending_on, ending_turn};
use super::mixes::{dimensions, swarm};
use super::{aim, mixes};
use crate::stack_game::game::{Game, Rules};

/// Each search here has a small budget, so that a case costs less than starting a process. One
/// that runs out yields a plain mix.
pub(crate) fn game(rules: Rules, rng: &mut Rng, wanted: Wanted) -> Game {
    let size = dimensions(rng, wanted);
    // Out of a thousand: where the plain mixes, the games that end, those aimed at some features,
    // the quiet ones, the earliest and the middling ones stop. The rest end near the limit. The
    // lockstep sees every move, so the harness range needs few of the costly recipes.
    let shares: [u32; 6] = match wanted.range {
        Range::Statement => [50, 250, 690, 720, 780, 960],
        Range::Harness => [300, 825, 875, 880, 885, 992],
    };
    let drawn = rng.u32(..1000);
    let found = match shares.partition_point(|&end| end <= drawn) {
        _ if size.0 < 2 || size.1 < 4 => None,
        0 => None,
        1 => (0..30).map(|_| swarm(rng, size)).find(|game| ending_turn(rules, game, 200).is_some()),
        2 => {
            let features = aim::any_facts(rng, size.1);
            let side = wanted.side.unwrap_or(pick(rng, &[size.0, 12]));
            aim::with_facts(rules, rng, (side, size.1), features, 70)
        }
        3 => aim::quiet_ending(rules, rng, (wanted.side.unwrap_or(size.0.max(10)), size.1), 120),
        4 => (0..10).find_map(|_| mixes::gathering(rng, size)),
        5 => {
            let turn = rng.u32(1..=10).pow(2) + rng.u32(..20);
            ending_on(rules, rng, size, turn, 60)
        }
        _ => {
            let any = rng.u32(100..1000);
            let turn = pick(rng, &[any, any, 999, 1000, 1000, 1000, 1001, 1001, 1002]);
            // Long games are far commoner on large boards with many pieces.
            let (side, count) = (
                wanted.side.unwrap_or(rng.usize(7..=12)),
                wanted.count.unwrap_or(rng.usize(7..=10)),
            );
            ending_on(rules, rng, (side, count.min(side * side)), turn, 150)
        }
    };
    found.unwrap_or_else(|| swarm(rng, size))
}
