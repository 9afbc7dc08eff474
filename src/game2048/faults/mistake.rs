//! The variants of a mistake in 2048, and what each does to one move.

use twinboard_core::spec::extras::{Features, Mutant};

use super::line::{ACTIONS, Action, slide_board, slide_line};
use super::routines::{KeptMarks, KeptSource, MARK, Pairing};
use crate::game2048::board::{Board, Tile};
use crate::game2048::engines::array;
use crate::game2048::features::{DIRECTION, OF_A_SLIDE, PREVIOUS};
use crate::grid::direction::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mistake {
    Mutant(Mutant),
    /// Many programs have a routine for each direction, so it may be wrong in only these.
    Pairs(Pairing, Features),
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

/// One move of a program with these mistakes, in a step with the features `context`. It has its own
/// routine for that direction, or else mutants.
pub(crate) fn slide(
    mistakes: &[Mistake],
    board: &Board,
    way: Direction,
    context: Features,
) -> Board {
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
            Mistake::Mutant(mutant) if mutant.holds(context | mutant.when & !OF_A_SLIDE) => {
                wanted |= 1 << mutant.action;
            }
            _ => {}
        }
    }
    if wanted == 0 {
        return array::slide_lines(board, way, array::slide_line);
    }
    slide_board(board, way, context, wanted, |features, open| {
        let mutants = mistakes.iter().filter_map(|mistake| mistake.mutant());
        let mut taken =
            mutants.filter(|mutant| open >> mutant.action & 1 == 1 && mutant.holds(features));
        taken.next().map(|mutant| ACTIONS[mutant.action])
    })
}

impl Mistake {
    pub(crate) fn mutant(self) -> Option<Mutant> {
        if let Self::Mutant(mutant) = self { Some(mutant) } else { None }
    }

    pub(crate) fn does(self, action: Action) -> bool {
        self.mutant().is_some_and(|mutant| mutant.action == action as usize)
    }

    /// The directions of a mistake that may lie in only some.
    pub(crate) fn directions(self) -> Option<Features> {
        match self {
            Self::Mutant(mutant) => Some(DIRECTION.all() & !mutant.unless),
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
            Self::Mutant(mutant) => slide_line(line, out, 1 << mutant.action, |_, features, _| {
                mutant.holds(features).then_some(ACTIONS[mutant.action])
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
        context: Features,
        was_idle: bool,
        [before, after]: [&Board; 2],
    ) -> Option<&'static str> {
        let (refused, reason) = match self {
            Self::Mutant(mutant) if self.does(Action::SkipsMove) => match mutant.when {
                when if when == PREVIOUS.is(0) => {
                    (mutant.holds(context), "it repeats the last direction")
                }
                when if when == PREVIOUS.is(1) => {
                    (mutant.holds(context), "it reverses the last move")
                }
                _ => (mutant.holds(context), "this direction is never tried"),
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
