//! Checks an engine of your own against ours.

use std::ops::RangeInclusive;

use twinboard_core::compare;
use twinboard_core::compare::counterexample::Counterexample;
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::compare::lockstep::Compared;
use twinboard_core::puzzle::engine::Machine;

use super::engines::machine::{Foreign, Playing};
use super::{Engine, Game, Rules};
use crate::Cases;

/// The engines that `start` makes, as a machine for a [`Lockstep`](crate::harness::Lockstep).
pub fn machine<'a, E: Engine + 'a>(
    name: &'a str,
    start: impl Fn(&Game) -> E + 'a,
) -> impl Machine<Rules> + 'a {
    Playing::new(name, move |game: &Game| Foreign(start(game)))
}

/// Holds the engine that `start` makes to ours on one game, after every move and on the answer.
/// A failure is not minimized, which suits a proptest that shrinks by [`Cases`]'s strategy.
///
/// # Errors
/// The first disagreement.
pub fn compare<E: Engine>(
    rules: Rules,
    game: &Game,
    start: impl Fn(&Game) -> E,
) -> Result<(), Counterexample> {
    against(rules, start)(game).map(drop).map_err(|it| Counterexample::new(rules, game, it))
}

fn against<E: Engine>(
    rules: Rules,
    start: impl Fn(&Game) -> E,
) -> impl Fn(&Game) -> Result<Compared, Disagreement> {
    move |game| compare::rival(rules, Box::new(machine("your engine", &start)), game)
}

impl Cases<Rules> {
    /// Bounds K.
    #[must_use]
    pub fn pieces(mut self, pieces: RangeInclusive<usize>) -> Self {
        self.0.bounds.counts = pieces;
        self
    }

    /// Holds the engine that `start` makes to ours on one game, after every move and on the answer.
    ///
    /// # Errors
    /// A disagreement, minimized within the bounds.
    pub fn check<E: Engine>(
        &self,
        game: &Game,
        start: impl Fn(&Game) -> E,
    ) -> Result<(), Counterexample> {
        self.check_by(game, against(self.rules, start))
    }

    /// As [`Self::check`], on the suite and then on `generated` more games.
    ///
    /// # Errors
    /// The first disagreement, minimized.
    pub fn check_many<E: Engine>(
        &self,
        generated: u64,
        start: impl Fn(&Game) -> E,
    ) -> Result<(), Counterexample> {
        self.check_many_by(generated, against(self.rules, start))
    }
}

/// Holds the engine that `start` makes to ours, after every move and on every answer: on the
/// built-in suite, then on `generated` more cases. The cases are in the statement range, and
/// the same on every call.
///
/// ```
/// use twinboard::stack_game::{Index, Rules, check_engine};
///
/// // This engine plays the sibling puzzle by mistake.
/// let start = |game: &_| Index::new(game, Rules::BOTTOM_ONLY);
/// let found = check_engine(Rules::EVERY_PIECE, 100, start).unwrap_err();
/// assert!(found.input().starts_with("4 4\n"));
/// ```
///
/// # Errors
/// The first disagreement, minimized.
pub fn check_engine<E: Engine + 'static>(
    rules: Rules,
    generated: u64,
    start: impl Fn(&Game) -> E,
) -> Result<(), Counterexample> {
    Cases::new(rules).check_many(generated, start)
}
