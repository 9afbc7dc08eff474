//! What must hold of any right engine. These catch two engines that are wrong alike.

use super::game::{Game, MAX_PIECES, Piece};
use crate::puzzle::{Answer, Disagreement};
use crate::puzzles::layout::MAX_SIDE;
use crate::puzzles::symmetry::Symmetry;

/// The law that a move by `mover` breaks, if any. Both states are in the order of the numbers.
pub(super) fn broken_by_move(
    game: &Game,
    before: &[Piece],
    mover: usize,
    after: &[Piece],
) -> Option<&'static str> {
    if after.len() != before.len() || !is_one_of_each_in_stacks(game, after) {
        return Some("every piece is in exactly one place");
    }
    let turned_unasked =
        |(old, new): (&Piece, &Piece)| old.number != mover && old.direction != new.direction;
    before.iter().zip(after).any(turned_unasked).then_some("only the mover's direction changes")
}

fn is_one_of_each_in_stacks(game: &Game, state: &[Piece]) -> bool {
    // One bit for each level that is taken on each cell.
    let mut taken = [[0_u16; MAX_SIDE]; MAX_SIDE];
    for (number, piece) in state.iter().enumerate() {
        let is_in_range =
            piece.level < MAX_PIECES && game.colour(piece.row, piece.column).is_some();
        if piece.number != number || !is_in_range {
            return false;
        }
        let (levels, own) = (&mut taken[piece.row][piece.column], 1 << piece.level);
        if *levels & own != 0 {
            return false;
        }
        *levels += own;
    }
    // Levels from 0 up, with none missing, make one less than a power of two.
    state.iter().all(|piece| (taken[piece.row][piece.column] + 1).is_power_of_two())
}

/// These two mirrors generate all eight symmetries of the square.
pub(super) fn mirroring(
    game: &Game,
    answer: Answer,
    solve: impl Fn(&Game) -> Answer,
) -> Result<(), Disagreement> {
    [Symmetry::MIRROR, Symmetry::TRANSPOSE].into_iter().try_for_each(|mirror| {
        Disagreement::unless_equal(
            "law: mirroring a game keeps its answer",
            ("as given", answer),
            ("mirrored", solve(&game.transformed(mirror))),
        )
    })
}
