//! A wrong program as a machine. Any marks that it keeps stay inside.

use super::Model;
use crate::harness::{Answer, FAULTY, Faults, Machine, hash_of};
use crate::puzzles::Direction;
use crate::puzzles::game2048::teach::marked;
use crate::puzzles::game2048::{Board, Rules};

pub(super) struct Planted {
    pub(super) rules: Rules,
    pub(super) model: Model,
    /// After each move so far: the board with its marks, and without.
    pub(super) boards: Vec<[Board; 2]>,
}

impl Planted {
    fn last(&self) -> &[Board; 2] {
        self.boards.last().expect("the machine was started")
    }
}

impl Machine<Rules> for Planted {
    fn name(&self) -> &str {
        FAULTY
    }

    fn start(&mut self, board: &Board) {
        self.boards = vec![[board.clone(), board.clone()]];
    }

    fn step(&mut self, direction: Direction) {
        let next = self.model.slide(&self.last()[0], direction);
        let plain = marked::plain(&next);
        self.boards.push([next, plain]);
    }

    fn state(&self) -> &Board {
        &self.last()[1]
    }

    fn answer(&mut self, board: &Board) -> Answer {
        self.rules.solve_wrongly(board, self.model)
    }

    fn rewind(&mut self, made: usize) -> bool {
        self.boards.truncate(made + 1);
        true
    }

    fn memory(&self) -> Option<u64> {
        Some(hash_of(&self.last()[0]))
    }
}
