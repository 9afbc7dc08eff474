//! Games within someone's bounds.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::harness::{Problem, Shape};
use crate::puzzles::bounds::{Bounds, Fit, clamped, narrowed};
use crate::puzzles::layout::{cells, resized};
use crate::puzzles::stack_game::text::{piece_counts, sides};
use crate::puzzles::stack_game::{Colour, Game, Piece, Rules};
use crate::puzzles::{Direction, pick_size};

/// The sides that have room for the fewest pieces, and the numbers of pieces.
fn allowed(bounds: &Bounds) -> [RangeInclusive<usize>; 2] {
    let counts = narrowed("K", &bounds.items, piece_counts(bounds.range));
    let (low, high) = sides(bounds.range).into_inner();
    let roomy = (counts.start() - 1).isqrt() + 1;
    [narrowed("N", &bounds.sides, low.max(roomy)..=high), counts]
}

impl Fit for Rules {
    fn is_within(game: &Game, bounds: &Bounds) -> bool {
        Self::breach(game, bounds.range).is_none()
            && bounds.sides.contains(&game.side)
            && bounds.items.contains(&game.pieces.len())
    }

    fn fit(game: &Game, bounds: &Bounds) -> Game {
        let [sides, counts] = allowed(bounds);
        let side = clamped(game.side, &sides);
        let count = clamped(game.pieces.len(), &counts).min(side * side);
        let colours = resized(game.side, &game.colours, side, Colour::White);
        let mut fitted = Game { side, colours, pieces: Vec::new() };
        let kept = game
            .pieces
            .iter()
            .map(|piece| ((piece.row % side, piece.column % side), piece.direction));
        for (cell, direction) in kept.chain(cells(side).zip(Direction::ALL.into_iter().cycle())) {
            if fitted.pieces.len() < count && !fitted.is_occupied(cell) {
                fitted.pieces.push(Piece::alone(fitted.pieces.len(), cell, direction));
            }
        }
        fitted
    }

    fn shape(rng: &mut Rng, bounds: &Bounds) -> Shape {
        let [allowed_sides, counts] = allowed(bounds);
        if allowed_sides == sides(bounds.range) && counts == piece_counts(bounds.range) {
            return Shape::default();
        }
        let side = pick_size(rng, *allowed_sides.start(), *allowed_sides.end());
        Shape { side: Some(side), pieces: Some(rng.usize(counts).min(side * side)) }
    }

    #[cfg(feature = "proptest")]
    fn from_bytes(bytes: &[u8]) -> Game {
        arbitrary::Unstructured::new(bytes).arbitrary().expect("any bytes are a game")
    }
}
