//! The forms of a mistake in 2048, and what each does to one move.

use twinboard::spec::extras::{Facts, Slip};

use super::facts::{DIRECTION, OF_A_SLIDE, PREVIOUS};
use super::line::{ACTIONS, Action, slide_board, slide_line};
use super::routines::{KeptMarks, KeptSource, MARK, Pairing};
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::{Board, Tile};
use crate::puzzles::game2048::engines::array;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Slip(Slip),
    /// Many programs have a routine for each direction, so it may be wrong in only these.
    Pairs(Pairing, Facts),
    Marks(KeptMarks),
    KeepsSource(KeptSource),
    Moves(usize),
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
    /// Only one sequence is played: these four moves, and then the fifth over and over, or else the
    /// four again.
    OneSequence([Direction; 4], Option<Direction>),
    /// Every sequence is played, and only the last counts: these four moves, over and over.
    LastLeaf([Direction; 4]),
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

/// The board without any marks.
pub(crate) fn plain(board: &Board) -> Board {
    Board { cells: board.cells.iter().map(|cell| cell & !MARK).collect(), ..*board }
}

/// One move of a program with these mistakes, in a step with the facts `context`. It has its own
/// routine for that direction, or else slips.
pub(crate) fn slide(mistakes: &[Mistake], board: &Board, way: Direction, context: Facts) -> Board {
    let mut wanted = 0;
    for mistake in mistakes {
        match *mistake {
            Mistake::Marks(kept) => return array::slide_lines(board, way, |a, b| kept.slide(a, b)),
            _ if mistakes.iter().any(|other| matches!(other, Mistake::Marks(_))) => {}
            Mistake::KeepsSource(kept) => {
                return array::slide_lines(board, way, |a, b| kept.slide(a, b));
            }
            Mistake::Pairs(pairing, ways) if ways & context != 0 => {
                return array::slide_lines(board, way, |line, out| pairing.slide(line, out));
            }
            Mistake::Slip(slip) if slip.holds(context | slip.when & !OF_A_SLIDE) => {
                wanted |= 1 << slip.action;
            }
            _ => {}
        }
    }
    if wanted == 0 {
        return array::slide_lines(board, way, array::slide_line);
    }
    slide_board(board, way, context, wanted, |facts, open| {
        let slips = mistakes.iter().filter_map(|mistake| mistake.slip());
        let mut taken = slips.filter(|slip| open >> slip.action & 1 == 1 && slip.holds(facts));
        taken.next().map(|slip| ACTIONS[slip.action])
    })
}

impl Mistake {
    pub(crate) fn slip(self) -> Option<Slip> {
        if let Self::Slip(slip) = self { Some(slip) } else { None }
    }

    pub(crate) fn does(self, action: Action) -> bool {
        self.slip().is_some_and(|slip| slip.action == action as usize)
    }

    /// The directions of a mistake that may lie in only some.
    pub(crate) fn directions(self) -> Option<Facts> {
        match self {
            Self::Slip(slip) => Some(DIRECTION.all() & !slip.unless),
            Self::Pairs(_, directions) => Some(directions),
            _ => None,
        }
    }

    /// Whether some step of the search leaves a wrong board.
    pub(crate) fn alters_boards(self) -> bool {
        let has_routine = matches!(self, Self::Marks(_) | Self::KeepsSource(_) | Self::OneCopy(_));
        has_routine || (self.directions().is_some() && !self.does(Action::SkipsMove))
    }

    /// Whether it is a wrong line routine for all directions, which [`Self::slide_line`] runs.
    pub(crate) fn is_in_every_line(self) -> bool {
        self.alters_boards() && self.directions() == Some(DIRECTION.all())
    }

    pub(crate) fn slide_line<T: Tile>(self, line: &[T], out: &mut [T]) {
        match self {
            Self::Slip(slip) => slide_line(line, out, 1 << slip.action, |_, facts, _| {
                slip.holds(facts).then_some(ACTIONS[slip.action])
            }),
            Self::Pairs(pairing, _) => pairing.slide(line, out),
            _ => array::slide_line(line, out),
        }
    }

    /// The moves of a program for which just one sequence counts.
    pub(crate) fn only_sequence(self, moves: usize) -> Option<Vec<Direction>> {
        let (first, then) = match self {
            Self::OneSequence(first, then) => (first, then),
            Self::LastLeaf(last) => (last, None),
            _ => return None,
        };
        let nth = |made: usize| then.filter(|_| made >= first.len()).unwrap_or(first[made % 4]);
        Some((0..moves).map(nth).collect())
    }

    /// Why the search does not follow a move, if it does not. `was_idle` says that the move before
    /// it merged nothing.
    pub(crate) fn refusal(
        self,
        context: Facts,
        was_idle: bool,
        [before, after]: [&Board; 2],
    ) -> Option<&'static str> {
        let (refused, reason) = match self {
            Self::Slip(slip) if self.does(Action::SkipsMove) => match slip.when {
                when if when == PREVIOUS.is(0) => {
                    (slip.holds(context), "it repeats the last direction")
                }
                when if when == PREVIOUS.is(1) => {
                    (slip.holds(context), "it reverses the last move")
                }
                _ => (slip.holds(context), "this direction is never tried"),
            },
            Self::NeedsMerge => (is_idle(before, after), "it merges nothing"),
            Self::NeedsMergeSoon => {
                (was_idle && is_idle(before, after), "it is the second in a row to merge nothing")
            }
            Self::NeedsLargerTile => {
                (before.largest() == after.largest(), "the largest tile stays the same")
            }
            Self::ScoresOnlyFullBranches { .. } => (before == after, "it changes nothing"),
            _ => return None,
        };
        refused.then_some(reason)
    }
}

pub(crate) fn is_idle(before: &Board, after: &Board) -> bool {
    before.tiles().count() == after.tiles().count()
}
