//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use twinboard_core::parallel;
use twinboard_core::schema::read::Parsed;
use twinboard_judge::campaign::Until;
use twinboard_judge::case_files;
use twinboard_judge::problem::Problem;

use crate::output;

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 86_400.0;
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds <= YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a number of seconds above 0, such as 2.5".to_owned())
}

/// Short enough to type, and exact in any JSON reader.
pub(super) fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000_000)
}

/// How long a search runs.
#[derive(clap::Args)]
pub(super) struct Searching {
    /// Run this many cases, the built-in ones included; saved counterexamples come on top
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) cases: Option<u64>,
    /// Search for this long [default: the whole suite, and at least 5]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Repeat an earlier search [default: random]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Run this many cases at once [default: all cores]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// List the situations that the cases did not exercise
    #[arg(long)]
    pub(super) missed: bool,
}

impl Searching {
    /// When each of `shares` searches stops. By default the whole suite is run, however
    /// long it takes.
    pub(super) fn until(&self, shares: usize) -> Until {
        let total = self.time.unwrap_or(Duration::from_secs(5)) / shares as u32;
        let listed = if self.time.is_some() { total } else { Duration::MAX };
        self.cases.map_or(Until::Time { total, listed }, Until::Cases)
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::all_cores, usize::from)
    }
}

const SAVE_DIR: &str = "twinboard-cases";

/// Where counterexamples are kept.
#[derive(clap::Args)]
pub(super) struct Keeping {
    /// Keep counterexamples in DIR/PUZZLE
    #[arg(long, value_name = "DIR", default_value = SAVE_DIR)]
    save_dir: PathBuf,
    /// Do not keep the counterexample
    #[arg(long)]
    pub(super) no_save: bool,
}

impl Keeping {
    pub(super) fn folder(&self, problem: Problem) -> PathBuf {
        self.save_dir.join(problem.name())
    }

    /// The flags that were given, to be given again.
    pub(super) fn flags(&self) -> String {
        let is_moved = self.save_dir != Path::new(SAVE_DIR);
        let moved =
            is_moved.then(|| format!(" --save-dir {}", case_files::shell_word(&self.save_dir)));
        moved.unwrap_or_default() + if self.no_save { " --no-save" } else { "" }
    }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if case_files::is_standard_input(path) && std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        output::note("paste the case, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    Ok(case_files::read_bytes(path)?)
}

/// Reads the bytes of a case that the user named, and passes on what is worth knowing about it.
pub(super) fn parse_case(problem: Problem, path: &Path, bytes: &[u8]) -> Result<Parsed> {
    let (parsed, name) = (case_files::parse_case(problem, path, bytes)?, case_files::display(path));
    for note in &parsed.notes {
        output::note(&format!("{name}: {note}"));
    }
    if let Some(breach) = problem.breach(&parsed.case) {
        output::warning(&format!("{name} is outside the statement's range: {breach}"));
    }
    Ok(parsed)
}
