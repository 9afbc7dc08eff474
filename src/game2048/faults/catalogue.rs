//! The catalogue of 2048 mistakes.

use twinboard_core::spec::extras::{Fault, Features, Mutant};

use super::line::Action;
use super::line::Action::*;
use super::mistake::Mistake;
use super::repair_templates;
use super::routines::{KeptMarks, KeptSource, Pairing};
use crate::game2048::Rules;
use crate::game2048::features::{DIRECTION, GAP, GAP_NEAR, MERGES, PREVIOUS};
use crate::grid::direction::Direction;
use crate::grid::direction::Direction::{Down, Left, Right, Up};

const ONCE: &str = "A tile made by a merge does not merge again in that move.";
const MEET: &str = "Tiles slide as far as they can, and every two equal tiles that meet merge.";
const ANY_ORDER: &str = "Any of the four directions may be played at any move.";
const AFRESH: &str = "Every sequence of moves starts from the board in the input.";
const LARGEST: &str = "The answer is the largest tile on the board, however it got there.";

pub(super) fn catalogue(rules: Rules) -> Vec<Fault<Mistake>> {
    let mut faults = vec![
        Fault::new(
            "merges-twice",
            "A tile made by a merge merges again in the same move.",
            ONCE,
            mutants(&[(MergesAgain, 0, 0), (Cascades, 0, 0)]),
        )
        .mended_by(repair_templates::MERGE_ONCE),
        Fault::new(
            "merges-twice-across-gap",
            "A merged tile merges again in the same move when a gap lies between, as in 2 0 2 4.",
            ONCE,
            // The gap lies inside the pair, after it, or either.
            mutants(&[
                (MergesAgain, GAP_NEAR.is(0), 0),
                (MergesAgain, 0, GAP.is(0)),
                (MergesAgain, 0, GAP_NEAR.is(1)),
            ]),
        )
        .mended_by(repair_templates::MERGE_ONCE),
        Fault::new(
            "merges-from-wrong-end",
            "Tiles are paired from the wrong end: 2 2 2 pushed right gives 0 4 2.",
            "The tiles nearest the wall being pushed towards merge first.",
            from_wrong_end(),
        ),
        Fault::new(
            "no-merge-across-gap",
            "Only touching tiles merge, so 2 0 2 stays two tiles.",
            MEET,
            mutants(&[(DoesNotMerge, 0, GAP.is(0))]),
        ),
        Fault::new(
            "one-merge-per-line",
            "A row or column stops merging after its first pair.",
            MEET,
            mutants(&[(DoesNotMerge, 0, MERGES.is(0))]),
        ),
        Fault::new(
            "merges-past-blocker",
            "Equal tiles merge through a different tile between them, as in 2 4 2.",
            "Two tiles merge only when nothing but empty cells lies between them.",
            pairings(&[20, 1].map(Pairing::Past)),
        )
        .mended_by(repair_templates::STOP_AT_TILE),
        Fault::new(
            "leaves-gap-after-merge",
            "The tiles behind a merged pair do not close up: 2 2 4 gives 4 0 4.",
            MEET,
            mutants(&[(LeavesGap, 0, 0)]),
        ),
        Fault::new(
            "slides-one-cell",
            "A tile moves by one cell, however far it could go.",
            MEET,
            mutants(&[(GoesOneCell, 0, 0)]),
        ),
        Fault::new(
            "line-written-reversed",
            "The tiles of a line are written back in the wrong order: 2 4 0 pushed left gives 4 2 0.",
            "Tiles keep their order in a move.",
            // In two opposite directions it is a mirror image of `merges-from-wrong-end`.
            pairings(&[Pairing::Reversed]).drain(1..7),
        ),
        Fault::new(
            "merge-keeps-source",
            "The tile that merges into another is not removed: 2 2 0 pushed left gives 4 2 0.",
            "Two equal tiles that meet become one tile of twice the value.",
            [
                KeptSource::Walking { stops: true },
                KeptSource::Walking { stops: false },
                KeptSource::ClosedUp { skips: true },
                KeptSource::ClosedUp { skips: false },
                KeptSource::Jumping,
            ]
            .map(Mistake::KeepsSource),
        )
        .mended_by(repair_templates::CLEAR_SOURCE),
        Fault::new(
            "merge-marks-kept",
            "The \"already merged\" marks are not cleared before the next move.",
            "A merged tile may merge again in any later move.",
            [KeptMarks::Cells, KeptMarks::Tiles, KeptMarks::TargetTiles].map(Mistake::Marks),
        )
        .mended_by(repair_templates::CLEAR_MARKS),
        Fault::new(
            "board-not-copied",
            "The branches of the search share one board, so moves are never taken back.",
            AFRESH,
            every_order().map(Mistake::SharedBoard),
        )
        .mended_by(repair_templates::COPY_BOARD),
        Fault::new(
            "one-copy-for-four-moves",
            "The four moves of a step are made one after another on one copy of the board.",
            AFRESH,
            every_order().map(Mistake::OneCopy),
        )
        .mended_by(repair_templates::COPY_BOARD),
        Fault::new(
            "visited-set-ignores-depth",
            "A board that was first met late is not searched again when it is met sooner.",
            ANY_ORDER,
            [true, false].into_iter().flat_map(|marks_leaves| {
                every_order().map(move |order| Mistake::ForgetsDepth { order, marks_leaves })
            }),
        )
        .mended_by(repair_templates::KEY_WITH_DEPTH),
        Fault::new(
            "last-leaf-wins",
            "Each finished sequence overwrites the answer, so only the last one counts.",
            "The answer is the largest tile that any sequence makes.",
            last_leaves(),
        )
        .mended_by(repair_templates::KEEP_LARGEST),
        Fault::new(
            "plan-ignored",
            "One fixed sequence of moves is played, whatever the search has chosen.",
            ANY_ORDER,
            every_order().flat_map(|order| {
                [None, Some(order[1]), Some(order[2]), Some(order[3])]
                    .map(|then| Mistake::OneSequence(order, then))
            }),
        ),
        Fault::new(
            "three-directions",
            "One of the four directions is never tried.",
            ANY_ORDER,
            [Down, Up, Left, Right]
                .map(|way| mutant(SkipsMove, 0, DIRECTION.all() ^ DIRECTION.is(way as usize))),
        ),
        Fault::new(
            "never-repeats-direction",
            "The direction just played is skipped, though playing it again can merge more.",
            ANY_ORDER,
            [mutant(SkipsMove, PREVIOUS.is(0), 0)],
        ),
        Fault::new(
            "never-reverses-direction",
            "The opposite of the last move is skipped, though it does not undo that move.",
            ANY_ORDER,
            [mutant(SkipsMove, PREVIOUS.is(1), 0)],
        ),
        Fault::new(
            "stops-when-nothing-merges",
            "A branch ends at a move without a merge, though that move can line tiles up.",
            ANY_ORDER,
            [Mistake::NeedsMerge],
        ),
        Fault::new(
            "stops-after-two-idle-moves",
            "A branch ends at the second move in a row without a merge, though tiles may need both.",
            ANY_ORDER,
            [Mistake::NeedsMergeSoon],
        ),
        Fault::new(
            "stops-when-largest-stays",
            "A branch ends at a move that does not make a new largest tile.",
            ANY_ORDER,
            [Mistake::NeedsLargerTile],
        ),
        Fault::new(
            "counts-only-merged-tiles",
            "Only merges update the maximum, so the starting tiles are left out.",
            LARGEST,
            [0, 2].map(Mistake::CountsOnlyMerges),
        )
        .mended_by(repair_templates::COUNT_START),
        Fault::new(
            "no-answer-when-stuck",
            "Moves that change nothing are skipped, so a board that cannot move is never scored.",
            LARGEST,
            [(0, false), (0, true), (-1, false), (-1, true)].map(|(start, knows_one_cell)| {
                Mistake::ScoresOnlyFullBranches { start, knows_one_cell }
            }),
        )
        .mended_by(repair_templates::SCORE_EVERY_BOARD),
        Fault::new(
            "overflows-16-bits",
            "The answer never reaches 32768, as when tiles are kept in 16 bits.",
            "Five merges in a row turn tiles of 1024 into 32768.",
            [Mistake::ShortTiles, Mistake::ShortAnswer],
        )
        .mended_by(repair_templates::WIDEN),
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
        let variants = counts.iter().copied().map(Mistake::Moves);
        faults.push(Fault::new(name, summary, limit, variants).mended_by(repair_templates::MOVES));
    }
    faults
}

