//! The forms of a mistake in 2048, and what each does to one move.

use super::line::{KeptMarks, KeptSource, LineSlip};
use super::search::Trail;
use crate::puzzles::Direction;
use crate::puzzles::game2048::Board;
use crate::puzzles::game2048::engines::array;
use crate::puzzles::game2048::teach::marked;
use crate::puzzles::game2048::{Array, Engine};
use crate::puzzles::symmetry::opposite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    /// Many programs have a routine for each direction, so a slip may be in only some.
    Line(LineSlip, &'static [Direction]),
    Marks(KeptMarks),
    KeepsSource(KeptSource),
    Moves(usize),
    Skips(Direction),
    NeverRepeats,
    NeverReverses,
    NeedsMerge,
    NeedsMergeSoon,
    NeedsLargerTile,
    /// A board that was met before is not searched again, however many moves are left.
    ForgetsDepth {
        order: [Direction; 4],
        marks_leaves: bool,
    },
    /// The moves of one node are made in this order on one copy.
    OneCopy([Direction; 4]),
    /// Only one sequence counts: these four moves, and then the fifth over and over, or else the
    /// four again.
    OneSequence([Direction; 4], Option<Direction>),
    /// The branches are tried in this order, all on one board.
    SharedBoard([Direction; 4]),
    /// The maximum starts at this value and sees only merges.
    CountsOnlyMerges(u32),
    /// Moves that change nothing are skipped, and only a full-length branch is scored.
    ScoresOnlyFullBranches {
        start: i8,
        knows_one_cell: bool,
    },
    /// Tiles are 16-bit, so 32768 turns negative and loses every comparison.
    ShortTiles,
    /// Only the answer is 16-bit.
    ShortAnswer,
}

impl Model {
    /// One move, with the merged tiles marked. `state` is a board that this model made.
    pub(crate) fn slide_marking(self, state: &Board, direction: Direction) -> Board {
        match self {
            Self::Marks(marks) => {
                marked::slide(state, direction, |line, out| marks.slide(line, out))
            }
            Self::Line(slip, directions) if directions.contains(&direction) => {
                marked::slide(&marked::plain(state), direction, |line, out| slip.slide(line, out))
            }
            Self::KeepsSource(kept) => {
                marked::slide(&marked::plain(state), direction, |line, out| kept.slide(line, out))
            }
            _ => marked::slide(&marked::plain(state), direction, array::slide_line),
        }
    }

    /// One move, with only the marks that the next move will read.
    pub(crate) fn slide(self, state: &Board, direction: Direction) -> Board {
        match self {
            Self::Marks(_) => self.slide_marking(state, direction),
            Self::KeepsSource(_) => marked::plain(&self.slide_marking(state, direction)),
            Self::Line(slip, directions) if directions.contains(&direction) => {
                array::slide_lines(state, direction, |line, out| slip.slide(line, out))
            }
            _ => Array.slide(state, direction),
        }
    }

    /// Whether the slide in this direction is wrong.
    pub(super) fn alters(self, direction: Direction) -> bool {
        match self {
            Self::Line(_, directions) => directions.contains(&direction),
            other => matches!(other, Self::Marks(_) | Self::KeepsSource(_)),
        }
    }

    /// Whether one step of the search can double a tile more than once.
    pub(super) fn doubles_twice(self) -> bool {
        use LineSlip::{Cascades, MergesAgain, MergesAgainAcross};
        matches!(
            self,
            Self::OneCopy(_) | Self::Line(MergesAgain | Cascades | MergesAgainAcross(_), _)
        )
    }

    /// The moves of a program that plays just one sequence.
    pub(crate) fn only_sequence(self, moves: usize) -> Option<Vec<Direction>> {
        let Self::OneSequence(first, then) = self else {
            return None;
        };
        let nth = |made: usize| then.filter(|_| made >= first.len()).unwrap_or(first[made % 4]);
        Some((0..moves).map(nth).collect())
    }

    pub(super) fn reads_trail(self) -> bool {
        matches!(self, Self::NeverRepeats | Self::NeverReverses | Self::NeedsMergeSoon)
    }

    /// Why the search does not follow the move from `before` to `after`, if it does not.
    pub(crate) fn refusal(
        self,
        Trail { last, was_idle }: Trail,
        direction: Direction,
        before: &Board,
        after: &Board,
    ) -> Option<&'static str> {
        let (refused, reason) = match self {
            Self::Skips(skipped) => (direction == skipped, "this direction is never tried"),
            Self::NeverRepeats => (last == Some(direction), "it repeats the last direction"),
            Self::NeverReverses => (last == Some(opposite(direction)), "it reverses the last move"),
            Self::NeedsMerge => {
                (before.tiles().count() == after.tiles().count(), "it merges nothing")
            }
            Self::NeedsMergeSoon => (
                was_idle && before.tiles().count() == after.tiles().count(),
                "it is the second in a row to merge nothing",
            ),
            Self::NeedsLargerTile => {
                (before.largest() == after.largest(), "the largest tile stays the same")
            }
            Self::ScoresOnlyFullBranches { .. } => (before == after, "it changes nothing"),
            _ => return None,
        };
        refused.then_some(reason)
    }
}

/// Every move of a depth-first search, in the order made.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn shared_board_moves(
    order: [Direction; 4],
    depth: usize,
) -> impl Iterator<Item = Direction> {
    let mut path = vec![0];
    std::iter::from_fn(move || {
        let direction = order[*path.last()?];
        if path.len() < depth {
            path.push(0);
        } else {
            while path.pop_if(|choice| *choice == 3).is_some() {}
            if let Some(choice) = path.last_mut() {
                *choice += 1;
            }
        }
        Some(direction)
    })
}
