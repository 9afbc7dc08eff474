//! Any engine as a machine: it keeps the board after each move so far.

use std::ops::Deref;

use super::Engine;
use crate::harness::{Answer, Machine};
use crate::puzzles::Direction;
use crate::puzzles::game2048::{Board, Rules};

pub(crate) struct Sliding<'a, E> {
    name: &'a str,
    rules: Rules,
    engine: E,
    boards: Vec<Board>,
}

impl<'a, E> Sliding<'a, E> {
    pub(crate) fn new(name: &'a str, rules: Rules, engine: E) -> Self {
        Self { name, rules, engine, boards: Vec::new() }
    }
}

impl<E: Deref<Target: Engine>> Machine<Rules> for Sliding<'_, E> {
    fn name(&self) -> &str {
        self.name
    }

    fn start(&mut self, board: &Board) {
        self.boards.clear();
        self.boards.reserve(self.rules.moves() + 1);
        self.boards.push(board.clone());
    }

    fn step(&mut self, direction: Direction) {
        self.boards.push(self.engine.slide(self.state(), direction));
    }

    fn state(&self) -> &Board {
        self.boards.last().expect("the machine was started")
    }

    fn answer(&mut self, board: &Board) -> Answer {
        self.engine.solve(board, self.rules).into()
    }

    fn rewind(&mut self, made: usize) -> bool {
        self.boards.truncate(made + 1);
        true
    }

    fn memory(&self) -> Option<u64> {
        Some(0)
    }
}
