//! The catalogue of 2048 mistakes.

mod line;
mod machine;
mod model;
pub(super) mod search;

pub(crate) use model::Model;
#[cfg(any(test, feature = "cli"))]
pub(crate) use model::shared_board_moves;

use crate::harness::{Answer, Fault, Faults, Machine};
use crate::puzzles::Direction::{self, Down, Left, Right, Up};
use crate::puzzles::game2048::{Board, Rules};
use line::{Gap, KeptMarks, KeptSource, LineSlip};

const ONCE: &str = "A tile made by a merge does not merge again in that move.";
const MEET: &str = "Tiles slide as far as they can, and every two equal tiles that meet merge.";
const ANY_ORDER: &str = "Any of the four directions may be played at any move.";
const AFRESH: &str = "Every sequence of moves starts from the board in the input.";
const LARGEST: &str = "The answer is the largest tile on the board, however it got there.";

impl Faults for Rules {
    type Model = Model;

    fn faults(self) -> Vec<Fault<Model>> {
        catalogue(self)
    }

    fn solve_with(self, board: &Board, faults: &[Model]) -> Answer {
        search::Program(faults).solve(board, self)
    }

    #[cfg(feature = "cli")]
    fn predict(self, board: &Board, faults: &[Model]) -> Option<Answer> {
        Some(self.solve_with(board, faults))
            .filter(|&answer| answer < super::marked::LARGEST_TILE.into())
    }

    fn planted(self, model: Model) -> Box<dyn Machine<Self>> {
        Box::new(machine::Planted { rules: self, model, boards: Vec::new() })
    }
}

