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
use std::path::Path;
use std::process::Command;

use support::{Folder, Ran, finish, seeded};

#[path = "../support/snapshot.rs"]
mod snapshot;
#[cfg(target_os = "linux")]
mod stalls;
#[path = "../support/mod.rs"]
mod support;
mod usage;
mod verify;
#[cfg(target_os = "linux")]
mod watched_page;

/// Ends on turn 2, after a bounce onto red.
const BOUNCE_ONTO_RED: &str =
    "4 4\n0 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 0\n2 2 2\n4 2 3\n3 1 3\n2 3 2\n";
/// Its answer is 16.
const MAZE: &str = "4 6\n######\n#R.#B#\n##.O##\n######\n";
const LADDER: &str = "3\n2 2 4\n0 0 8\n0 0 0\n";

fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().feed(arguments, input)
}

impl Folder {
    /// As [`Self::command`], for one of the crate's examples.
    fn example(&self, name: &str, arguments: &str) -> Command {
        let file = format!("examples/{name}{}", std::env::consts::EXE_SUFFIX);
        let binary = Path::new(env!("CARGO_BIN_EXE_twinboard")).with_file_name(file);
        if !binary.exists() {
            // `cargo test` builds the examples, unless it is given some tests to run.
            let release = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release");
            let profile = if binary.starts_with(release) { "release" } else { "dev" };
            let build = ["build", "--example", name, "--profile", profile];
            finish(Command::new(env!("CARGO")).args(build), b"").exits(0);
        }
        let mut command = Command::new(binary);
        command.args(seeded(arguments)).current_dir(self.path(""));
        command
    }
}
