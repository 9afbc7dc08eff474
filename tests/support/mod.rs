//! What the tests of the command line share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// An empty folder to run `twinboard` in.
pub(crate) struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// `arguments` as a shell would split them. A `check` without a seed gets one, so that it repeats.
pub(crate) fn seeded(arguments: &str) -> Vec<String> {
    let mut words = shlex::split(arguments).unwrap();
    if arguments.starts_with("check ") && !arguments.contains("--seed") {
        words.insert(1, "--seed=1".to_owned());
    }
    words
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn count_files(&self, name: &str) -> usize {
        std::fs::read_dir(self.path(name)).map_or(0, Iterator::count)
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_twinboard"));
        command.args(seeded(arguments)).current_dir(self.0.path());
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub(crate) fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(&mut self.command(arguments), input.as_ref())
    }
}

pub(crate) fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may refuse its input without reading it.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap_or(-1), stdout, stderr }
}

pub(crate) fn run(arguments: &str) -> Ran {
    Folder::new().run(arguments)
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Requires `text` on standard output or standard error.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Standard error, without what a busy machine or a small `--cases` adds.
    pub(crate) fn notes(&self) -> Vec<&str> {
        let is_usual =
            |line: &&str| line.starts_with("progress:") || line.contains("of the suite's");
        self.stderr.lines().filter(|line| !is_usual(line)).collect()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Whether a test that needs `tool` can run. A missing one is announced, and in CI is a failure.
pub(crate) fn has(tool: &str) -> bool {
    let found = which::which(tool).is_ok();
    if !found {
        assert!(std::env::var_os("TWINBOARD_REQUIRE_TOOLS").is_none(), "{tool} is not installed");
        // Written directly, since the test runner hides what a passing test prints.
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        std::io::stderr()
            .write_all(format!("skipped {test}: {tool} is not installed\n").as_bytes())
            .unwrap();
    }
    found
}
