//! What an engine is, and the plain search over its moves.

use twinboard_core::spec::{Machine, engine};

use crate::game2048::board::{Board, Rules};
use crate::grid::direction::Direction;

/// An implementation of 2048. A function or closure of the shape of [`Engine::slide`] is one.
pub trait Engine {
    /// The board after one move.
    fn slide(&self, board: &Board, direction: Direction) -> Board;

    /// The largest tile that the allowed moves can make. By default every sequence is tried.
    fn solve(&self, board: &Board, rules: Rules) -> u32 {
        best_tile(self, board, rules.moves())
    }
}

impl<F: Fn(&Board, Direction) -> Board> Engine for F {
    fn slide(&self, board: &Board, direction: Direction) -> Board {
        self(board, direction)
    }
}

fn best_tile(engine: &(impl Engine + ?Sized), board: &Board, moves: usize) -> u32 {
    if moves == 0 {
        return board.largest();
    }
    let after = |direction| best_tile(engine, &engine.slide(board, direction), moves - 1);
    Direction::ALL.map(after).into_iter().fold(0, u32::max)
}

/// `own` as a machine for a [`Lockstep`](twinboard::harness::Lockstep).
pub(crate) fn machine<'a, E: Engine + ?Sized>(
    name: &'a str,
    rules: Rules,
    own: impl std::ops::Deref<Target = E> + Clone + 'a,
) -> impl Machine<Rules> {
    let searcher = own.clone();
    let slide = move |_: &Board, board: &Board, direction| own.slide(board, direction);
    engine::<Rules, _>(name, Board::clone, slide, move |board| searcher.solve(board, rules).into())
}
