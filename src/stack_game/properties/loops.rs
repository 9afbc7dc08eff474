//! Exhausts the turn loops with small limits, and the cycle table with a small table.

use twinboard_core::Cases;
use twinboard_core::spec::extras::{Bound, Proof, watched};

use crate::grid::direction::Direction;
use crate::grid::layout;
use crate::stack_game::engines::packed::audit::{LAST_DISTINCT_TURN, claims, exhaust_table};
use crate::stack_game::game::{Colour, Engine, Game, Piece, Rules, TURN_LIMIT};
use crate::stack_game::{Index, Packed, Sublist};

const LARGEST_LIMIT: u32 = 8;

/// The turn on which the game ends by single steps, which the other proofs cover.
fn by_steps(rules: Rules, game: &Game, limit: u32) -> Option<u32> {
    let (mut engine, count) = (Sublist::new(game, rules), game.pieces.len());
    watched("sublist", game, 0, || (1..=limit).find(|_| (0..count).any(|it| engine.step(it))))
}

fn require(
    game: &Game,
    (limit, expected): (u32, Option<u32>),
    name: &str,
    ending: impl FnOnce() -> Result<Option<u32>, String>,
) -> Result<(), String> {
    let shown = |turn: Option<u32>| turn.map_or(-1, i64::from);
    match watched(name, game, 0, ending) {
        Ok(actual) if actual == expected => Ok(()),
        Ok(actual) => Err(format!(
            "{game}with a limit of {limit} turns the answer is {}, and {name} gives {}",
            shown(expected),
            shown(actual)
        )),
        Err(claim) => Err(format!("{game}{name} says that {claim}")),
    }
}

fn with_every_small_limit(rules: Rules, game: &Game) -> Result<u64, String> {
    let ending = by_steps(rules, game, LARGEST_LIMIT);
    let check = |limit: u32| {
        let expected = (limit, ending.filter(|&turn| turn <= limit));
        require(game, expected, "sublist", || Ok(Sublist::new(game, rules).ending(limit)))?;
        require(game, expected, "index", || Ok(Index::new(game, rules).ending(limit)))?;
        require(game, expected, "packed", || Ok(claims::<2>(rules, game, limit)?.ending))?;
        Ok(1)
    };
    (0..=LARGEST_LIMIT).map(check).sum()
}

pub(crate) fn small_limits(rules: Rules, bound: Bound) -> Proof {
    let cells: Vec<_> = layout::cells(3).collect();
    let digits = |number: usize, base: usize| [0, 1, 2, 3].map(|it| number / base.pow(it) % base);
    let is_wanted = |[a, b, c, d]: &[usize; 4]| match bound {
        Bound::Quick => [a, b, c, d].is_sorted_by(|x, y| x < y) && *d < 6,
        Bound::Full => a != b && a != c && a != d && b != c && b != d && c != d,
    };
    let placings: Vec<_> = (0..9_usize.pow(4)).map(|it| digits(it, 9)).filter(is_wanted).collect();
    let places =
        if bound == Bound::Quick { "in reading order in the top two rows" } else { "anywhere" };
    Proof {
        title: "the turn loops stop at their limit",
        covers: format!(
            "each engine's real loop, and packed's with its loners and a table of two entries: every limit from 0 to {LARGEST_LIMIT}, on N=3 with a red centre and four pieces {places}, facing every way"
        ),
        assumes: "a loop treats a limit of 1000 as it treats these",
        parts: placings.len() as u64,
        check_part: Box::new(move |part| {
            let play = |ways: usize| {
                let piece = |it: usize| {
                    let (cell, way) = (placings[part as usize][it], digits(ways, 4)[it]);
                    Piece::alone(it, cells[cell], Direction::ALL[way])
                };
                let colours = (0..9).map(|it| if it == 4 { Colour::Red } else { Colour::White });
                let (colours, pieces) = (colours.collect(), (0..4).map(piece).collect());
                with_every_small_limit(rules, &Game { side: 3, colours, pieces })
            };
            (0..4_usize.pow(4)).map(play).sum()
        }),
    }
}

pub(crate) fn real_limit(rules: Rules) -> Proof {
    Proof {
        title: "that limit is 1000",
        covers: "each engine's answer, on the suite's games that end on turn 1000 or 1001"
            .to_owned(),
        assumes: "nothing",
        parts: 1,
        check_part: Box::new(move |_| {
            let mut games = [0, 0];
            for game in &Cases::new(rules).suite() {
                let Some(turn @ TURN_LIMIT..) = by_steps(rules, game, TURN_LIMIT + 1) else {
                    continue;
                };
                let expected = (TURN_LIMIT, (turn == TURN_LIMIT).then_some(turn));
                let answer = |engine: &mut dyn Engine| Ok(u32::try_from(engine.answer()).ok());
                require(game, expected, "sublist", || answer(&mut Sublist::new(game, rules)))?;
                require(game, expected, "index", || answer(&mut Index::new(game, rules)))?;
                require(game, expected, "packed", || answer(&mut Packed::new(game, rules)))?;
                games[usize::from(turn > TURN_LIMIT)] += 1;
            }
            let lacking = || "the suite lacks a game on each side of the limit".to_owned();
            (!games.contains(&0)).then(|| games[0] + games[1]).ok_or_else(lacking)
        }),
    }
}

pub(crate) fn cycle_table(bound: Bound) -> Proof {
    let length = if bound == Bound::Quick { 5 } else { 9 };
    Proof {
        title: "packed's cycle table declares only real repeats",
        covers: format!(
            "the real code with two entries: every sequence of {length} positions out of five, two of which share a hash, from each turn up to {LAST_DISTINCT_TURN}; and a position against each that is one bit away"
        ),
        assumes: "a table of 128 entries and other positions are treated alike",
        parts: LAST_DISTINCT_TURN.into(),
        check_part: Box::new(move |part| exhaust_table(part as u32 + 1, length)),
    }
}
