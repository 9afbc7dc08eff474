//! The public library: thin wrappers that join a puzzle to the harness.

mod cases;
pub mod fuzz;
pub mod game2048;
pub mod guided;
pub mod stack_game;

pub use cases::Cases;
