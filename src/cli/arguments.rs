//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output;
use crate::harness::campaign::Budget;
use crate::harness::{Complete, Fault, Faults, Info, Listed, Parsed, Range};
use crate::harness::{case_files, parallel};
use crate::puzzles::for_each_puzzle;

/// Evaluates `$body` with `$puzzle` bound to the puzzle that `$info` describes.
macro_rules! with_puzzle {
    ($info:expr, $puzzle:ident => $body:expr) => {{
        let mut result = None;
        $crate::puzzles::for_each_puzzle!($puzzle => {
            if $crate::harness::Listed::info($puzzle).name == $info.name {
                result = Some($body);
            }
        });
        result.expect("every puzzle is in the list")
    }};
}
pub(super) use with_puzzle;

pub(super) fn all_puzzles() -> Vec<&'static Info> {
    let mut puzzles = Vec::new();
    for_each_puzzle!(puzzle => puzzles.push(puzzle.info()));
    puzzles
}

pub(super) fn puzzle_name() -> impl TypedValueParser<Value = &'static Info> {
    let by_name = |info: &Info| PossibleValue::new(info.name).help(info.description);
    // Values, not aliases: only values are completed, and suggested after a typo.
    let by_alias = |info: &'static Info| {
        info.aliases
            .iter()
            .map(|alias| PossibleValue::new(alias).help(format!("the same as {}", info.name)))
    };
    let values = all_puzzles()
        .into_iter()
        .flat_map(|info| [by_name(info)].into_iter().chain(by_alias(info)));
    PossibleValuesParser::new(values).try_map(|given| {
        let named = |info: &&Info| given == info.name || info.aliases.contains(&&*given);
        all_puzzles().into_iter().find(named).ok_or("no such puzzle")
    })
}

/// The name of a puzzle's fastest engine, whatever its back end.
pub(super) const FASTEST: &str = "packed";

pub(super) fn engine_names<P: Complete>(puzzle: P) -> Vec<String> {
    let mut names: Vec<String> =
        puzzle.engines().iter().map(|engine| engine.name().to_owned()).collect();
    names.insert(2, FASTEST.to_owned());
    names.dedup();
    names
}

fn distinct(mut names: Vec<impl Ord + Into<PossibleValue>>) -> PossibleValuesParser {
    names.sort_unstable();
    names.dedup();
    PossibleValuesParser::new(names)
}

pub(super) fn fault_name() -> PossibleValuesParser {
    let mut names = Vec::new();
    for_each_puzzle!(puzzle => names.extend(puzzle.faults().iter().map(|fault| fault.name)));
    distinct(names)
}

pub(super) fn engine_name() -> PossibleValuesParser {
    let mut names = Vec::new();
    for_each_puzzle!(puzzle => names.extend(engine_names(puzzle)));
    distinct(names)
}

pub(super) fn all_targets() -> Vec<&'static str> {
    let mains = all_puzzles().into_iter().filter(|info| !info.is_sibling);
    mains.flat_map(|info| info.fuzz_targets).copied().chain([PARSE_TARGET]).collect()
}

pub(super) fn target_name() -> PossibleValuesParser {
    distinct(all_targets())
}

/// The fuzz target whose input is text, for every puzzle.
pub(super) const PARSE_TARGET: &str = "parse";

/// The puzzle given; else the first that has the fault; else the main ones.
pub(super) fn chosen_puzzles(
    given: Option<&'static Info>,
    fault: Option<&str>,
) -> Vec<&'static Info> {
    match (given, fault) {
        (Some(info), _) => vec![info],
        (None, Some(name)) => owner_of(name).into_iter().collect(),
        (None, None) => all_puzzles().into_iter().filter(|info| !info.is_sibling).collect(),
    }
}

fn owner_of(fault: &str) -> Option<&'static Info> {
    let has_it = |info: &&Info| with_puzzle!(info, puzzle => puzzle.faults().iter().any(|each| each.name == fault));
    all_puzzles().into_iter().find(has_it)
}

pub(super) fn find_fault<P: Complete>(
    puzzle: P,
    name: Option<&str>,
) -> Result<Option<Fault<P::Model>>> {
    let Some(name) = name else {
        return Ok(None);
    };
    match puzzle.faults().into_iter().find(|fault| fault.name == name) {
        Some(fault) => Ok(Some(fault)),
        None => {
            let (here, owner) =
                (puzzle.info().name, owner_of(name).map_or("another puzzle", |info| info.name));
            bail!(
                "`{name}` is a fault of {owner}, not of {here}; `twinboard faults {here}` lists those"
            )
        }
    }
}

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
pub(super) struct Search {
    /// Run this many cases, the built-in ones included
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

impl Search {
    /// The budget of each of `shares` searches. By default the whole suite is run, however
    /// long it takes.
    pub(super) fn budget(&self, shares: usize) -> Budget {
        let total = self.time.unwrap_or(Duration::from_secs(5)) / shares as u32;
        let listed = if self.time.is_some() { total } else { Duration::MAX };
        self.cases.map_or(Budget::Time { total, listed }, Budget::Cases)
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
    pub(super) fn folder(&self, info: &Info) -> PathBuf {
        self.save_dir.join(info.name)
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

/// Reads a case that the user named.
pub(super) fn read_case<P: Complete>(_: P, path: &Path) -> Result<P::Case> {
    Ok(tell_of_case::<P>(path, case_files::parse_case::<P>(path, &read_bytes(path)?)?).case)
}

/// Passes on what is worth knowing about a case that was read.
pub(super) fn tell_of_case<P: Complete>(path: &Path, parsed: Parsed<P::Case>) -> Parsed<P::Case> {
    let Parsed { case, notes, .. } = &parsed;
    let name = case_files::display(path);
    for note in notes {
        output::note(&format!("{name}: {note}"));
    }
    if let Some(breach) = P::breach(case, Range::Statement) {
        output::warning(&format!("{name} is outside the statement's range: {breach}"));
    }
    parsed
}
