//! Watches a program play: runs a copy that reports its variables, finds the board among them, and
//! holds it to the rules step by step.

// A run, and what its variables held.
mod copy;
mod run;
mod trace;
mod value;

// Finding the board, and following it.
mod alignment;
mod choices;
mod divergence;
mod game;
mod graph;
mod locate;
mod outcome;
mod reader;
mod reading;
mod search;
mod shapes;
mod surveys;
mod tally;

// Telling of it.
mod blame;
mod confirm;
mod coverage;
mod outline;
mod report;
mod sooner;
mod spectrum;
mod story;
mod watcher;

pub use report::Report;
pub(super) use report::Review;
pub(super) use spectrum::{by_coverage, lines_in_use};
pub use story::Story;
pub(super) use surveys::surveyed_cases;
pub(super) use watcher::review;
pub use watcher::{Watched, watch, watch_by_force};
