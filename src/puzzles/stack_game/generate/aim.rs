//! Games that end, and in which chosen facts hold together.

use fastrand::Rng;

use super::{Dimensions, ending_turn, mixes};
use crate::harness::situations::Facts;
use crate::puzzles::pick;
use crate::puzzles::stack_game::evidence::situations::{
    AHEAD, BEHIND, BORDER, CARRIED, DIRECTION, ENDS, FACING, GO, HEIGHT, LEFT, ONTO, PIECE,
    REACHES, TURN, observe_turns,
};
use crate::puzzles::stack_game::game::MAX_PIECES;
use crate::puzzles::stack_game::{Game, Rules, TURN_LIMIT};

/// Facts of one go, drawn evenly from their families so that rare ones are asked for often.
pub(super) fn any_facts(rng: &mut Rng, count: usize) -> Facts {
    let mut families =
        [&FACING, &DIRECTION, &PIECE, &CARRIED, &LEFT, &AHEAD, &BEHIND, &BEHIND, &BORDER, &REACHES];
    rng.shuffle(&mut families);
    let facts = families[..2]
        .iter()
        .fold(0, |facts, family| facts | family.is(rng.usize(..family.values.len())));
    // There may be too few pieces for the one that was drawn.
    let facts = facts & !(count..MAX_PIECES).fold(0, |absent, piece| absent | PIECE.is(piece));
    let ends = ENDS.is(1);
    let most = count.min(6) - 2;
    match rng.u8(..8) {
        0 => facts | ends | TURN.is(rng.usize(..2)),
        1 => facts | ends | HEIGHT.is(rng.usize(2..=most)),
        2..=4 => facts | ends | HEIGHT.is(most),
        5 => facts & !BEHIND.all() & !AHEAD.all() | GO.is(2) | BORDER.is(rng.usize(..4)),
        _ => facts | pick(rng, &[CARRIED.is(2), ONTO.is(2), HEIGHT.is(1)]) | ENDS.is(0),
    }
}

/// The most of `wanted` that any one go of the game has, if it ends within `turns`.
pub(super) fn matched(rules: Rules, game: &Game, wanted: Facts, turns: u32) -> Option<u32> {
    let (mut most, end) = (0, ending_turn(rules, game, turns)?);
    // The height is the hardest to come by, so it counts three times.
    let weigh = |facts: Facts| facts.count_ones() + 2 * (facts & HEIGHT.all()).count_ones();
    // What a stuck piece did can change the answer only if it is carried off and moves again.
    let (mut goes, mut when_stuck) = (0, [0; MAX_PIECES]);
    observe_turns(rules, game, end, &mut |facts| {
        let (score, earlier) = (weigh(facts & wanted), &mut when_stuck[goes % game.pieces.len()]);
        goes += 1;
        *earlier = score.max(*earlier);
        most = most.max(if facts & GO.is(2) == 0 { *earlier } else { score.saturating_sub(1) });
    });
    Some(most + u32::from(most == weigh(wanted)) * FULL_MATCH)
}

/// A score that ends a climb.
pub(super) const FULL_MATCH: u32 = 1000;

/// Hill-climbs over up to `budget` games towards a go with all of `wanted`, and gives the nearest.
pub(super) fn with_facts(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    wanted: Facts,
    budget: usize,
) -> Option<Game> {
    let score = |game: &Game| matched(rules, game, wanted, 24);
    climb(rng, size, budget, &score)
}

/// The longest run of turns in which no piece lands on another, in a game that ends.
pub(super) fn longest_quiet(rules: Rules, game: &Game) -> Option<u32> {
    let (mut goes, mut quiet, mut longest) = (0, 0, 0);
    observe_turns(rules, game, ending_turn(rules, game, TURN_LIMIT)?, &mut |facts| {
        goes += 1;
        if facts & HEIGHT.all() != 0 {
            (longest, quiet) = (longest.max(goes - quiet), goes);
        }
    });
    Some(longest / game.pieces.len() as u32)
}

/// Hill-climbs towards a game that looks endless for a long while, and then ends.
pub(super) fn quiet_ending(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    budget: usize,
) -> Option<Game> {
    climb(rng, size, budget, &|game| longest_quiet(rules, game))
}

fn climb(
    rng: &mut Rng,
    size: Dimensions,
    budget: usize,
    score: &dyn Fn(&Game) -> Option<u32>,
) -> Option<Game> {
    let mut best: Option<(u32, Game)> = None;
    for _ in 0..budget {
        let game = match &best {
            Some((FULL_MATCH.., _)) => break,
            Some((_, game)) if rng.u8(..3) > 0 => mixes::edit_nearby(rng, game),
            _ => mixes::swarm(rng, size),
        };
        if let Some(score) =
            score(&game).filter(|&score| best.as_ref().is_none_or(|(most, _)| score >= *most))
        {
            best = Some((score, game));
        }
    }
    best.map(|(_, game)| game)
}
