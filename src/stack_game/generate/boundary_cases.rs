//! The ways in which a game can end, at each boundary of the turn count.

use twinboard_core::spec::extras::{Boundary, Features, Rng, in_parallel, rng_at};

use super::ending::{ending_on, ending_turn, restart_after, restart_after_goes};
use super::mixes::{Dimensions, edit, gathering};
use crate::grid::symmetry::Symmetry;
use crate::hash_tables::HashSet;
use crate::stack_game::faults::table::{Go, Table};
use crate::stack_game::features::{
    AHEAD, CARRIED, DIRECTION, ENTERS, GO, HEIGHT, LEVEL, PIECE, facts_of,
};
use crate::stack_game::game::{Game, MAX_PIECES, Rules, TURN_LIMIT};

const SEED: u64 = 1000;
/// Long games end on this turn at first, so that a later start can make any go the last.
const LATE: u32 = TURN_LIMIT + 2;
/// Games that end on turn 1000 or [`LATE`] under bottom-only rules, in ways that the search here
/// meets too seldom. In most, the first piece lands on a stack whose bottom is stuck, so that no
/// later go makes up for a missed end. They come from millions of further steps of hill climbing.
const RARE_ENDINGS: &str = include_str!("rare-endings.txt");

pub(crate) fn boundary_cases(rules: Rules) -> Vec<Boundary<Game>> {
    // Small games are cheap to run. The larger ones are for what those cannot do.
    let (sizes, rounds): (&[Dimensions], usize) = match rules.bottom_only() {
        false => (&[(4, 4), (5, 4), (6, 4), (7, 4), (8, 4), (6, 5), (8, 5), (8, 6), (9, 7)], 150),
        true => (&[(9, 4), (11, 4), (11, 4), (12, 4), (12, 4), (12, 5), (12, 6)], 600),
    };
    let found = in_parallel((sizes.len() * rounds) as u64, |index| {
        let (rng, size) = (&mut rng_at(SEED, index), sizes[index as usize % sizes.len()]);
        let mut games: Vec<Game> = (0..10).filter_map(|_| gathering(rng, size)).collect();
        for game in late_endings(rules, rng, size) {
            games.extend((1..3 * size.1).filter_map(|goes| restart_after_goes(rules, &game, goes)));
        }
        let turned = games.iter().map(|game| game.transformed(Symmetry::nth(rng.u8(..8))));
        turned.filter_map(|game| crossing(rules, game)).collect::<Vec<_>>()
    });
    let restarts = RARE_ENDINGS.split("\n\n").flat_map(|text| {
        let game: Game = text.parse().expect("a legal game");
        (0..3 * game.pieces.len()).filter_map(move |goes| restart_after_goes(rules, &game, goes))
    });
    found.into_iter().flatten().chain(restarts.filter_map(|game| crossing(rules, game))).collect()
}

/// Games that end on turn [`LATE`], each in another way. One is hard to find, and its edits
/// often end as late.
fn late_endings(rules: Rules, rng: &mut Rng, size: Dimensions) -> Vec<Game> {
    let (mut found, mut met) = (Vec::new(), HashSet::default());
    let Some(mut game) = ending_on(rules, rng, size, LATE, 20_000) else {
        return found;
    };
    for _ in 0..2000 {
        let edited = edit(rng, &game);
        let surplus = ending_turn(rules, &edited, 3 * LATE).and_then(|end| end.checked_sub(LATE));
        if let Some(restarted) = surplus.and_then(|turns| restart_after(rules, &edited, turns)) {
            game = restarted;
            let way = Ending::of(rules, &game).map(|ending| ending.parts());
            found.extend(met.insert(way).then(|| game.clone()));
        }
    }
    found
}

/// The go that ends a game.
struct Ending {
    turn: u32,
    go: Go,
    features: Features,
    is_last: bool,
    after: Table,
}

impl Ending {
    fn of(rules: Rules, game: &Game) -> Option<Self> {
        let (mut table, count) = (Table::new(rules, game), game.pieces.len());
        for turn in 1..=LATE {
            for piece in 0..count {
                let go = table.look(piece);
                let features = go.ends.then(|| facts_of(&table, &go, turn));
                table.play(&go);
                if let Some(features) = features {
                    return Some(Self {
                        turn,
                        go,
                        features,
                        is_last: piece + 1 == count,
                        after: table,
                    });
                }
            }
        }
        None
    }

