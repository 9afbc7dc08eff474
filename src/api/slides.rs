//! A board with a sequence of moves.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};

use crate::harness::panics::catch;
use crate::harness::{Pass, Shrink, Size};
use crate::puzzles::Direction;
use crate::puzzles::game2048::board::MAX_EXPONENT;
use crate::puzzles::game2048::{Array, Board, Engine, Rules};

const MAX_MOVES: usize = 12;

/// A board and up to twelve moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Slides {
    board: Board,
    moves: Vec<Direction>,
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

    pub(crate) fn drawn(board: Board, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let moves = (0..rng.usize(1..=MAX_MOVES)).map(|_| Direction::ALL[rng.usize(..4)]);
        Self::new(board, moves.collect())
    }

    /// The board before each move. Any failing slide starts from one of these.
    pub(crate) fn boards(&self) -> Vec<Board> {
        let after = |board: &mut Board, &direction| {
            *board = catch(|| Array.slide(board, direction)).ok()?;
            Some(board.clone())
        };
        let later = self.moves.iter().scan(self.board.clone(), after);
        [self.board.clone()].into_iter().chain(later).take(self.moves.len().max(1)).collect()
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

/// Shrinks move sequences together with their boards.
#[derive(Clone, Copy)]
pub(crate) struct Sequences;

impl Shrink for Sequences {
    type Case = Slides;

    fn size(slides: &Slides) -> Size {
        let board = Rules::size(&slides.board);
        Size { items: board.items + slides.moves.len(), ..board }
    }

    fn clutter(self, slides: &Slides) -> u64 {
        Rules::EASY.clutter(&slides.board)
    }

    fn passes(self) -> Vec<Pass<Slides>> {
        let later = Pass::edit("skip moves", |slides: Slides| {
            let boards = slides.boards().into_iter().enumerate().rev();
            boards.map(move |(made, board)| Slides::new(board, slides.moves[made..].to_vec()))
        });
        let fewer = Pass::edit("drop a move", |slides: Slides| {
            (0..slides.moves.len()).rev().map(move |dropped| {
                let mut edited = slides.clone();
                edited.moves.remove(dropped);
                edited
            })
        });
        let of_board = Rules::EASY.passes().into_iter().map(|Pass { name, is_search, propose }| {
            let with_moves = move |Slides { board, moves }| {
                propose(board).map(move |board| Slides::new(board, moves.clone()))
            };
            Pass { is_search, ..Pass::edit(name, with_moves) }
        });
        [later, fewer].into_iter().chain(of_board).collect()
    }
}
