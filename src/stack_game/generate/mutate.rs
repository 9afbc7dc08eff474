//! Random edits of a game that follow the rules.

use twinboard_core::spec::extras::{Rng, pick};

use super::ending::{ending_move, restart_after_goes};
use super::mixes;
use crate::stack_game::game::{Game, Rules, TURN_LIMIT};

pub(crate) fn mutate(rules: Rules, rng: &mut Rng, game: &Game) -> Option<Game> {
    match rng.u8(..13) {
        0..3 => Some(mixes::edit_nearby(rng, game)),
        3..7 => Some(mixes::edit(rng, game)),
        7 | 8 => {
            // A later state of the same game ends that much sooner: a little, any amount, or
            // within a turn of the limit.
            let count = game.pieces.len();
            let goes = ending_move(rules, game, 3 * TURN_LIMIT).unwrap_or(50 * count);
            let (few, any, near) =
                (rng.usize(1..=2 * count), rng.usize(..=goes), rng.usize(..=2 * count));
            let left = TURN_LIMIT as usize * count + pick(rng, &[count - 1, count, near]) - count;
            let skipped = goes.checked_sub(left).unwrap_or_else(|| pick(rng, &[few, any]));
            restart_after_goes(rules, game, skipped)
        }
        _ => None,
    }
}
