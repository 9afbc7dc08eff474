//! The catalogue of stack-game mistakes.

use twinboard_core::spec::extras::{Fault, Features, Mutant};

use super::cycle_check::{Aspect, CycleCheck, Earlier};
use super::mistake::Action::*;
use super::mistake::{Action, Mistake};
use super::repair_templates;
use crate::grid::direction::Direction::{Down, Left, Right, Up};
use crate::stack_game::Rules;
use crate::stack_game::features::{ENTERS, FACING, GO, LEFT};

const LIMIT: &str = "The answer is -1 only if the game would end after turn 1000, or never.";
const FOUR: &str = "The game ends the moment any cell holds four or more pieces.";
const CARRIES: &str = "A piece carries every piece above it, and leaves those below.";
const BOUNCE: &str =
    "At blue or the edge, the mover alone turns round, and then moves by the white or red rule.";
const BLOCKED: &str = "Blocked both ways, a piece keeps its new direction, and nothing moves.";

fn mutant(action: Action, when: Features, unless: Features) -> Mistake {
    Mistake::Mutant(Mutant { action: action as usize, when, unless })
}

pub(super) fn catalogue(rules: Rules) -> Vec<Fault<Mistake>> {
    let (turns, is_stuck) = (GO.is(1), GO.is(2));
    let unstored = |of_mover| {
        [false, true].map(|takes_strangers| Mistake::KeepsPosition { of_mover, takes_strangers })
    };
    let mut faults = vec![
        Fault::new(
            "plays-turn-1001",
            "One turn too many is played, so 1001 is printed in place of -1.",
            LIMIT,
            [Mistake::TurnLimit(1001)],
        )
        .mended_by(repair_templates::LIMIT),
        Fault::new(
            "stops-at-turn-999",
            "Turn 1000 does not count, so -1 is printed in place of 1000.",
            LIMIT,
            [Mistake::TurnLimit(999)],
        )
        .mended_by(repair_templates::LIMIT),
        Fault::new(
            "height-exactly-four",
            "Only a stack of exactly four ends the game, so a jump to five or six is missed.",
            FOUR,
            [false, true].map(|on_any_cell| Mistake::ExactlyFour { on_any_cell }),
        )
        .mended_by(repair_templates::FOUR_OR_MORE),
        Fault::new(
            "counts-blocked-target",
            "Pieces on a blue cell count towards four, though the mover cannot enter it.",
            FOUR,
            [(false, true), (true, false), (true, true)]
                .map(|(ahead, behind)| Mistake::CountsBlocked { ahead, behind }),
        )
        .mended_by(repair_templates::NOT_BLUE),
        Fault::new(
            "ignores-red-after-bounce",
            "A move onto red does not reverse the pieces when it follows a bounce.",
            BOUNCE,
            [mutant(GetsOrderWrong, turns | ENTERS.is(1), 0)],
        )
        .mended_by(repair_templates::REVERSE_ON_RED),
        Fault::new(
            "red-reverses-whole-cell",
            "A move onto red also reverses the pieces that were already there.",
            "On red only the moving pieces are reversed, and they go on top.",
            [true, false].map(|as_one| Mistake::RedReversesCell { as_one }),
        )
        .mended_by(repair_templates::REVERSE_MOVERS),
        Fault::new(
            "reverses-when-stuck-on-red",
            "A piece on red that is blocked both ways reverses its stack without moving.",
            BLOCKED,
            [false, true].map(|whole_cell| Mistake::ReversesWhenStuck { whole_cell }),
        ),
        Fault::new(
            "riders-turn-too",
            "A bounce also reverses the directions of the carried pieces.",
            BOUNCE,
            [true, false].map(|when_stuck| Mistake::RidersTurn { when_stuck }),
        ),
        Fault::new(
            "riders-take-direction",
            "The carried pieces are given the mover's direction.",
            "A carried piece keeps its own direction.",
            [false, true]
                .map(|only_after_bounce| Mistake::RidersTakeDirection { only_after_bounce }),
        ),
        Fault::new(
            "end-misses-last-line",
            "The test for four pieces leaves out the last row or column.",
            FOUR,
            [(true, true), (true, false), (false, true)]
                .map(|(row, column)| Mistake::EndMisses { row, column }),
        ),
        Fault::new(
            "second-bounce-unchecked",
            "After turning round, a piece is not tested against the edge, and steps off the board.",
            BLOCKED,
            [Mistake::LeavesBoard],
        ),
        Fault::new(
            "riders-keep-position",
            "The recorded cells of carried pieces are not updated.",
            CARRIES,
            unstored(false),
        )
        .mended_by(repair_templates::STORE_CELLS),
        Fault::new(
            "position-not-stored",
            "No piece's recorded cell is updated after a move, not even the mover's.",
            CARRIES,
            unstored(true),
        )
        .mended_by(repair_templates::STORE_CELLS),
        Fault::new(
            "one-direction-never-reverses",
            "One direction reverses to itself, so a piece that is blocked that way never turns round.",
            BOUNCE,
            [Down, Up, Left, Right].map(|way| mutant(SitsOut, turns | FACING.is(way as usize), 0)),
        ),
        Fault::new(
            "bounce-leaves-riders",
            "After a bounce the mover goes alone, without the pieces above it.",
            CARRIES,
            [mutant(GoesAlone, turns, 0)],
        ),
        Fault::new(
            "stays-after-bounce",
            "A piece that turns round does not move until its next go.",
            BOUNCE,
            [mutant(Stays, turns, 0)],
        ),
        Fault::new(
            "forgets-new-direction",
            "A piece that bounces moves back, but its new direction is not stored.",
            BOUNCE,
            [is_stuck, 0].map(|unless| mutant(KeepsDirection, 0, unless)),
        )
        .mended_by(repair_templates::STORE_DIRECTION),
        Fault::new(
            "stuck-on-blue-start",
            "A piece that starts on a blue cell never moves.",
            "Only the colour of the cell ahead decides a move.",
            [mutant(SitsOut, LEFT.is(2), 0)],
        ),
        Fault::new(
            "cycle-check-ignores-direction",
            "The program gives up when the positions repeat, though the directions differ.",
            LIMIT,
            [
                CycleCheck(Earlier::StartAndTurns, Aspect::CellAndLevel),
                CycleCheck(Earlier::StartAndTurns, Aspect::Cell),
                CycleCheck(Earlier::Start, Aspect::CellAndLevel),
                CycleCheck(Earlier::Turns, Aspect::CellAndLevel),
                CycleCheck(Earlier::Turns, Aspect::Cell),
                CycleCheck(Earlier::Previous, Aspect::Cell),
            ]
            .map(Mistake::GivesUpOnRepeat),
        ),
        Fault::new(
            "cycle-check-ignores-order",
            "The program gives up when cells and directions repeat, though a stack's order differs.",
            LIMIT,
            [Mistake::GivesUpOnRepeat(CycleCheck(
                Earlier::StartAndTurns,
                Aspect::CellAndDirection,
            ))],
        ),
    ];
    // Where only bottom pieces move, stacks never split and a blocked piece is never carried
    // away, so the first three of these change no answer.
    faults.extend(match rules {
        Rules::EVERY_PIECE => vec![
            Fault::new(
                "keeps-direction-when-blocked",
                "A piece that is blocked both ways ends up facing its old direction.",
                BLOCKED,
                [mutant(KeepsDirection, is_stuck, 0)],
            )
            .mended_by(repair_templates::STORE_DIRECTION),
            Fault::new(
                "checks-height-after-turn",
                "Stacks are measured only when the turn is over, after one of four may have split.",
                FOUR,
                [false, true].map(|exactly| Mistake::ChecksAfterTurn { exactly }),
            ),
            Fault::new(
                "takes-whole-stack",
                "The pieces below the mover come along too.",
                CARRIES,
                [mutant(TakesWholeStack, 0, 0)],
            ),
            Fault::new(
                "only-bottom-moves",
                "Only the bottom piece of a stack moves, as in problem 17780.",
                "Every piece moves on its go, wherever it is in its stack.",
                [Mistake::SiblingRules],
            ),
        ],
        _ => vec![
            Fault::new(
                "every-piece-moves",
                "Pieces above the bottom of a stack move too, as in problem 17837.",
                "A piece that is not at the bottom of its stack does nothing on its go.",
                [Mistake::SiblingRules],
            )
            .mended_by(repair_templates::BOTTOM_ONLY),
        ],
    });
    faults
}
