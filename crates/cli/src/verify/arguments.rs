//! What `verify` is asked, and how it answers.

use std::path::PathBuf;

use anyhow::Result;
use twinboard_judge::puzzle::AnyPuzzle;

use crate::arguments::{Keeping, Searching};
use crate::output;
use crate::output::Outcome;
use crate::registry::{fault_name, puzzle_name};
use crate::report::coverage::Covered;
use crate::report::failure::Failure;
use crate::report::{coverage, json};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The puzzle's name or problem number [default: each that is no variation of another]
    #[arg(value_parser = puzzle_name())]
    pub(super) puzzle: Option<AnyPuzzle>,
    /// Check these files, and the .in files in these folders, against any NAME.out or NAME.ans
    #[arg(value_name = "PATH", conflicts_with_all = ["cases", "time", "no_suite"])]
    pub(super) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) search: Searching,
    /// Put this fault in the second engine's place
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    pub(super) fault: Option<String>,
    /// Run generated cases only
    #[arg(long)]
    pub(super) no_suite: bool,
    #[command(flatten)]
    pub(super) keeping: Keeping,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

/// Prints the JSON object, or the text of a failure.
pub(super) fn report(
    failure: Option<&Failure>,
    cases: u64,
    seed: Option<u64>,
    runs: &[Covered],
    arguments: &Arguments,
) -> Result<Outcome> {
    if arguments.json {
        let mut object = json::result(cases, seed, failure);
        coverage::add_to(&mut object, runs, arguments.search.missed);
        object["weak"] =
            runs.iter().filter(|_| failure.is_none()).find_map(|it| it.weakness(0)).into();
        output::print_json(&object)?;
    } else if let Some(failure) = failure {
        output::print(&failure.text(true))?;
    }
    Ok(if failure.is_some() { Outcome::FoundFailure } else { Outcome::NothingWrong })
}

/// Only JSON tells what a failed run covered. Working that out plays on the engines, so after a
/// stall it is left at nothing.
pub(super) fn needs_coverage(failure: &Failure, arguments: &Arguments) -> bool {
    arguments.json && !failure.disagreement.as_ref().is_some_and(|found| found.is_stall())
}