fn catalogue(rules: Rules) -> Vec<Fault<Model>> {
    let fault =
        |name, summary, rule, forms: &[Model]| Fault { name, summary, rule, forms: forms.to_vec() };
    let mut faults = vec![
        fault(
            "merges-twice",
            "A tile made by a merge merges again in the same move.",
            ONCE,
            &in_any_direction(&[LineSlip::MergesAgain, LineSlip::Cascades]),
        ),
        fault(
            "merges-twice-across-gap",
            "A merged tile merges again in the same move when a gap lies between, as in 2 0 2 4.",
            ONCE,
            &in_any_direction(
                &[Gap::InsidePair, Gap::AfterPair, Gap::Either].map(LineSlip::MergesAgainAcross),
            ),
        ),
        fault(
            "merges-from-wrong-end",
            "Tiles are paired from the wrong end: 2 2 2 pushed right gives 0 4 2.",
            "The tiles nearest the wall being pushed towards merge first.",
            &from_wrong_end(),
        ),
        fault(
            "no-merge-across-gap",
            "Only touching tiles merge, so 2 0 2 stays two tiles.",
            MEET,
            &in_any_direction(&[LineSlip::OnlyTouchingMerge]),
        ),
        fault(
            "one-merge-per-line",
            "A row or column stops merging after its first pair.",
            MEET,
            &in_any_direction(&[LineSlip::OneMerge]),
        ),
        fault(
            "merges-past-blocker",
            "Equal tiles merge through a different tile between them, as in 2 4 2.",
            "Two tiles merge only when nothing but empty cells lies between them.",
            &in_any_direction(&[20, 1].map(LineSlip::MergesPast)),
        ),
        fault(
            "leaves-gap-after-merge",
            "The tiles behind a merged pair do not close up: 2 2 4 gives 4 0 4.",
            MEET,
            &in_any_direction(&[LineSlip::LeavesGapAfterMerge]),
        ),
        fault(
            "slides-one-cell",
            "A tile moves by one cell, however far it could go.",
            MEET,
            &in_any_direction(&[LineSlip::OneCell]),
        ),
        fault(
            "line-written-reversed",
            "The tiles of a line are written back in the wrong order: 2 4 0 pushed left gives 4 2 0.",
            "Tiles keep their order in a move.",
            // In two opposite directions it is a mirror image of `merges-from-wrong-end`.
            &in_any_direction(&[LineSlip::Reversed])[1..7],
        ),
        fault(
            "merge-keeps-source",
            "The tile that merges into another is not removed: 2 2 0 pushed left gives 4 2 0.",
            "Two equal tiles that meet become one tile of twice the value.",
            &[
                KeptSource::Walking { stops: true },
                KeptSource::Walking { stops: false },
                KeptSource::ClosedUp { skips: true },
                KeptSource::ClosedUp { skips: false },
                KeptSource::Jumping,
            ]
            .map(Model::KeepsSource),
        ),
        fault(
            "merge-marks-kept",
            "The \"already merged\" marks are not cleared before the next move.",
            "A merged tile may merge again in any later move.",
            &[KeptMarks::Cells, KeptMarks::Tiles, KeptMarks::TargetTiles].map(Model::Marks),
        ),
        fault(
            "board-not-copied",
            "The branches of the search share one board, so moves are never taken back.",
            AFRESH,
            &every_order().map(Model::SharedBoard).collect::<Vec<_>>(),
        ),
        fault(
            "one-copy-for-four-moves",
            "The four moves of a step are made one after another on one copy of the board.",
            AFRESH,
            &every_order().map(Model::OneCopy).collect::<Vec<_>>(),
        ),
        fault(
            "visited-set-ignores-depth",
            "A board that was first met late is not searched again when it is met sooner.",
            ANY_ORDER,
            &[true, false]
                .into_iter()
                .flat_map(|marks_leaves| {
                    every_order().map(move |order| Model::ForgetsDepth { order, marks_leaves })
                })
                .collect::<Vec<_>>(),
        ),
        fault(
            "last-leaf-wins",
            "Each finished sequence overwrites the answer, so only the last one counts.",
            "The answer is the largest tile that any sequence makes.",
            &[Right, Down, Left, Up].map(|last| Model::OneSequence([last; 4], None)),
        ),
        fault(
            "plan-ignored",
            "One fixed sequence of moves is played, whatever the search has chosen.",
            ANY_ORDER,
            &every_order()
                .flat_map(|order| {
                    [None, Some(order[1]), Some(order[2]), Some(order[3])]
                        .map(|then| Model::OneSequence(order, then))
                })
                .collect::<Vec<_>>(),
        ),
        fault(
            "three-directions",
            "One of the four directions is never tried.",
            ANY_ORDER,
            &[Down, Up, Left, Right].map(Model::Skips),
        ),
        fault(
            "never-repeats-direction",
            "The direction just played is skipped, though playing it again can merge more.",
            ANY_ORDER,
            &[Model::NeverRepeats],
        ),
        fault(
            "never-reverses-direction",
            "The opposite of the last move is skipped, though it does not undo that move.",
            ANY_ORDER,
            &[Model::NeverReverses],
        ),
        fault(
            "stops-when-nothing-merges",
            "A branch ends at a move without a merge, though that move can line tiles up.",
            ANY_ORDER,
            &[Model::NeedsMerge],
        ),
        fault(
            "stops-after-two-idle-moves",
            "A branch ends at the second move in a row without a merge, though tiles may need both.",
            ANY_ORDER,
            &[Model::NeedsMergeSoon],
        ),
        fault(
            "stops-when-largest-stays",
            "A branch ends at a move that does not make a new largest tile.",
            ANY_ORDER,
            &[Model::NeedsLargerTile],
        ),
        fault(
            "counts-only-merged-tiles",
            "Only merges update the maximum, so the starting tiles are left out.",
            LARGEST,
            &[0, 2].map(Model::CountsOnlyMerges),
        ),
        fault(
            "no-answer-when-stuck",
            "Moves that change nothing are skipped, so a board that cannot move is never scored.",
            LARGEST,
            &[(0, false), (0, true), (-1, false), (-1, true)].map(|(start, knows_one_cell)| {
                Model::ScoresOnlyFullBranches { start, knows_one_cell }
            }),
        ),
        fault(
            "overflows-16-bits",
            "The answer never reaches 32768, as when tiles are kept in 16 bits.",
            "Five merges in a row turn tiles of 1024 into 32768.",
            &[Model::ShortTiles, Model::ShortAnswer],
        ),
    ];
    let (limit, miscounts): (_, &[(_, _, &[usize])]) = match rules {
        Rules::EASY => (
            "Up to five moves may be made.",
            &[
                ("four-moves", "The search makes one move too few.", &[4]),
                ("six-moves", "The search makes one move too many.", &[6]),
                ("ten-moves", "The search makes ten moves, as in problem 12094.", &[10]),
                // Without these, such a search would be taken for one of its neighbours.
                ("too-many-moves", "The search makes several moves too many.", &[7, 8, 9, 11]),
            ],
        ),
        _ => (
            "Up to ten moves may be made.",
            &[
                ("five-moves", "The search makes five moves, as in problem 12100.", &[5]),
                ("nine-moves", "The search makes one move too few.", &[9]),
                ("eleven-moves", "The search makes one move too many.", &[11]),
            ],
        ),
    };
    for &(name, summary, counts) in miscounts {
        let forms = counts.iter().copied().map(Model::Moves).collect();
        faults.push(Fault { name, summary, rule: limit, forms });
    }
    faults
}