/// The sets of directions that tend to share code, by the bits of their features: all, each alone,
/// right and down, left and up, and the two axes.
const DIRECTION_SETS: [Features; 9] =
    [0b1111, 0b0001, 0b0010, 0b0100, 0b1000, 0b1001, 0b0110, 0b0011, 0b1100];

fn mutant(action: Action, when: Features, unless: Features) -> Mistake {
    Mistake::Mutant(Mutant { action: action as usize, when, unless })
}

fn mutants(kinds: &[(Action, Features, Features)]) -> Vec<Mistake> {
    let others = DIRECTION_SETS.map(|set| DIRECTION.all() & !set);
    let variants = |others| kinds.iter().map(move |kind| mutant(kind.0, kind.1, kind.2 | others));
    others.into_iter().flat_map(variants).collect()
}

fn pairings(kinds: &[Pairing]) -> Vec<Mistake> {
    let variants = |set| kinds.iter().map(move |&kind| Mistake::Pairs(kind, set));
    DIRECTION_SETS.into_iter().flat_map(variants).collect()
}

/// Its usual variant is a right move that was copied from the left move.
fn from_wrong_end() -> Vec<Mistake> {
    let mut variants = pairings(&[Pairing::FromFarEnd]);
    variants.swap(0, 1);
    variants
}

/// One direction throughout, or each next one a quarter turn on in a program that turns its board.
fn last_leaves() -> impl Iterator<Item = Mistake> {
    const CLOCKWISE: [Direction; 4] = [Right, Down, Left, Up];
    let leaf =
        |first: usize, turn: usize| [0, 1, 2, 3].map(|made| CLOCKWISE[(first + made * turn) % 4]);
    [0, 1, 3]
        .into_iter()
        .flat_map(move |turn| (0..4).map(move |first| Mistake::LastLeaf(leaf(first, turn))))
}

pub(super) fn every_order() -> impl Iterator<Item = [Direction; 4]> {
    let spelled =
        |digits: usize| [6, 4, 2, 0].map(|shift| [Up, Down, Left, Right][digits >> shift & 3]);
    (0..256).map(spelled).filter(|order| Direction::ALL.iter().all(|each| order.contains(each)))
}
