//! Differential testing for board puzzles: [2048](game2048), the [stack game](stack_game),
//! [marbles](Marbles), and [any that you declare](spec).
//!
//! To check an engine of your own, give it to `check_engine`. It is compared with ours after
//! every step, and the first difference comes back minimized. This one has a bug:
//!
//! ```
//! use twinboard::Direction;
//! use twinboard::game2048::{Array, Board, Engine, Rules, check_engine};
//!
//! fn my_slide(board: &Board, direction: Direction) -> Board {
//!     // Slides until the tiles settle, and so lets a tile merge twice in one move.
//!     let slid = Array.slide(board, direction);
//!     if slid == *board { slid } else { my_slide(&slid, direction) }
//! }
//!
//! let found = check_engine(Rules::EASY, 1000, my_slide).unwrap_err();
//! println!("{found}");
//! assert_eq!(found.input().parse::<Board>()?.side(), 3);
//! # Ok::<(), twinboard::ParseError>(())
//! ```
//!
//! [`Cases`] chooses the seed, the sizes and single cases. [`harness`] is the lockstep and the
//! minimizer alone.
//!
//! With `default-features = false` the command line and its dependencies are left out. The
//! `proptest` feature adds strategies.

#![warn(missing_docs)]

#[cfg(feature = "cli")]
mod built_in;
mod cases;
#[cfg(all(test, feature = "cli"))]
mod diagnosis_tests;
pub mod fuzz;
pub mod game2048;
mod grid;
mod hash_tables;
mod marbles;
pub mod stack_game;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use built_in::run as run_command_line;
pub use cases::Cases;
pub use grid::direction::Direction;
pub use marbles::Marbles;
#[cfg(feature = "cli")]
pub use twinboard_cli::Cli;
pub use twinboard_core::{
    Counterexample, ParseError, Range, Simulation, Spec, engines, fuzz_target, harness,
    regressions, spec,
};
