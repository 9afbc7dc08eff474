//! Cycle checks that compare too little, and so call a game endless that is not.

use crate::grid::direction::Direction;
use crate::hash_tables::HashSet;
use crate::stack_game::game::Piece;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CycleCheck(pub(super) Earlier, pub(super) Aspect);

/// The positions that are remembered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Earlier {
    StartAndTurns,
    Turns,
    Start,
    /// The program looks for a turn that changed nothing.
    Previous,
}

/// What is remembered of each piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Cell,
    CellAndLevel,
    CellAndDirection,
}

type Remembered = Vec<((usize, usize), Option<usize>, Option<Direction>)>;

pub(crate) struct Memory {
    check: CycleCheck,
    seen: HashSet<Remembered>,
}

impl Memory {
    pub(crate) fn new(check: CycleCheck, start: impl Iterator<Item = Piece>) -> Self {
        let CycleCheck(earlier, aspect) = check;
        let start = (earlier != Earlier::Turns).then(|| remembered(aspect, start));
        Self { check, seen: start.into_iter().collect() }
    }

    /// Whether the program believes that it has seen the position after this turn before.
    pub(crate) fn repeats(&mut self, pieces: impl Iterator<Item = Piece>) -> bool {
        let CycleCheck(earlier, aspect) = self.check;
        let position = remembered(aspect, pieces);
        let repeats = self.seen.contains(&position);
        match earlier {
            Earlier::StartAndTurns | Earlier::Turns => self.seen.extend([position]),
            Earlier::Previous => self.seen = HashSet::from_iter([position]),
            Earlier::Start => {}
        }
        repeats
    }
}

fn remembered(aspect: Aspect, pieces: impl Iterator<Item = Piece>) -> Remembered {
    let of_one = |piece: Piece| {
        let level = (aspect == Aspect::CellAndLevel).then_some(piece.level);
        let direction = (aspect == Aspect::CellAndDirection).then_some(piece.direction);
        (piece.cell(), level, direction)
    };
    pieces.map(of_one).collect()
}
