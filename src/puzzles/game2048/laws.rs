//! What must hold of any right engine. These catch two engines that are wrong alike.

use super::board::{Board, Rules};
use super::search::Engine;
use crate::puzzle::{Answer, Disagreement, Side};
use crate::puzzles::Direction;
use crate::puzzles::symmetry::Symmetry;

pub(super) fn tile_sum(
    before: &Board,
    direction: Direction,
    after: &Board,
) -> Result<(), Disagreement> {
    let sum = |board: &Board| board.cells.iter().copied().map(u64::from).sum::<u64>();
    if sum(before) == sum(after) {
        return Ok(());
    }
    Err(Disagreement::at(
        format!("law: a slide keeps the tile sum ({direction})"),
        Side::new("before", before.rows_text()),
        Side::new("after", after.rows_text()),
    ))
}

/// A quarter turn and a mirror generate all eight symmetries of the square.
pub(super) fn symmetry(
    engine: &dyn Engine,
    board: &Board,
    direction: Direction,
) -> Result<(), Disagreement> {
    let slid = engine.slide(board, direction);
    for (symmetry, name) in [(Symmetry::QUARTER_TURN, "rotation"), (Symmetry::MIRROR, "reflection")]
    {
        let slid_first = slid.transformed(symmetry);
        let slid_last = engine.slide(&board.transformed(symmetry), symmetry.direction(direction));
        if slid_first != slid_last {
            return Err(Disagreement::at(
                format!("law: a slide commutes with {name} ({direction})"),
                Side::new(&format!("slide, then {name}"), slid_first.rows_text()),
                Side::new(&format!("{name}, then slide"), slid_last.rows_text()),
            ));
        }
    }
    Ok(())
}

pub(super) fn doubling(
    engine: &dyn Engine,
    board: &Board,
    rules: Rules,
    answer: Answer,
) -> Result<(), Disagreement> {
    let doubled = engine.solve(&board.map_tiles(|tile| tile * 2), rules);
    Disagreement::unless_equal(
        "law: doubling every tile doubles the answer",
        ("twice the answer", answer * 2),
        ("with doubled tiles", doubled.into()),
    )
}
