//! What must hold of any right engine. These catch two engines that are wrong alike.

use super::game::{Game, Piece};
use crate::puzzle::{Answer, Disagreement};
use crate::puzzles::symmetry::Symmetry;

/// The law that a move by `mover` breaks, if any. Both states are in the order of the numbers.
pub(super) fn broken_by_move(
    game: &Game,
    before: &[Piece],
    mover: usize,
    after: &[Piece],
) -> Option<&'static str> {
    let is_placed = |(number, piece): (usize, &Piece)| {
        // The levels on its cell, one bit each, must be 0, 1, 2 ... with none twice or missing.
        let beside = after.iter().filter(|other| other.cell() == piece.cell());
        let (levels, height) = beside.fold((0_u64, 0), |(levels, height), other| {
            (levels + (1 << other.level.min(32)), height + 1)
        });
        piece.number == number
            && game.colour(piece.row, piece.column).is_some()
            && levels == (1 << height) - 1
    };
    if after.len() != before.len() || !after.iter().enumerate().all(is_placed) {
        return Some("every piece is in exactly one place");
    }
    let turned_unasked =
        |(old, new): (&Piece, &Piece)| old.number != mover && old.direction != new.direction;
    before.iter().zip(after).any(turned_unasked).then_some("only the mover's direction changes")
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
