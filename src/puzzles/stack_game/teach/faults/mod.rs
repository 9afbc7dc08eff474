//! The catalogue of stack-game mistakes.

mod cycle_check;
mod engine;

pub(crate) use engine::{Faulty, Model};

use crate::harness::{Answer, FAULTY, Fault, Faults, Machine};
use crate::puzzles::Direction::{Down, Left, Right, Up};
use crate::puzzles::stack_game::engines::machine::Playing;
use crate::puzzles::stack_game::{Game, Rules};
use cycle_check::{Compared, CycleCheck, Earlier};

const LIMIT: &str = "The answer is -1 only if the game would end after turn 1000, or never.";
const FOUR: &str = "The game ends the moment any cell holds four or more pieces.";
const CARRIES: &str = "A piece carries every piece above it, and leaves those below.";
const BOUNCE: &str =
    "At blue or the edge, the mover alone turns round, and then moves by the white or red rule.";
const BLOCKED: &str = "Blocked both ways, a piece keeps its new direction, and nothing moves.";

impl Faults for Rules {
    type Model = Model;

    fn faults(self) -> Vec<Fault<Model>> {
        catalogue(self)
    }

    fn planted(self, model: Model) -> Box<dyn Machine<Self>> {
        Box::new(Playing::new(FAULTY, move |game: &Game| Faulty::new(game, self, &[model])))
    }

    fn solve_with(self, game: &Game, faults: &[Model]) -> Answer {
        Faulty::new(game, self, faults).play().1.into()
    }

    #[cfg(feature = "cli")]
    fn predict(self, game: &Game, faults: &[Model]) -> Option<Answer> {
        let mut program = Faulty::new(game, self, faults);
        let (_, answer) = program.play();
        (!program.has_strayed).then_some(answer.into())
    }
}

