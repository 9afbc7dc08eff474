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

// Without the command line, what only it calls is left for the linker to drop.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The built-in puzzles name this crate as any other would.
extern crate self as twinboard;

// Each module imports only from those listed before it.
mod text;

pub mod harness;

pub mod spec;

mod puzzles;

mod api;

#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
mod tool;

pub use api::{fuzz, game2048, stack_game};
#[doc(hidden)]
pub use api::{guided, regressions};
#[cfg(feature = "cli")]
pub use cli::Cli;
pub use harness::cases::Cases;
pub use harness::spec::Spec;
pub use harness::{Counterexample, Range};
pub use puzzles::Direction;
pub use puzzles::marbles::Marbles;
pub use text::ParseError;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use tool::run as run_command_line;
