//! The library beyond the harness: wrappers for the built-in puzzles, and what macros expand to.

pub(crate) mod built_in;
mod crash;
pub mod fuzz;
pub mod game2048;
pub mod guided;
mod recent;
pub mod regressions;
mod slides;
pub mod stack_game;
#[cfg(feature = "proptest")]
mod strategy;