fn catalogue(rules: Rules) -> Vec<Fault<Model>> {
    let fault =
        |name, summary, rule, forms: &[Model]| Fault { name, summary, rule, forms: forms.to_vec() };
    let mut faults = vec![
        fault(
            "plays-turn-1001",
            "One turn too many is played, so 1001 is printed in place of -1.",
            LIMIT,
            &[Model::TurnLimit(1001)],
        ),
        fault(
            "stops-at-turn-999",
            "Turn 1000 does not count, so -1 is printed in place of 1000.",
            LIMIT,
            &[Model::TurnLimit(999)],
        ),
        fault(
            "height-exactly-four",
            "Only a stack of exactly four ends the game, so a jump to five or six is missed.",
            FOUR,
            &[false, true].map(|on_any_cell| Model::ExactlyFour { on_any_cell }),
        ),
        fault(
            "counts-blocked-target",
            "Pieces on a blue cell count towards four, though the mover cannot enter it.",
            FOUR,
            &[(false, true), (true, false), (true, true)]
                .map(|(ahead, behind)| Model::CountsBlocked { ahead, behind }),
        ),
        fault(
            "ignores-red-after-bounce",
            "A move onto red does not reverse the pieces when it follows a bounce.",
            BOUNCE,
            &[Model::IgnoresRedAfterBounce],
        ),
        fault(
            "red-reverses-whole-cell",
            "A move onto red also reverses the pieces that were already there.",
            "On red only the moving pieces are reversed, and they go on top.",
            &[true, false].map(|as_one| Model::RedReversesCell { as_one }),
        ),
        fault(
            "reverses-when-stuck-on-red",
            "A piece on red that is blocked both ways reverses its stack without moving.",
            BLOCKED,
            &[false, true].map(|whole_cell| Model::ReversesWhenStuck { whole_cell }),
        ),
        fault(
            "riders-turn-too",
            "A bounce also reverses the directions of the carried pieces.",
            BOUNCE,
            &[true, false].map(|when_stuck| Model::RidersTurn { when_stuck }),
        ),
        fault(
            "riders-take-direction",
            "The carried pieces are given the mover's direction.",
            "A carried piece keeps its own direction.",
            &[false, true]
                .map(|only_after_bounce| Model::RidersTakeDirection { only_after_bounce }),
        ),
        fault(
            "end-misses-last-line",
            "The test for four pieces leaves out the last row or column.",
            FOUR,
            &[(true, true), (true, false), (false, true)]
                .map(|(row, column)| Model::EndMisses { row, column }),
        ),
        fault(
            "second-bounce-unchecked",
            "After turning round, a piece is not tested against the edge, and steps off the board.",
            BLOCKED,
            &[Model::LeavesBoard],
        ),
        fault(
            "riders-keep-position",
            "The recorded cells of carried pieces are not updated.",
            CARRIES,
            &[false, true].map(|takes_strangers| Model::RidersKeepPosition { takes_strangers }),
        ),
        fault(
            "position-not-stored",
            "No piece's recorded cell is updated after a move, not even the mover's.",
            CARRIES,
            &[false, true].map(|takes_strangers| Model::NoPositionStored { takes_strangers }),
        ),
        fault(
            "one-direction-never-reverses",
            "One direction reverses to itself, so a piece that is blocked that way never turns round.",
            BOUNCE,
            &[Down, Up, Left, Right].map(Model::NeverReverses),
        ),
        fault(
            "bounce-leaves-riders",
            "After a bounce the mover goes alone, without the pieces above it.",
            CARRIES,
            &[Model::BounceLeavesRiders],
        ),
        fault(
            "stays-after-bounce",
            "A piece that turns round does not move until its next go.",
            BOUNCE,
            &[Model::StaysAfterBounce],
        ),
        fault(
            "forgets-new-direction",
            "A piece that bounces moves back, but its new direction is not stored.",
            BOUNCE,
            &[false, true].map(|when_stuck| Model::ForgetsTurn { when_stuck }),
        ),
        fault(
            "stuck-on-blue-start",
            "A piece that starts on a blue cell never moves.",
            "Only the colour of the cell ahead decides a move.",
            &[Model::StuckOnBlue],
        ),
        fault(
            "cycle-check-ignores-direction",
            "The program gives up when the positions repeat, though the directions differ.",
            LIMIT,
            &[
                CycleCheck(Earlier::StartAndTurns, Compared::CellAndLevel),
                CycleCheck(Earlier::StartAndTurns, Compared::Cell),
                CycleCheck(Earlier::Start, Compared::CellAndLevel),
                CycleCheck(Earlier::Turns, Compared::CellAndLevel),
                CycleCheck(Earlier::Turns, Compared::Cell),
                CycleCheck(Earlier::Previous, Compared::Cell),
            ]
            .map(Model::GivesUpOnRepeat),
        ),
        fault(
            "cycle-check-ignores-order",
            "The program gives up when cells and directions repeat, though a stack's order differs.",
            LIMIT,
            &[Model::GivesUpOnRepeat(CycleCheck(
                Earlier::StartAndTurns,
                Compared::CellAndDirection,
            ))],
        ),
    ];
    // Where only bottom pieces move, stacks never split and a blocked piece is never carried
    // away, so the first three of these change no answer.
    faults.extend(match rules {
        Rules::EVERY_PIECE => vec![
            fault(
                "keeps-direction-when-blocked",
                "A piece that is blocked both ways ends up facing its old direction.",
                BLOCKED,
                &[Model::KeepsDirectionWhenBlocked],
            ),
            fault(
                "checks-height-after-turn",
                "Stacks are measured only when the turn is over, after one of four may have split.",
                FOUR,
                &[false, true].map(|exactly| Model::ChecksAfterTurn { exactly }),
            ),
            fault(
                "takes-whole-stack",
                "The pieces below the mover come along too.",
                CARRIES,
                &[Model::TakesWholeStack],
            ),
            fault(
                "only-bottom-moves",
                "Only the bottom piece of a stack moves, as in problem 17780.",
                "Every piece moves on its go, wherever it is in its stack.",
                &[Model::SiblingRules],
            ),
        ],
        _ => vec![fault(
            "every-piece-moves",
            "Pieces above the bottom of a stack move too, as in problem 17837.",
            "A piece that is not at the bottom of its stack does nothing on its go.",
            &[Model::SiblingRules],
        )],
    });
    faults
}
