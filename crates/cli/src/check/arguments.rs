//! What `check` is asked.

use std::path::PathBuf;
use std::time::Duration;

use twinboard_judge::case_files::shell_word;
use twinboard_judge::program::Settings;

use crate::arguments::{Keeping, Searching, seconds};
use crate::problems::{Opened, Programs};
use crate::registry::problem_name;

/// Where a problem states no time limit, only what looks like a hang is too slow.
const UNSTATED_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("fixing").multiple(true))]
pub(crate) struct Arguments {
    /// A built-in puzzle, the number of another problem, or a problem's folder
    #[arg(value_parser = problem_name())]
    pub(super) problem: PathBuf,
    /// A solution in C, C++, Java, Python, Rust, JavaScript, Kotlin or Go
    #[arg(required_unless_present = "cmd")]
    pub(super) source: Option<PathBuf>,
    /// Run this shell command as the solution
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["source", "pypy", "standard"])]
    pub(super) cmd: Option<String>,
    /// Run only this input, and show standard error
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "time", "fixing"])]
    pub(super) case: Option<PathBuf>,
    #[command(flatten)]
    pub(super) search: Searching,
    #[command(flatten)]
    pub(super) running: Running,
    #[command(flatten)]
    pub(super) keeping: Keeping,
    /// Do not watch a failing program play
    #[arg(long)]
    pub(super) no_watch: bool,
    /// Search for a small edit that mends the source, and print it as a patch
    #[arg(long, conflicts_with = "cmd", group = "fixing")]
    fix: bool,
    /// As --fix, but first ask this shell command, such as a language model's, for a mended source
    ///
    /// It is sent your whole source, the rules or the reference's source, the failing input with both
    /// outputs, and what was seen. Nothing is sent anywhere without this flag.
    #[arg(long, value_name = "COMMAND", conflicts_with = "cmd", group = "fixing")]
    pub(super) fix_with: Option<String>,
    /// How long --fix searches, and how long --fix-with waits for each answer
    #[arg(long, value_name = "SECS", default_value = "60", value_parser = seconds, requires = "fixing")]
    pub(super) fix_time: Duration,
    /// Say all that is known of a failure, and not only one screen
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Write a page about the counterexample
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten, next_help_heading = "For a problem that is not built in")]
    pub(super) programs: Programs,
    /// The input's format, in the text form of docs/input-formats.md
    #[arg(long, value_name = "FILE")]
    pub(super) format: Option<PathBuf>,
}

impl Arguments {
    pub(super) fn fixes(&self) -> bool {
        self.fix || self.fix_with.is_some()
    }
}

/// How a solution is run.
#[derive(clap::Args)]
pub(crate) struct Running {
    /// The time for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Start a new process for every case, in Java and Python too
    #[arg(long)]
    cold: bool,
    /// Run Python with PyPy
    #[arg(long)]
    pypy: bool,
    /// The standard of C or C++, such as c++20, or Rust's edition [default: each in turn]
    #[arg(long = "std", value_name = "STANDARD")]
    standard: Option<String>,
}

impl Running {
    /// The flags that were given, to be given again.
    pub(super) fn flags(&self) -> String {
        let flags = [
            self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())),
            self.memory_limit.map(|limit| format!(" --memory-limit {limit}")),
            self.standard
                .as_ref()
                .map(|standard| format!(" --std {}", shell_word(standard.as_ref()))),
            self.cold.then(|| " --cold".to_owned()),
            self.pypy.then(|| " --pypy".to_owned()),
        ];
        flags.into_iter().flatten().collect()
    }

    pub(crate) fn settings(&self, opened: &Opened) -> Settings {
        let unstated = (!opened.has_time_limit).then_some(UNSTATED_LIMIT);
        Settings {
            time_limit: self.time_limit.or(unstated),
            memory_limit_mb: self.memory_limit,
            warm: !self.cold,
            pypy: self.pypy,
            standard: self.standard.clone(),
            ..opened.settings.clone()
        }
    }
}
