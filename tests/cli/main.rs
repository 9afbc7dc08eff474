//! The commands that run only our engines, and the snapshots.

mod corpus;
mod explain;
mod generate;
mod input;
mod library;
mod minimize;
mod outside;
mod page;
mod prove;
#[cfg(target_os = "linux")]
mod stalls;
#[path = "../support/mod.rs"]
mod support;
mod usage;
mod verify;

/// Ends on turn 2, after a bounce onto red.
const BOUNCE_ONTO_RED: &str =
    "4 4\n0 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0\n2 2 2\n4 2 3\n3 1 3\n2 3 2\n";
/// Its answer is 16.
const MAZE: &str = "4 6\n######\n#R.#B#\n##.O##\n######\n";
const LADDER: &str = "3\n2 2 4\n0 0 8\n0 0 0\n";
