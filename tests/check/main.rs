//! `check` and `minimize --program`, with real compilers.

mod accounts;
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
#[cfg(unix)]
mod limits;
mod lines;
mod local_files;
mod marbles;
#[cfg(unix)]
mod no_patch;
#[cfg(unix)]
mod problems;
#[cfg(target_os = "linux")]
mod proposals;
mod quirks;
mod suite;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod toolchains;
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

/// A program in `tests/programs/wrong`.
fn wrong(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/programs/wrong/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// Whether the tool that runs a file of this name is installed.
fn can_run(name: &str) -> bool {
    support::has(match name.rsplit('.').next() {
        Some("py") => "python3",
        Some("java") => "javac",
        Some("js") => "node",
        _ => "g++",
    })
}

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

/// Runs `check ARGUMENTS` on a file with one variable of the environment set.
fn check_with(variable: &str, value: &str, name: &str, source: &str, arguments: &str) -> Ran {
    let folder = Folder::new();
    let mut command = folder.write(name, source).command(&format!("check {arguments} {name}"));
    support::finish(command.env(variable, value), b"")
}

#[cfg(unix)]
impl Folder {
    /// Pastes the command that a report printed after `label` into a shell.
    fn paste(&self, report: &Ran, label: &str) -> Ran {
        let line = report.stdout.lines().rev().find_map(|line| line.strip_prefix(label));
        let binary =
            std::path::Path::new(env!("CARGO_BIN_EXE_twinboard")).parent().unwrap().display();
        let script =
            format!("PATH='{binary}':$PATH; {}", line.unwrap_or_else(|| panic!("{report:?}")));
        let mut shell = std::process::Command::new("sh");
        // Otherwise `patch` repeats a name that is not UTF-8 byte for byte.
        shell.env("QUOTING_STYLE", "escape");
        support::finish(shell.args(["-c", &script]).current_dir(self.path("")), b"")
    }
}
