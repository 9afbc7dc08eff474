//! `twinboard solve`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::arguments::{parse_case, read_bytes};
use crate::output;
use crate::output::Outcome;
use crate::problems::{Needs, Programs};
use crate::registry::{engine_name, engines_of, problem_name};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A built-in puzzle, the number of another problem, or a problem's folder
    #[arg(value_parser = problem_name())]
    problem: PathBuf,
    /// The case; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// One of the puzzle's engines [default: its fastest]
    #[arg(long, value_name = "NAME", value_parser = engine_name())]
    engine: Option<String>,
    #[command(flatten, next_help_heading = "For a problem that is not built in")]
    programs: Programs,
    /// The input's format, in the text form of docs/input-formats.md
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,
}

pub(super) fn run(
    Arguments { problem, file, engine, programs, format }: &Arguments,
) -> Result<Outcome> {
    let opened = programs.open(problem, format.as_deref(), Needs::Answers)?;
    let problem = opened.problem;
    let (names, numbers): (Vec<String>, Vec<usize>) =
        problem.puzzle().into_iter().flat_map(engines_of).unzip();
    let number = |wanted: &String| {
        let known = names.iter().position(|name| name == wanted).map(|at| numbers[at]);
        let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        known.with_context(|| {
            format!("{} has no engine `{wanted}`; it has {others}", problem.name())
        })
    };
    let engine = engine.as_ref().map(number).transpose()?;
    let case = parse_case(problem, file, &read_bytes(file)?)?.case;
    let text = match problem.puzzle().zip(engine) {
        Some((puzzle, number)) => puzzle.output_by(number, &case),
        None => problem
            .expected(&case)?
            .map_err(|it| anyhow!("{}: {}", it.cause.words(), it.detail))?
            .text
            .to_string(),
    };
    output::print(&format!("{text}\n"))?;
    Ok(Outcome::NothingWrong)
}