/// The sets of directions that tend to share code.
const DIRECTION_SETS: [&[Direction]; 9] = [
    &Direction::ALL,
    &[Right],
    &[Left],
    &[Up],
    &[Down],
    &[Right, Down],
    &[Left, Up],
    &[Left, Right],
    &[Up, Down],
];

fn in_any_direction(slips: &[LineSlip]) -> Vec<Model> {
    let forms = |set| slips.iter().map(move |&slip| Model::Line(slip, set));
    DIRECTION_SETS.into_iter().flat_map(forms).collect()
}

/// Its usual form is a right move that was copied from the left move.
fn from_wrong_end() -> Vec<Model> {
    let mut forms = in_any_direction(&[LineSlip::PairsFromFarEnd]);
    forms.swap(0, 1);
    forms
}

fn every_order() -> impl Iterator<Item = [Direction; 4]> {
    let spelled =
        |digits: usize| [6, 4, 2, 0].map(|shift| [Up, Down, Left, Right][digits >> shift & 3]);
    (0..256).map(spelled).filter(|order| Direction::ALL.iter().all(|each| order.contains(each)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_does_what_its_summary_says() {
        let slips: [(LineSlip, [u32; 4], [u32; 4]); 14] = [
            (LineSlip::OneCell, [0, 0, 2, 4], [0, 2, 4, 0]),
            (LineSlip::Reversed, [2, 2, 0, 8], [8, 4, 0, 0]),
            (LineSlip::MergesAgain, [2, 2, 4, 0], [8, 0, 0, 0]),
            (LineSlip::MergesAgain, [4, 2, 2, 0], [4, 4, 0, 0]),
            (LineSlip::Cascades, [4, 2, 2, 0], [8, 0, 0, 0]),
            (LineSlip::MergesAgainAcross(Gap::InsidePair), [2, 0, 2, 4], [8, 0, 0, 0]),
            (LineSlip::MergesAgainAcross(Gap::InsidePair), [2, 2, 0, 4], [4, 4, 0, 0]),
            (LineSlip::MergesAgainAcross(Gap::AfterPair), [2, 2, 0, 4], [8, 0, 0, 0]),
            (LineSlip::MergesAgainAcross(Gap::Either), [0, 2, 2, 4], [4, 4, 0, 0]),
            (LineSlip::PairsFromFarEnd, [2, 2, 2, 0], [2, 4, 0, 0]),
            (LineSlip::OnlyTouchingMerge, [2, 0, 2, 2], [2, 4, 0, 0]),
            (LineSlip::OneMerge, [2, 2, 8, 8], [4, 8, 8, 0]),
            (LineSlip::MergesPast(20), [2, 4, 8, 2], [4, 4, 8, 0]),
            (LineSlip::LeavesGapAfterMerge, [0, 2, 2, 4], [4, 0, 4, 0]),
        ];
        for (slip, line, expected) in slips {
            let mut out = [0; 4];
            slip.slide(&line, &mut out);
            assert_eq!(out, expected, "{slip:?} on {line:?}");
        }
    }

    #[test]
    fn a_kept_source_stays_on_the_board() {
        let kept = [
            (KeptSource::Walking { stops: true }, "4 2 4 0"),
            (KeptSource::Walking { stops: false }, "4 2 4 0"),
            (KeptSource::ClosedUp { skips: true }, "4 2 4 0"),
            (KeptSource::Jumping, "4 4 2 0"),
        ];
        let board = format!("4  2 0 2 4 {}", "0 ".repeat(12)).parse().unwrap();
        for (form, row) in kept {
            assert!(Model::KeepsSource(form).slide(&board, Left).rows_text().starts_with(row));
        }
    }

    #[test]
    fn a_visited_set_without_depths_loses_the_known_board() {
        let board: Board = "3  4 0 2  8 0 0  4 0 0".parse().unwrap();
        let fault = Rules::EASY
            .faults()
            .into_iter()
            .find(|fault| fault.name == "visited-set-ignores-depth");
        assert!(
            fault.unwrap().forms.iter().any(|&form| Rules::EASY.solve_wrongly(&board, form) == 8)
        );
        assert_eq!(Rules::EASY.solve_with(&board, &[]), 16);
    }

    #[test]
    fn a_shared_board_gets_the_moves_of_the_whole_tree() {
        let moves: Vec<_> = shared_board_moves([Up, Down, Left, Right], 2).collect();
        assert_eq!(moves[..7], [Up, Up, Down, Left, Right, Down, Up]);
        assert_eq!(moves.len(), 4 + 16);
        assert_eq!(every_order().count(), 24);
    }
}
