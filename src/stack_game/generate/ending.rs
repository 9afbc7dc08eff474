//! Games that end on a chosen turn.
//!
//! Chance almost never gives a late ending. So: hill-climb until a game ends on or after that
//! turn, then restart it from the moment that many turns before its end. That is a legal input
//! whenever no pieces are stacked at that moment.

use twinboard_core::spec::Answer;
use twinboard_core::spec::extras::{Rng, Wanted, watched};

use super::mixes;
use super::mixes::Dimensions;
use crate::stack_game::Packed;
use crate::stack_game::game::{Engine, Game, Rules};

pub(crate) fn ending_turn(rules: Rules, game: &Game, horizon: u32) -> Option<u32> {
    watched("packed", game, 0, || Packed::new(game, rules).ending(horizon))
}

/// How many goes come before the one that ends the game.
pub(crate) fn ending_move(rules: Rules, game: &Game, horizon: u32) -> Option<usize> {
    let (turn, count) = (ending_turn(rules, game, horizon)? as usize, game.pieces.len());
    let mut engine = Packed::new(game, rules);
    (1..turn).for_each(|_| _ = engine.play_turn());
    Some((turn - 1) * count + (0..count).position(|piece| engine.step(piece))?)
}

/// The game as it stands after `turns` turns, if that is a legal input.
pub(crate) fn restart_after(rules: Rules, game: &Game, turns: u32) -> Option<Game> {
    restart_after_goes(rules, game, turns as usize * game.pieces.len())
}

/// The same after any number of goes. The piece whose go is next becomes the first.
pub(crate) fn restart_after_goes(rules: Rules, game: &Game, goes: usize) -> Option<Game> {
    let (mut engine, count) = (Packed::new(game, rules), game.pieces.len());
    let ended = watched("packed", game, 0, || {
        (0..goes / count).any(|_| engine.play_turn()) || (0..goes % count).any(|it| engine.step(it))
    });
    let mut state = engine.state();
    state.rotate_left(goes % count);
    (!ended && state.iter().all(|piece| piece.level == 0)).then(|| game.with_pieces(state))
}

/// Tries up to `budget` games.
pub(crate) fn ending_on(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    turn: u32,
    budget: usize,
) -> Option<Game> {
    let patience = if rules.bottom_only() { 6000 } else { 1500 };
    let mut current: Option<(Game, u32)> = None;
    let mut stale = 0;
    for _ in 0..budget {
        let game = match &current {
            Some((game, _)) if stale < patience => mixes::edit(rng, game),
            _ => {
                (current, stale) = (None, 0);
                if turn < 10 { mixes::swarm(rng, size) } else { mixes::roaming(rng, size) }
            }
        };
        stale += 1;
        let Some(end) = ending_turn(rules, &game, 3 * turn + 50) else {
            continue;
        };
        if let Some(found) =
            end.checked_sub(turn).and_then(|surplus| restart_after(rules, &game, surplus))
        {
            return Some(found);
        }
        // Stacks of the sibling game never split, so it can seldom restart and must hit the turn.
        let overshoot_costs = rules.bottom_only() || turn < 10;
        let distance = if overshoot_costs { end.abs_diff(turn) } else { turn.saturating_sub(end) };
        let nearest = current.as_ref().map_or(u32::MAX, |(_, nearest)| *nearest);
        if distance < nearest {
            stale = 0;
        }
        if distance <= nearest {
            current = Some((game, distance));
        }
    }
    None
}

pub(crate) fn with_answer(
    rules: Rules,
    rng: &mut Rng,
    wanted: Wanted,
    answer: Answer,
) -> Result<Game, String> {
    /// How many games are tried at one size, and at how many sizes.
    const BUDGET: usize = 400_000;
    const SIZES_TRIED: usize = 20;
    if answer != -1 && !(1..=1000).contains(&answer) {
        return Err("an answer is a turn from 1 to 1000, or -1".to_owned());
    }
    let attempt = |_| {
        let size = mixes::dimensions(rng, wanted);
        match u32::try_from(answer) {
            Ok(turn) => ending_on(rules, rng, size, turn, BUDGET),
            Err(_) => (0..BUDGET)
                .map(|_| mixes::swarm(rng, size))
                .find(|game| ending_turn(rules, game, 1000).is_none()),
        }
    };
    (0..SIZES_TRIED).find_map(attempt).ok_or_else(|| {
        format!(
            "none of {} games had it; try a larger --size or more --pieces",
            BUDGET * SIZES_TRIED
        )
    })
}