    /// The colour entered, what blocked the way, which piece moved and how many arrived; then the
    /// direction, the height, and whether any stayed behind.
    fn parts(&self) -> [Features; 7] {
        let Self { go, features, .. } = *self;
        let blocked = features & (AHEAD.is(2) | AHEAD.is(3));
        [
            features & ENTERS.all(),
            if blocked == 0 { AHEAD.is(0) } else { blocked },
            PIECE.is(if self.is_last { MAX_PIECES } else { go.piece.min(1) }),
            features & CARRIED.all(),
            DIRECTION.is(go.way.into()),
            features & HEIGHT.all(),
            LEVEL.is(usize::from(go.lifted[0] > 0)),
        ]
    }

    /// The first four parts together, and at the limit any two of all seven.
    fn ways(&self) -> Vec<Features> {
        let parts = self.parts();
        let pairs = parts.into_iter().flat_map(|first| parts.map(|second| first | second));
        let whole = parts[..4].iter().fold(0, |way, part| way | part);
        let mut ways: Vec<Features> = pairs.filter(|_| self.turn > 1).chain([whole]).collect();
        ways.sort_unstable();
        ways.dedup();
        ways
    }
}

fn crossing(rules: Rules, game: Game) -> Option<Boundary<Game>> {
    let ending = Ending::of(rules, &game)?;
    let boundaries = [(1, "turn-1"), (TURN_LIMIT, "turn-1000"), (TURN_LIMIT + 1, "turn-1001")];
    let (turn, boundary) = boundaries.into_iter().find(|(turn, _)| *turn == ending.turn)?;
    // A later go of that turn can make up for an end that a program missed: a move of the stack,
    // or in some programs a stuck go of it. Each way is wanted without those too, where it can be.
    let (ways, mut table) = (ending.ways(), ending.after);
    let (mut moves_again, mut is_stuck_there) = (false, false);
    for piece in (ending.go.piece + 1..game.pieces.len()).filter(|_| turn <= TURN_LIMIT) {
        let go = table.look(piece);
        moves_again |= table.play(&go);
        is_stuck_there |= go.to == go.from && !go.sits_out && go.lifted[1] >= 4;
    }
    let marks = [0, GO.is(0), GO.is(1)].into_iter();
    let marks = marks.take(if moves_again { 1 } else { 3 - usize::from(is_stuck_there) });
    let ways = marks.flat_map(|mark| ways.iter().map(move |way| way | mark)).collect();
    Some(Boundary { name: boundary.to_owned(), case: game, ways })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use twinboard_core::Cases;

    use crate::grid::direction::Direction::{Down, Left, Right, Up};
    use crate::stack_game::{Colour, Engine, Game, Rules, Sublist};

    /// The turn, the colour, what blocked the way, which piece and how many arrived, as a reference
    /// shows them; and whether a program that missed that end would be seen to.
    fn ending(rules: Rules, game: &Game) -> Option<([usize; 5], bool)> {
        let (mut engine, count) = (Sublist::new(game, rules), game.pieces.len());
        let mut before = engine.state();
        let made = (0..1001 * count).find(|made| {
            before = engine.state();
            engine.step(made % count)
        })?;
        let (mover, after) = (made % count, engine.state());
        let (old, new) = (before[mover], after[mover]);
        let ahead = match old.direction {
            Right => game.colour(old.row, old.column + 1),
            Left => game.colour(old.row, old.column.wrapping_sub(1)),
            Up => game.colour(old.row.wrapping_sub(1), old.column),
            Down => game.colour(old.row + 1, old.column),
        };
        let way = [
            made / count + 1,
            game.colour(new.row, new.column)? as usize,
            ahead.map_or(2, |colour| usize::from(colour == Colour::Blue)),
            if mover + 1 == count { 2 } else { mover.min(1) },
            before.iter().zip(&after).filter(|(old, new)| old.cell() != new.cell()).count(),
        ];
        Some((way, way[0] > 1000 || !(mover + 1..count).any(|piece| engine.step(piece))))
    }

    #[test]
    fn the_suite_ends_a_game_in_every_way_at_each_boundary() {
        for rules in [Rules::EVERY_PIECE, Rules::BOTTOM_ONLY] {
            let mut ways = HashSet::new();
            for (way, is_seen) in
                Cases::new(rules).suite().iter().filter_map(|game| ending(rules, game))
            {
                // Where stacks never split, the next go of the stack ends the game again unless it is
                // stuck. A stack on white is stuck from the start, and a lone piece gets there early.
                let [_, colour, _, piece, arrived] = way;
                if is_seen || (rules.bottom_only() && [colour, piece, arrived] == [0, 0, 1]) {
                    ways.insert(way);
                }
            }
            // The first piece cannot end the first turn.
            for (turn, pieces) in [(1, 2), (1000, 3), (1001, 3)] {
                let found = ways.iter().filter(|way| way[0] == turn).count();
                assert_eq!(found, 2 * 3 * pieces * 3, "{rules:?}, turn {turn}");
            }
        }
    }
}
