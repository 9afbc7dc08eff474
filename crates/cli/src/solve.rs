//! `twinboard solve`

use std::path::PathBuf;

use anyhow::{Context, Result};
use twinboard_judge::puzzle::AnyPuzzle;

use crate::arguments::{parse_case, read_bytes};
use crate::output;
use crate::output::Outcome;
use crate::registry::{engine_name, engines_of, puzzle_name};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: AnyPuzzle,
    /// The case; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// One of the puzzle's engines [default: its fastest]
    #[arg(long, value_name = "NAME", value_parser = engine_name())]
    engine: Option<String>,
}

pub(super) fn run(Arguments { puzzle, file, engine }: &Arguments) -> Result<Outcome> {
    let (names, numbers): (Vec<String>, Vec<usize>) = engines_of(*puzzle).into_iter().unzip();
    let number = |wanted: &String| {
        let known = names.iter().position(|name| name == wanted).map(|at| numbers[at]);
        known.with_context(|| {
            format!("{} has no engine `{wanted}`; it has {}", puzzle.name(), names.join(", "))
        })
    };
    let engine = engine.as_ref().map(number).transpose()?;
    let case = parse_case(*puzzle, file, &read_bytes(file)?)?.case;
    output::print(&format!("{}\n", puzzle.solve_by(engine, &case)))?;
    Ok(Outcome::NothingWrong)
}
