//! Ways to make a game simpler.

use super::{ending_on, ending_turn, restart_after, swarm};
use crate::harness::{Pass, Range, Shrink, Size, rng_at};
use crate::puzzles::Direction;
use crate::puzzles::layout::{self, Crop, ever_smaller_groups};
use crate::puzzles::stack_game::game::{Colour, Game, Piece, Rules};
use crate::puzzles::stack_game::text::{piece_counts, sides};

/// Far enough past the turn limit to see games that only just miss it.
const HORIZON: u32 = 3000;
const FRESH_GAMES: usize = 4000;

impl Shrink for Rules {
    type Case = Game;

    fn size(game: &Game) -> Size {
        Size { side: game.side, items: game.pieces.len() }
    }

    /// Coloured cells, and turns to follow by hand. An endless game counts as a middling one.
    fn clutter(self, game: &Game) -> u64 {
        3 * coloured(game).len() as u64 + u64::from(ending_turn(self, game, HORIZON).unwrap_or(12))
    }

    fn passes(self) -> Vec<Pass<Game>> {
        vec![
            Pass::edit("restart later", move |game| restarts(self, game)),
            Pass::edit("drop pieces", |game: Game| {
                ever_smaller_groups((0..game.pieces.len()).collect()).map(move |group| {
                    game.with_pieces(
                        game.pieces.iter().copied().filter(|piece| !group.contains(&piece.number)),
                    )
                })
            }),
            Pass::edit("crop", |game: Game| {
                Crop::all(game.side).map(move |crop| cropped(&game, &crop))
            }),
            Pass::edit("whiten", |game: Game| {
                ever_smaller_groups(coloured(&game)).map(move |group| {
                    let mut edited = game.clone();
                    group.into_iter().for_each(|cell| edited.colours[cell] = Colour::White);
                    edited
                })
            }),
            Pass::edit("move a piece", moved_pieces),
            Pass::search("same ending", move |game| same_ending(self, &game)),
            Pass::search("small games", move |game| small_games(self, &game, Range::Statement)),
            Pass::search("tiny games", move |game| small_games(self, &game, Range::Harness)),
        ]
    }
}

fn coloured(game: &Game) -> Vec<usize> {
    (0..game.colours.len()).filter(|&cell| game.colours[cell] != Colour::White).collect()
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
/// shrunk by edits.
fn same_ending(rules: Rules, game: &Game) -> impl Iterator<Item = Game> + use<> {
    let size = (game.side, game.pieces.len());
    let end = ending_turn(rules, game, HORIZON).filter(|&end| end > 20);
    let mut rng = rng_at(size.0 as u64, size.1 as u64);
    [(4, 4), (4, 4), (4, 4), (4, 5), (4, 6), (5, 6), (6, 8)]
        .into_iter()
        .filter(move |&smaller| smaller < size)
        .filter_map(move |smaller| ending_on(rules, &mut rng, smaller, end?, 400_000))
}

/// Games that end, where the size allows it. Those of the harness range are below the statement's.
fn small_games(rules: Rules, game: &Game, range: Range) -> impl Iterator<Item = Game> + use<> {
    let size = (game.side, game.pieces.len());
    let (mut rng, is_tiny) = (rng_at(size.1 as u64, size.0 as u64), range == Range::Harness);
    let (longest, most) = if is_tiny { (3, 6) } else { (6, usize::MAX) };
    let smaller_sizes: Vec<(usize, usize)> = (sides(range).take_while(|&side| side <= longest))
        .flat_map(|side| piece_counts(range).map(move |count| (side, count)))
        .filter(|&(side, count)| count <= most.min(side * side) && (side, count) < size)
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
