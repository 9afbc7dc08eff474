//! Ways to make a game simpler.

use fastrand::Rng;

use super::game::{Colour, Game, Piece, Rules};
use super::generate::{ending_on, ending_turn, restart_after, swarm};
use super::text::{piece_counts, sides};
use crate::puzzle::Range;
use crate::puzzles::Direction;
use crate::puzzles::layout::{self, Crop, ever_smaller_groups};

/// Far enough past the turn limit to see games that only just miss it.
const HORIZON: u32 = 3000;
const FRESH_GAMES: usize = 4000;

/// Coloured cells, and turns to follow by hand. An endless game counts as a middling one.
pub(super) fn clutter(rules: Rules, game: &Game) -> u64 {
    let coloured = game.colours.iter().filter(|&&colour| colour != Colour::White).count();
    3 * coloured as u64 + u64::from(ending_turn(rules, game, HORIZON).unwrap_or(12))
}

pub(super) fn steps(rules: Rules, game: &Game) -> impl Iterator<Item = Game> {
    let (side, count) = (game.side, game.pieces.len());
    let end = ending_turn(rules, game, HORIZON).unwrap_or(0);
    let turns_left = (0..end.max(1).ilog2())
        .flat_map(|power| [2 << power, 3 << power].map(|left: u32| left / 2));
    let restarts = turns_left.filter_map(move |left| restart_after(rules, game, end - left));
    let without_pieces = ever_smaller_groups((0..count).collect()).map(|group| {
        game.with_pieces(game.pieces.iter().copied().filter(|piece| !group.contains(&piece.number)))
    });
    let crops = Crop::all(side).map(|crop| cropped(game, &crop));
    let coloured = (0..side * side).filter(|&cell| game.colours[cell] != Colour::White);
    let whitened = ever_smaller_groups(coloured.collect()).map(|group| {
        let mut edited = game.clone();
        group.into_iter().for_each(|cell| edited.colours[cell] = Colour::White);
        edited
    });
    let moved_pieces = (0..count).flat_map(move |number| {
        let (row, column) = game.pieces[number].cell();
        let nearby = layout::cells(side)
            .filter(move |cell| cell.0.abs_diff(row) + cell.1.abs_diff(column) <= 1);
        nearby.flat_map(move |cell| {
            Direction::ALL.map(|direction| {
                let mut edited = game.clone();
                edited.pieces[number] = Piece::alone(number, cell, direction);
                edited
            })
        })
    });
    restarts.chain(without_pieces).chain(crops).chain(whitened).chain(moved_pieces)
}

/// Pieces outside the crop are dropped.
fn cropped(game: &Game, crop: &Crop) -> Game {
    let board = Game {
        side: crop.rows.len(),
        colours: crop.apply(game.side, &game.colours),
        pieces: Vec::new(),
    };
    board.with_pieces(game.pieces.iter().filter_map(|piece| {
        let row = crop.rows.iter().position(|&row| row == piece.row)?;
        let column = crop.columns.iter().position(|&column| column == piece.column)?;
        Some(Piece { row, column, ..*piece })
    }))
}

/// Any edit changes when a long game ends, so a failure that hangs on the ending cannot be
/// shrunk by edits. First come small games with the same ending, then any small games.
pub(super) fn lookalikes(
    rules: Rules,
    game: &Game,
    range: Range,
    mut rng: Rng,
) -> impl Iterator<Item = Game> {
    let size = (game.side, game.pieces.len());
    let end = ending_turn(rules, game, HORIZON).filter(|&end| end > 20);
    let mut search_rng = rng.fork();
    let same_ending = [(4, 4), (4, 4), (4, 4), (4, 5), (4, 6), (5, 6), (6, 8)]
        .into_iter()
        .filter(move |&smaller| smaller < size)
        .filter_map(move |smaller| ending_on(rules, &mut search_rng, smaller, end?, 400_000));
    let smaller_sizes: Vec<(usize, usize)> = (sides(range).take_while(|&side| side <= 6))
        .flat_map(|side| piece_counts(range).map(move |count| (side, count)))
        .filter(|&(side, count)| count <= side * side && (side, count) < size)
        .collect();
    let fresh = std::iter::from_fn(move || {
        let smaller = *rng.choice(&smaller_sizes)?.min(rng.choice(&smaller_sizes)?);
        let mut games = std::iter::repeat_with(|| swarm(&mut rng, smaller)).take(30).peekable();
        let first = games.peek().cloned();
        games.find(|game| ending_turn(rules, game, HORIZON).is_some()).or(first)
    });
    same_ending.chain(fresh.take(FRESH_GAMES))
}
