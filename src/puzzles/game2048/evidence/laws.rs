//! What must hold of any right engine. These catch two engines that are wrong alike.

use twinboard::spec::extras::{Disagreement, Twin};
use twinboard::spec::{Answer, Machine};

use crate::puzzles::Direction;
use crate::puzzles::game2048::{Board, Rules};
use crate::puzzles::symmetry::Symmetry;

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
            return Err(Disagreement::law(
                format!("a slide of {} commutes with {name} ({direction})", machine.name()),
                (&format!("slide, then {name}"), slid_first.rows_text()),
                (&format!("{name}, then slide"), slid_last.rows_text()),
            ));
        }
    }
    Ok(())
}

pub(crate) fn twins(board: &Board, answer: Answer) -> impl Iterator<Item = Twin<Board>> {
    let law = "doubling every tile doubles the answer";
    let doubled = Twin { law, case: board.map_tiles(|tile| tile * 2), answer: 2 * answer };
    let law = "turning a board keeps its answer";
    let turned =
        Symmetry::others().map(move |way| Twin { law, case: board.transformed(way), answer });
    [doubled].into_iter().chain(turned)
}
