//! What must hold of any right engine. These catch two engines that are wrong alike.

use twinboard_core::spec::extras::{Disagreement, Related, RelatedCases};
use twinboard_core::spec::{Answer, Machine};

use crate::game2048::{Board, Rules};
use crate::grid::direction::Direction;
use crate::grid::symmetry::Symmetry;

pub(crate) fn broken_by_slide(before: &Board, after: &Board) -> Option<&'static str> {
    let sum = |board: &Board| board.cells.iter().copied().map(u64::from).sum::<u64>();
    (sum(before) != sum(after)).then_some("a slide keeps the tile sum")
}

/// A quarter turn and a mirror generate all eight symmetries of the square.
pub(crate) fn symmetry(
    machine: &mut dyn Machine<Rules>,
    board: &Board,
    direction: Direction,
) -> Result<(), Disagreement> {
    let mut slide = |board: &Board, direction| {
        machine.start(board);
        machine.step(direction);
        machine.state().clone()
    };
    let slid = slide(board, direction);
    for (symmetry, name) in [(Symmetry::QUARTER_TURN, "rotation"), (Symmetry::MIRROR, "reflection")]
    {
        let slid_first = slid.transformed(symmetry);
        let slid_last = slide(&board.transformed(symmetry), symmetry.direction(direction));
        if slid_first != slid_last {
            return Err(Disagreement::invariant(
                format!("a slide of {} commutes with {name} ({direction})", machine.name()),
                (&format!("slide, then {name}"), slid_first.rows_text()),
                (&format!("{name}, then slide"), slid_last.rows_text()),
            ));
        }
    }
    Ok(())
}

pub(crate) fn related_cases(board: &Board, answer: Answer) -> RelatedCases<Board> {
    let invariant = "doubling every tile doubles the answer";
    let doubled = Related { invariant, case: board.map_tiles(|tile| tile * 2), answer: 2 * answer };
    let (invariant, board) = ("turning a board keeps its answer", board.clone());
    let turned = Symmetry::others().map(move |way| Related {
        invariant,
        case: board.transformed(way),
        answer,
    });
    Box::new([doubled].into_iter().chain(turned))
}
