//! Checks an engine of your own against ours.

use std::ops::RangeInclusive;

use twinboard_core::compare;
use twinboard_core::compare::counterexample::Counterexample;
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::compare::lockstep::Compared;
use twinboard_core::puzzle::engine::Machine;

use super::{Board, Engine, Rules, engines};
use crate::Cases;

/// `engine` as a machine for a [`Lockstep`](crate::harness::Lockstep).
pub fn machine<'a>(
    name: &'a str,
    rules: Rules,
    engine: &'a impl Engine,
) -> impl Machine<Rules> + 'a {
    engines::engine::machine(name, rules, engine as &dyn Engine)
}

/// Holds `engine` to ours on one board, after every slide and on the answer. A failure is not
/// minimized, which suits a proptest that shrinks by [`Cases`]'s strategy.
///
/// # Errors
/// The first disagreement.
pub fn compare(rules: Rules, board: &Board, engine: &impl Engine) -> Result<(), Counterexample> {
    against(rules, engine)(board).map(drop).map_err(|it| Counterexample::new(rules, board, it))
}

fn against(
    rules: Rules,
    engine: &impl Engine,
) -> impl Fn(&Board) -> Result<Compared, Disagreement> {
    move |board| compare::rival(rules, Box::new(machine("your engine", rules, engine)), board)
}

impl Cases<Rules> {
    /// Bounds the starting tiles. Five moves can make a tile 32 times as large.
    #[must_use]
    pub fn tiles(mut self, tiles: RangeInclusive<u32>) -> Self {
        self.0.bounds.cells = (*tiles.start()).into()..=(*tiles.end()).into();
        self
    }

    /// Holds `engine` to ours on one board, after every slide and on the answer.
    ///
    /// # Errors
    /// A disagreement, minimized within the bounds.
    pub fn check(&self, board: &Board, engine: &impl Engine) -> Result<(), Counterexample> {
        self.check_by(board, against(self.rules, engine))
    }

    /// As [`Self::check`], on the suite and then on `generated` more boards.
    ///
    /// # Errors
    /// The first disagreement, minimized.
    pub fn check_many(&self, generated: u64, engine: &impl Engine) -> Result<(), Counterexample> {
        self.check_many_by(generated, against(self.rules, engine))
    }
}

/// Holds `engine` to ours after every slide and on every answer: on the built-in suite, then
/// on `generated` more cases. The cases are in the statement range, and the same on every call.
///
/// The [crate documentation](crate) has an example.
///
/// # Errors
/// The first disagreement, minimized.
pub fn check_engine(
    rules: Rules,
    generated: u64,
    engine: impl Engine,
) -> Result<(), Counterexample> {
    Cases::new(rules).check_many(generated, &engine)
}
