//! Games that end, and in which chosen features hold together.

use twinboard_core::spec::extras::{Features, Mutant, Rng, climb, pick, watched};

use super::ending::ending_turn;
use super::mixes;
use super::mixes::Dimensions;
use crate::grid::direction::Direction;
use crate::stack_game::faults::mistake::{Action, Mistake, play_out};
use crate::stack_game::faults::table::Table;
use crate::stack_game::features::{
    AHEAD, BEHIND, BORDER, CARRIED, DIRECTION, ENDS, FACING, GO, HEIGHT, LEFT, LEVEL, ONTO, PIECE,
    REACHES, TURN, observe_turns,
};
use crate::stack_game::game::{Colour, MAX_PIECES, TURN_LIMIT};
use crate::stack_game::{Engine, Game, Packed, Piece, Rules};

/// Features of one go, drawn evenly from their families so that rare ones are asked for often.
pub(super) fn any_facts(rng: &mut Rng, count: usize) -> Features {
    let mut families =
        [&FACING, &DIRECTION, &PIECE, &CARRIED, &LEFT, &AHEAD, &BEHIND, &BEHIND, &BORDER, &REACHES];
    rng.shuffle(&mut families);
    let features = (families[..2].iter())
        .fold(0, |features, it| features | it.is(rng.usize(..it.all().count_ones() as usize)));
    // There may be too few pieces for the one that was drawn.
    let features =
        features & !(count..MAX_PIECES).fold(0, |absent, piece| absent | PIECE.is(piece));
    let ends = ENDS.is(1);
    let most = count.min(6) - 2;
    match rng.u8(..9) {
        0 => features | ends | TURN.is(rng.usize(..2)),
        1 => features | ends | HEIGHT.is(rng.usize(2..=most)),
        2..=4 => features | ends | HEIGHT.is(most),
        5 | 6 => GO.is(2) | BORDER.is(rng.usize(..4)) | FACING.is(rng.usize(..4)),
        _ => features | pick(rng, &[CARRIED.is(2), ONTO.is(2), HEIGHT.is(1)]) | ENDS.is(0),
    }
}

/// The most of `wanted` that any one go of the game has, if it ends within `turns`.
pub(super) fn matched(rules: Rules, game: &Game, wanted: Features, turns: u32) -> Option<u32> {
    let (mut most, end) = (0, ending_turn(rules, game, turns)?);
    // The height is the hardest to come by, so it counts three times.
    let weigh =
        |features: Features| features.count_ones() + 2 * (features & HEIGHT.all()).count_ones();
    observe_turns(rules, game, end, &mut |features| most = most.max(weigh(features & wanted)));
    Some(most + u32::from(most == weigh(wanted)) * FULL_MATCH)
}

/// A score that ends a climb.
pub(super) const FULL_MATCH: u32 = 1000;

/// Hill-climbs over up to `budget` games towards a go with all of `wanted`, and gives the nearest.
pub(crate) fn with_facts(
    rules: Rules,
    rng: &mut Rng,
    size: Dimensions,
    wanted: Features,
    budget: usize,
) -> Option<Game> {
    if wanted & GO.is(2) == 0 || rules.bottom_only() {
        let next = |best: Option<&Game>| match best.filter(|_| rng.u8(..3) > 0) {
            None => mixes::swarm(rng, size),
            Some(game) => mixes::edit_nearby(rng, game),
        };
        return climb(budget, FULL_MATCH, next, |game| matched(rules, game, wanted, 24));
    }
    // What a stuck piece does matters only if it is carried off, and chance seldom walls in a rider.
    let wanted = wanted & (GO.all() | BORDER.all() | FACING.all()) | LEVEL.is(1);
    let mutant = Mutant { action: Action::KeepsDirection as usize, when: wanted, unless: 0 };
    (0..6 * budget).find_map(|_| {
        let game = walled_in(rules, mixes::swarm(rng, size), wanted & !GO.all())?;
        let mistakes = [Mistake::TurnLimit(100), Mistake::Mutant(mutant)];
        let slipped = play_out(&mut Table::new(rules, &game), &mistakes).1;
        (u32::try_from(slipped).ok() != ending_turn(rules, &game, 100)).then_some(game)
    })
}

/// The game with blue ahead of and behind the first piece whose go has the features `wanted`.
fn walled_in(rules: Rules, mut game: Game, wanted: Features) -> Option<Game> {
    let (mut goes, mut found) = (0, None);
    observe_turns(rules, &game, 4, &mut |features| {
        found = found.or((features & wanted == wanted).then_some(goes));
        goes += 1;
    });
    let (mut engine, count) = (Packed::new(&game, rules), game.pieces.len());
    let found = found?;
    watched("packed", &game, 0, || (0..found).for_each(|made| _ = engine.step(made % count)));
    let Piece { row, column, direction, .. } = engine.state()[found % count];
    let is_level = matches!(direction, Direction::Left | Direction::Right);
    for step in [-1, 1] {
        let [row, column] = [(row, !is_level), (column, is_level)]
            .map(|(at, moves)| at.wrapping_add_signed(if moves { step } else { 0 }));
        if row.max(column) < game.side {
            game.colours[row * game.side + column] = Colour::Blue;
        }
    }
    Some(game)
}

/// The longest run of turns in which no piece is on another, in a game that ends.
pub(super) fn longest_quiet(rules: Rules, game: &Game) -> Option<u32> {
    let (mut goes, mut quiet, mut longest) = (0, 0, 0);
    observe_turns(rules, game, ending_turn(rules, game, TURN_LIMIT)?, &mut |features| {
        goes += 1;
        if features & (HEIGHT.all() | CARRIED.all() & !CARRIED.is(0)) != 0 {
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
    let next = |best: Option<&Game>| match best {
        None => mixes::swarm(rng, size),
        Some(game) => mixes::edit(rng, game),
    };
    climb(budget, u32::MAX, next, |game| longest_quiet(rules, game))
}
