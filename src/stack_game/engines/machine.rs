//! Any engine as a machine.

use twinboard_core::spec::{Answer, Machine};

use crate::stack_game::{Engine, Game, Piece, Position, Rules};

/// An engine that can list its pieces without allocating.
pub(crate) trait Shows: Engine {
    /// Whether its pieces are all that it holds. `prove` checks that of ours.
    const HIDES_NOTHING: bool = true;

    fn pieces(&self) -> impl Iterator<Item = Piece>;
}

/// Someone else's engine, which may count turns or keep anything else.
pub(crate) struct Foreign<E>(pub(crate) E);

impl<E: Engine> Engine for Foreign<E> {
    fn step(&mut self, piece: usize) -> bool {
        self.0.step(piece)
    }

    fn state(&self) -> Vec<Piece> {
        self.0.state()
    }

    fn answer(&mut self) -> i32 {
        self.0.answer()
    }
}

impl<E: Engine> Shows for Foreign<E> {
    const HIDES_NOTHING: bool = false;

    fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.state().into_iter()
    }
}

pub(crate) struct Playing<'a, E, Start> {
    name: &'a str,
    start: Start,
    engine: Option<E>,
    position: Position,
}

impl<'a, E: Shows, Start: Fn(&Game) -> E> Playing<'a, E, Start> {
    pub(crate) fn new(name: &'a str, start: Start) -> Self {
        Self { name, start, engine: None, position: Position::new([], false) }
    }
}

impl<E: Shows, Start: Fn(&Game) -> E> Machine<Rules> for Playing<'_, E, Start> {
    fn name(&self) -> &str {
        self.name
    }

    fn start(&mut self, game: &Game) {
        self.engine = Some((self.start)(game));
        self.position = Position::new(game.pieces.iter().copied(), false);
    }

    fn step(&mut self, piece: usize) {
        let engine = self.engine.as_mut().expect("the machine was started");
        let has_ended = engine.step(piece);
        self.position = Position::new(engine.pieces(), has_ended);
    }

    fn state(&self) -> &Position {
        &self.position
    }

    fn answer(&mut self, game: &Game) -> Answer {
        (self.start)(game).answer().into()
    }

    fn memory(&self) -> Option<u64> {
        E::HIDES_NOTHING.then_some(0)
    }
}
