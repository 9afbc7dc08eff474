//! A board with a sequence of moves.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};
use twinboard_core::guard::panics::catch;

use super::board::MAX_EXPONENT;
use super::{Array, Board, Engine};
use crate::grid::direction::Direction;

pub(crate) const MAX_MOVES: usize = 12;

/// A board and up to twelve moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slides {
    pub(crate) board: Board,
    pub(crate) moves: Vec<Direction>,
}

impl Slides {
    /// The board before the first move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// Play stops when a tile outgrows the harness range, so that every failure can be saved as
    /// a text case.
    pub(crate) fn new(board: Board, mut moves: Vec<Direction>) -> Self {
        if board.tiles().map(u64::from).sum::<u64>() >= 2 << MAX_EXPONENT {
            let mut state = board.clone();
            let in_range = moves.iter().take_while(|&&direction| {
                let in_range = state.largest() <= 1 << MAX_EXPONENT;
                let slid = catch(|| Array.slide(&state, direction));
                state = slid.unwrap_or_else(|_| Board::empty(1));
                in_range
            });
            moves.truncate(in_range.count());
        }
        Self { board, moves }
    }
}

/// Twelve bytes for the moves come first; a fifth value leaves a slot out.
impl<'a> Arbitrary<'a> for Slides {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let slots = <[u8; MAX_MOVES]>::arbitrary(bytes)?;
        let moves = slots.into_iter().filter_map(|slot| Direction::ALL.get(usize::from(slot % 5)));
        Ok(Self::new(Board::arbitrary(bytes)?, moves.copied().collect()))
    }
}

impl fmt::Display for Slides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}moves: {:?}", self.board, self.moves)
    }
}

/// The same as `Display`.
impl fmt::Debug for Slides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
