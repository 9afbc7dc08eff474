//! Cycle checks that compare too little, and so call a game endless that is not.

use std::collections::HashSet;

use crate::puzzles::Direction;
use crate::puzzles::stack_game::game::Piece;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CycleCheck(pub(crate) Earlier, pub(super) Compared);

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
pub(crate) enum Compared {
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
    pub(crate) fn new(check: CycleCheck, start: &[Piece]) -> Self {
        let CycleCheck(earlier, compared) = check;
        let start = (earlier != Earlier::Turns).then(|| remembered(compared, start));
        Self { check, seen: start.into_iter().collect() }
    }

    /// Whether the program believes that it has seen the position after this turn before.
    pub(crate) fn repeats(&mut self, pieces: &[Piece]) -> bool {
        let CycleCheck(earlier, compared) = self.check;
        let position = remembered(compared, pieces);
        let repeats = self.seen.contains(&position);
        match earlier {
            Earlier::StartAndTurns | Earlier::Turns => self.seen.extend([position]),
            Earlier::Previous => self.seen = HashSet::from([position]),
            Earlier::Start => {}
        }
        repeats
    }
}

fn remembered(compared: Compared, pieces: &[Piece]) -> Remembered {
    let of_one = |piece: &Piece| {
        let level = (compared == Compared::CellAndLevel).then_some(piece.level);
        let direction = (compared == Compared::CellAndDirection).then_some(piece.direction);
        (piece.cell(), level, direction)
    };
    pieces.iter().map(of_one).collect()
}
