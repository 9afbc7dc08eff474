//! Random edits of a game.

use fastrand::Rng;

use super::ending::restart_after_goes;
use super::{ending_move, mixes};
use crate::puzzles::layout::{MAX_SIDE, resized};
use crate::puzzles::stack_game::game::MAX_PIECES;
use crate::puzzles::stack_game::{Colour, Game, Piece, Rules, TURN_LIMIT};
use crate::puzzles::symmetry::Symmetry;
use crate::puzzles::{Direction, pick};

pub(super) fn mutate(rules: Rules, rng: &mut Rng, game: &Game) -> Game {
    let (side, mut pieces) = (game.side, game.pieces.clone());
    let edited = match rng.u8(..14) {
        0..=2 => Some(mixes::edit_nearby(rng, game)),
        3 => Some(game.transformed(Symmetry::nth(rng.u8(1..8)))),
        4 => {
            let cell = (rng.usize(..side), rng.usize(..side));
            let has_room = pieces.len() < MAX_PIECES && !game.is_occupied(cell);
            pieces.insert(
                rng.usize(..=pieces.len()),
                Piece::alone(0, cell, pick(rng, &Direction::ALL)),
            );
            has_room.then(|| game.with_pieces(pieces))
        }
        5 => {
            let moved = pieces.remove(rng.usize(..pieces.len()));
            if pieces.is_empty() || rng.bool() {
                pieces.insert(rng.usize(..=pieces.len()), moved);
            }
            Some(game.with_pieces(pieces))
        }
        6 => {
            let new_side = pick(rng, &[side - 1, side + 1, 12, MAX_SIDE]).clamp(1, MAX_SIDE);
            // Blue acts as the edge did, so that the same game is played on the larger board.
            let colours = resized(side, &game.colours, new_side, pick(rng, &Colour::ALL));
            pieces.retain(|piece| piece.row < new_side && piece.column < new_side);
            let board = Game { side: new_side, colours, pieces: Vec::new() };
            (!pieces.is_empty()).then(|| board.with_pieces(pieces))
        }
        7 | 8 => {
            // A later state of the same game ends that much sooner: a little, any amount, or
            // within a turn of the limit.
            let count = pieces.len();
            let goes = ending_move(rules, game, 3 * TURN_LIMIT).unwrap_or(50 * count);
            let (few, any, near) =
                (rng.usize(1..=2 * count), rng.usize(..=goes), rng.usize(..=2 * count));
            let left = TURN_LIMIT as usize * count + pick(rng, &[count - 1, count, near]) - count;
            let skipped = goes.checked_sub(left).unwrap_or_else(|| pick(rng, &[few, any]));
            restart_after_goes(rules, game, skipped)
        }
        _ => None,
    };
    edited.unwrap_or_else(|| mixes::edit(rng, game))
}
