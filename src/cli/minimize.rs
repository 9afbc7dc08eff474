//! `twinboard minimize`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::arguments::{
    PARSE_TARGET, fault_name, find_fault, puzzle_name, read_case, target_name, with_puzzle,
};
use super::check::{self, Running};
use super::{Outcome, output, reporting};
use crate::harness::case_files;
use crate::harness::{Complete, Fault, Info, Range};
use crate::report::failure::Failure;
use crate::report::{good, json};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard minimize 17837 big-case.txt --program Main.java
  twinboard minimize 2048 fuzz/artifacts/solve_2048/crash-1a2b --artifact solve_2048 \\
      --fault merges-twice --save tests/regressions/2048/my-case")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: &'static Info,
    /// The failing case; - is standard input
    file: PathBuf,
    /// Read FILE as the raw bytes that this fuzz target saved
    #[arg(long, value_name = "TARGET", value_parser = target_name())]
    artifact: Option<String>,
    /// Put this fault in the second engine's place
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Shrink against this solution, built and run as `check` does
    #[arg(long, value_name = "SOURCE", conflicts_with = "fault")]
    program: Option<PathBuf>,
    /// Write PATH.in and PATH.out, never over a different file
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "With --program")]
    running: Running,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => minimize(puzzle, arguments))
}

fn minimize<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let stem = arguments.save.as_deref().map(stem_to_save).transpose()?;
    let cases = read_cases(puzzle, arguments)?;
    let (mut failure, evaluations) = match &arguments.program {
        None => against_engines(puzzle, cases, arguments)?,
        Some(source) => {
            if let Some(breach) = P::breach(&cases[0], Range::Statement) {
                bail!("a solution is not blamed for a case that the statement forbids: {breach}");
            }
            let Some(program) = check::build(puzzle, source, &arguments.running, arguments.json)?
            else {
                return Ok(Outcome::NotDone);
            };
            check::minimize(puzzle, &program, &cases[0])?
        }
    };
    let mut saving = Ok(());
    if let Some(failure) = &mut failure {
        if let Some(stem) = stem {
            saving = case_files::save(&stem, &failure.input, failure.expected)
                .map(|path| failure.saved = Some(path));
        }
        reporting::suggest_explain(failure);
        if !failure.passes.is_empty() {
            output::note(&format!("shrunk by these passes: {}", failure.passes.join(", ")));
        }
    }
    // The result is printed even if it could not be saved.
    match &failure {
        _ if arguments.json => {
            let mut object = json::result(evaluations, None, failure.as_ref());
            if arguments.program.is_some() {
                object["diagnosis"] =
                    failure.as_ref().and_then(|failure| failure.diagnosis.name()).into();
            }
            output::print_json(&object)?;
        }
        Some(failure) => drop(output::print(&failure.text())?),
        None => drop(output::print(&format!(
            "{}: the case does not fail, so there is nothing to minimize\n",
            good("passed")
        ))?),
    }
    saving?;
    Ok(if failure.is_some() { Outcome::FoundFailure } else { Outcome::NothingWrong })
}

fn stem_to_save(path: &Path) -> Result<PathBuf> {
    let names_a_folder =
        path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(
        !names_a_folder,
        "--save needs a name for the case, such as {}",
        case_files::display(&path.join("my-case"))
    );
    Ok(if path.extension().is_some_and(|extension| extension == "in") {
        path.with_extension("")
    } else {
        path.to_owned()
    })
}

/// At least one case. An artifact with a move sequence holds one for each move.
fn read_cases<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Vec<P::Case>> {
    let Info { name, fuzz_targets, .. } = puzzle.info();
    match arguments.artifact.as_deref() {
        None | Some(PARSE_TARGET) => Ok(vec![read_case(puzzle, &arguments.file)?]),
        Some(target) if fuzz_targets.contains(&target) => {
            Ok(puzzle.decode_artifact(target, &case_files::read_bytes(&arguments.file)?))
        }
        Some(target) => bail!(
            "`{target}` is not a fuzz target of {name}, which has {}",
            fuzz_targets.join(" and ")
        ),
    }
}

fn against_engines<P: Complete>(
    puzzle: P,
    cases: Vec<P::Case>,
    arguments: &Arguments,
) -> Result<(Option<Failure>, u64)> {
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    for (tried, case) in (1..).zip(&cases) {
        if let Err(found) = puzzle.compare(case, fault.as_ref().map(Fault::usual_form)) {
            let (failure, evaluations) =
                reporting::shrunk_failure(puzzle, case.clone(), found, fault.as_ref());
            return Ok((Some(failure), tried + evaluations));
        }
    }
    if fault.is_none() {
        output::note(
            "only our engines were compared; add --program SOURCE for your solution, or --fault NAME if the fuzzer had one",
        );
    }
    Ok((None, cases.len() as u64))
}
