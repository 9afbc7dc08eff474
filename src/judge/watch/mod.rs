//! Watches a program play: runs a copy that reports its variables, finds the board among them, and
//! holds it to the rules step by step.

// A run, and what its variables held.
mod copy;
mod trace;
mod value;
mod viewing;

// Finding the board, and following it.
mod choices;
mod course;
mod game;
mod graph;
mod reader;
mod scouting;
mod search;
mod shapes;
mod sighting;
mod tally;

// Telling of it.
mod account;
mod blame;
mod confirm;
mod coverage;
mod outline;
mod sooner;
mod story;
mod watcher;

pub(crate) use account::Account;
pub(super) use account::Review;
pub(crate) use story::Story;
pub(crate) use watcher::{Watched, watch, watch_by_force};
pub(super) use watcher::{lines_in_use, review};
