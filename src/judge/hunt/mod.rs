//! Searches for a case that a program fails, confirms it, shrinks it and has it diagnosed.

mod conclude;
mod confirm;
mod habits;
mod local_files;
mod sample;
mod search;
mod slow;
mod state;

pub(crate) use conclude::Finding;
pub(crate) use state::{Event, Extremes, Hunt};
