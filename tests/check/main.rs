//! `check` and `minimize --program`, with real compilers.

#[cfg(unix)]
mod advice;
mod builds;
mod clues;
mod findings;
#[cfg(unix)]
mod fix;
#[cfg(target_os = "linux")]
mod harm;
#[cfg(unix)]
mod judging;
mod local_files;
mod marbles;
mod quirks;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod warm;
mod watch;

use support::{Folder, Ran};

const STACK_CPP: &str = include_str!("../programs/stack_game.cpp");
const STACK_JAVA: &str = include_str!("../programs/StackGame.java");
const STACK_PY: &str = include_str!("../programs/stack_game.py");
const TILES_C: &str = include_str!("../programs/game2048.c");
const TILES_RS: &str = include_str!("../programs/game2048.rs");

const LEARNERS: [(&str, &str, &str); 3] = [
    ("g++", "a.cpp", include_str!("../programs/learner/tiles.cpp")),
    ("javac", "Main.java", include_str!("../programs/learner/Tiles.java")),
    ("python3", "a.py", include_str!("../programs/learner/tiles.py")),
];

/// `source` with the last `old` replaced, which in a learner's program is in the move down.
fn altered_last(source: &str, old: &str, new: &str) -> String {
    let (before, after) = source.rsplit_once(old).unwrap();
    [before, new, after].concat()
}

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
    let ran = folder.write(name, &source).run(&format!("check {arguments} '{name}'"));
    assert_eq!(std::fs::read(folder.path(name)).unwrap(), source.as_ref());
    ran
}
