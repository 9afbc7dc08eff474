//! A proptest strategy for a board with moves.

use proptest::strategy::Strategy;
use twinboard_core::cases::strategy::shrinking;
use twinboard_core::guard::panics::catch;
use twinboard_core::minimize::pass::{Pass, Shrink, Size};

use super::board::{Board, Rules};
use super::slides::{MAX_MOVES, Slides};
use super::{Array, Engine};
use crate::Cases;
use crate::grid::direction::Direction;

impl Slides {
    fn drawn(board: Board, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let moves = (0..rng.usize(1..=MAX_MOVES)).map(|_| Direction::ALL[rng.usize(..4)]);
        Self::new(board, moves.collect())
    }

    /// The board before each move. Any failing slide starts from one of these.
    fn boards(&self) -> Vec<Board> {
        let after = |board: &mut Board, &direction| {
            *board = catch(|| Array.slide(board, direction)).ok()?;
            Some(board.clone())
        };
        let later = self.moves.iter().scan(self.board.clone(), after);
        [self.board.clone()].into_iter().chain(later).take(self.moves.len().max(1)).collect()
    }
}

/// Shrinks move sequences together with their boards.
#[derive(Clone, Copy)]
struct Sequences;

impl Shrink for Sequences {
    type Case = Slides;

    fn size(slides: &Slides) -> Size {
        let board = Rules::size(&slides.board);
        Size { items: board.items + slides.moves.len(), ..board }
    }

    fn complexity(self, slides: &Slides) -> u128 {
        Rules::EASY.complexity(&slides.board)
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
        let of_board = Rules::EASY.passes().into_iter().map(|pass| {
            pass.mapped(
                |it: &Slides| it.board.clone(),
                |it, board| Slides::new(board, it.moves.clone()),
            )
        });
        [later, fewer].into_iter().chain(of_board).collect()
    }
}

impl Cases<Rules> {
    /// These boards with up to twelve moves each, for proptest. Both parts shrink.
    pub fn slides(&self) -> impl Strategy<Value = Slides> + Clone + use<> {
        let (drawn, allowed) = (self.clone(), self.clone());
        let draw = move |seed| Slides::drawn(drawn.mixed(seed), seed);
        shrinking(Sequences, draw, move |slides| allowed.contains(slides.board()))
    }
}
