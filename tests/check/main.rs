//! `check` and `minimize --program`, with real compilers.

mod findings;
mod quirks;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod warm;

use support::{Folder, Ran};

const STACK_CPP: &str = include_str!("../programs/stack_game.cpp");
const STACK_JAVA: &str = include_str!("../programs/StackGame.java");
const STACK_PY: &str = include_str!("../programs/stack_game.py");
const TILES_C: &str = include_str!("../programs/game2048.c");
const TILES_RS: &str = include_str!("../programs/game2048.rs");

/// `source` with each piece of text replaced.
fn altered(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "no `{old}` to alter");
        source.replace(old, new)
    })
}

/// Runs `check ARGUMENTS` on a file, and requires that the file is left as it was.
fn check(name: &str, source: impl AsRef<[u8]>, arguments: &str) -> Ran {
    let folder = Folder::new();
    let ran = folder.write(name, &source).run(&format!("check {arguments} '{name}' --seed 1"));
    assert_eq!(std::fs::read(folder.path(name)).unwrap(), source.as_ref());
    ran
}
