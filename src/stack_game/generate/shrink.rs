//! Ways to make a game simpler.

use twinboard_core::spec::Range;
use twinboard_core::spec::extras::{Pass, rng_at};

use super::ending::{ending_on, ending_turn, restart_after};
use super::mixes::swarm;
use crate::grid::direction::Direction;
use crate::grid::layout;
use crate::stack_game::game::{Colour, Game, MAX_PIECES, Piece, Rules};

/// Far enough past the turn limit to see games that only just miss it.
const HORIZON: u32 = 3000;
const FRESH_GAMES: usize = 4000;

/// Coloured cells, and turns to follow by hand. An endless game counts as a middling one.
pub(crate) fn complexity(rules: Rules, game: &Game) -> u64 {
    let coloured = game.colours.iter().filter(|&&colour| colour != Colour::White).count();
    3 * coloured as u64 + u64::from(ending_turn(rules, game, HORIZON).unwrap_or(12))
}

pub(crate) fn passes(rules: Rules, mut usual: Vec<Pass<Game>>) -> Vec<Pass<Game>> {
    usual.insert(0, Pass::edit("restart later", move |game| restarts(rules, game)));
    usual.extend([
        Pass::edit("move a piece", moved_pieces),
        Pass::search("same ending", move |game| same_ending(rules, &game)),
        Pass::search("small games", move |game| small_games(rules, &game, Range::Statement)),
        Pass::search("tiny games", move |game| small_games(rules, &game, Range::Harness)),
    ]);
    usual
}

fn restarts(rules: Rules, game: Game) -> impl Iterator<Item = Game> {
    let end = ending_turn(rules, &game, HORIZON).unwrap_or(0);
    let turns_left = (0..end.max(1).ilog2())
        .flat_map(|power| [2 << power, 3 << power].map(|left: u32| left / 2));
    turns_left.filter_map(move |left| restart_after(rules, &game, end - left))
}

fn moved_pieces(game: Game) -> impl Iterator<Item = Game> {
    let side = game.side;
    let moves =
        game.pieces.clone().into_iter().flat_map(move |Piece { number, row, column, .. }| {
            let nearby = layout::cells(side)
                .filter(move |cell| cell.0.abs_diff(row) + cell.1.abs_diff(column) <= 1);
            nearby.flat_map(move |cell| Direction::ALL.map(|way| Piece::alone(number, cell, way)))
        });
    moves.map(move |piece| {
        let mut edited = game.clone();
        edited.pieces[piece.number] = piece;
        edited
    })
}

/// Any edit changes when a long game ends, so a failure that hangs on the ending cannot be
/// shrunk by edits.
fn same_ending(rules: Rules, game: &Game) -> impl Iterator<Item = Game> + use<> {
    let size = (game.side, game.pieces.len());
    let end = ending_turn(rules, game, HORIZON).filter(|&end| end > 20);
    let (mut rng, same) = (rng_at(size.0 as u64, size.1 as u64), game.clone());
    [(4, 4), (4, 4), (4, 4), (4, 5), (4, 6), (5, 6), (6, 8)]
        .into_iter()
        .filter(move |&smaller| smaller < size)
        .filter_map(move |smaller| Some(ending_on(rules, &mut rng, smaller, end?, 400_000)))
        // A search in vain takes seconds, and giving the game back lets the shrinker look at its clock.
        .map(move |found| found.unwrap_or_else(|| same.clone()))
}

/// Games that end, where the size allows it. Those of the harness range are below the statement's.
fn small_games(rules: Rules, game: &Game, range: Range) -> impl Iterator<Item = Game> + use<> {
    let size = (game.side, game.pieces.len());
    let (mut rng, is_tiny) = (rng_at(size.1 as u64, size.0 as u64), range == Range::Harness);
    let (sides, counts) = if is_tiny { (1..=3, 1..=6) } else { (4..=6, 4..=MAX_PIECES) };
    let smaller_sizes: Vec<(usize, usize)> = sides
        .flat_map(|side| counts.clone().map(move |count| (side, count)))
        .filter(|&(side, count)| count <= side * side && (side, count) < size)
        .collect();
    let fresh = std::iter::from_fn(move || {
        let drawn = *rng.choice(&smaller_sizes)?;
        if is_tiny {
            return Some(swarm(&mut rng, drawn));
        }
        let smaller = drawn.min(*rng.choice(&smaller_sizes)?);
        let mut games = std::iter::repeat_with(|| swarm(&mut rng, smaller)).take(30).peekable();
        let first = games.peek().cloned();
        games.find(|game| ending_turn(rules, game, HORIZON).is_some()).or(first)
    });
    fresh.take(FRESH_GAMES)
}
