//! A wrong 2048 program: its slide and its search.

use foldhash::{HashMap, HashSet};

use super::line::{KeptMarks, LineSlip};
use crate::harness::{Answer, hash_of};
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::{Board, Rules};
use crate::puzzles::game2048::engines::array;
use crate::puzzles::game2048::lines::best_within;
use crate::puzzles::game2048::teach::marked;
use crate::puzzles::game2048::{Array, Engine};
use crate::puzzles::symmetry::opposite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Model {
    /// Many programs have a routine for each direction, so a slip may be in only some.
    Line(LineSlip, &'static [Direction]),
    Marks(KeptMarks),
    Moves(usize),
    Skips(Direction),
    NeverRepeats,
    NeverReverses,
    NeedsMerge,
    NeedsLargerTile,
    /// The branches are tried in this order, all on one board.
    SharedBoard([Direction; 4]),
    /// The maximum starts at this value and sees only merges.
    CountsOnlyMerges(u32),
    /// Moves that change nothing are skipped, and only a full-length branch is scored.
    ScoresOnlyFullBranches,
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
            _ => marked::slide(&marked::plain(state), direction, array::slide_line),
        }
    }

    /// One move, with only the marks that the next move will read.
    pub(crate) fn slide(self, state: &Board, direction: Direction) -> Board {
        match self {
            Self::Marks(_) => self.slide_marking(state, direction),
            Self::Line(slip, directions) if directions.contains(&direction) => {
                array::slide_lines(state, direction, |line, out| slip.slide(line, out))
            }
            _ => Array.slide(state, direction),
        }
    }

    pub(crate) fn moves(self, rules: Rules) -> usize {
        match self {
            Self::Moves(moves) => moves,
            _ => rules.moves(),
        }
    }

    /// Why the search does not follow the move from `before` to `after`, if it does not.
    pub(crate) fn refusal(
        self,
        last: Option<Direction>,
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
            Self::NeedsLargerTile => {
                (before.largest() == after.largest(), "the largest tile stays the same")
            }
            Self::ScoresOnlyFullBranches => (before == after, "it changes nothing"),
            _ => return None,
        };
        refused.then_some(reason)
    }

    pub(crate) fn solve(self, board: &Board, rules: Rules) -> Answer {
        let moves = self.moves(rules);
        match self {
            Self::Moves(..=10) => best_within(board, moves).into(),
            Self::Moves(_) => {
                let after = |direction| best_within(&Array.slide(board, direction), moves - 1);
                Direction::ALL.map(after).into_iter().fold(0, u32::max).into()
            }
            // The two tiles of 16384 were counted before they merged.
            Self::ShortTiles => best_within(board, moves).min(1 << 14).into(),
            Self::ShortAnswer => (best_within(board, moves) as i16).into(),
            Self::SharedBoard(order) => {
                after_shared_search(board.clone(), order, moves, &mut HashMap::default())
                    .largest()
                    .into()
            }
            Self::CountsOnlyMerges(start) => self.best_from(board, moves).max(start).into(),
            _ => self.best_from(board, moves).into(),
        }
    }

    /// The best score within `moves` moves of `state`.
    pub(crate) fn best_from(self, state: &Board, moves: usize) -> u32 {
        self.search(state, None, moves, &mut HashSet::default())
    }

    fn search(
        self,
        state: &Board,
        last: Option<Direction>,
        moves: usize,
        seen: &mut HashSet<u64>,
    ) -> u32 {
        let mut best = match self {
            Self::CountsOnlyMerges(_) => 0,
            Self::ScoresOnlyFullBranches if moves > 0 => 0,
            _ => marked::largest(state),
        };
        let memory = last.filter(|_| matches!(self, Self::NeverRepeats | Self::NeverReverses));
        if moves == 0 || !seen.insert(hash_of((state, memory, moves))) {
            return best;
        }
        for direction in Direction::ALL {
            if let Self::CountsOnlyMerges(_) = self {
                let slid = self.slide_marking(state, direction);
                best = marked::merges(&slid).map(|(_, tile)| tile).fold(best, u32::max);
            }
            let next = self.slide(state, direction);
            if self.refusal(last, direction, state, &next).is_none() {
                best = best.max(self.search(&next, Some(direction), moves - 1, seen));
            }
        }
        best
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

/// What `shared_board_moves` leave of `board`. The same few boards soon recur, so results are
/// remembered.
fn after_shared_search(
    board: Board,
    order: [Direction; 4],
    depth: usize,
    known: &mut HashMap<(Board, usize), Board>,
) -> Board {
    let key = (board, depth);
    if depth == 0 {
        return key.0;
    }
    if let Some(result) = known.get(&key) {
        return result.clone();
    }
    let branch = |board: Board, direction| {
        after_shared_search(Array.slide(&board, direction), order, depth - 1, known)
    };
    let result = order.into_iter().fold(key.0.clone(), branch);
    known.insert(key, result.clone());
    result
}
