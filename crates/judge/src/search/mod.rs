//! Searches for a case that a program fails, confirms it, shrinks it and has it diagnosed.

mod conclude;
mod confirm;
mod habits;
mod local_files;
mod run;
mod sample;
mod shrink;
mod slow;
mod state;

pub use conclude::Finding;
pub use shrink::Passes;
pub use state::{Event, Extremes, Search};
