//! Mistakes in the stack game, and explanations of a game.

#[cfg(feature = "cli")]
mod explain;
mod faults;
#[cfg(feature = "cli")]
mod narration;

#[cfg(feature = "cli")]
pub(crate) use faults::{Faulty, Model};
