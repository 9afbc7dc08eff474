//! What must hold of any right engine. These catch two engines that are wrong alike.

use crate::stack_game::position::Place;
use crate::stack_game::{Game, Position};

const LEVEL: Place = 0xff;
const CELL_AND_LEVEL: Place = 0xff_ffff;

/// The invariant that a move by `mover` breaks, if any. `before` keeps the invariants.
#[inline]
pub(crate) fn broken_by_move(
    game: &Game,
    before: &Position,
    mover: usize,
    after: &Position,
) -> Option<&'static str> {
    let count = game.pieces.len();
    let mut is_placed = after.listed == count;
    let mut has_turned_unasked = false;
    let lies_at = |wanted: Place| {
        after
            .places
            .iter()
            .filter(|&&place| place & CELL_AND_LEVEL == wanted & CELL_AND_LEVEL)
            .count()
    };
    // Only a piece that changed its place can be misplaced, or have left another in the air.
    for (number, (&old, &new)) in before.places.iter().zip(&after.places).enumerate() {
        if old != new {
            let [_, column, row, _] = new.to_le_bytes().map(usize::from);
            is_placed &= number < count
                && game.colour(row, column).is_some()
                && lies_at(new) == 1
                && (new & LEVEL == 0 || lies_at(new - 1) == 1)
                && lies_at(old + 1) <= lies_at(old);
            has_turned_unasked |= number != mover && old & !CELL_AND_LEVEL != new & !CELL_AND_LEVEL;
        }
    }
    if !is_placed {
        return Some("every piece is in exactly one place");
    }
    has_turned_unasked.then_some("only the mover's direction changes")
}
