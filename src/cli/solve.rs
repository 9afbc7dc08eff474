//! `twinboard solve`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::arguments::{FASTEST, engine_name, engine_names, puzzle_name, read_case, with_puzzle};
use super::{Outcome, output};
use crate::harness::{Complete, Info};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard solve 2048 board.txt
  twinboard gen stack-game | twinboard solve stack-game --engine index")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: &'static Info,
    /// The case; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// array or stack for 2048, sublist or index for the stack game, packed for both
    #[arg(long, value_name = "NAME", default_value = FASTEST, value_parser = engine_name())]
    engine: String,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => solve(puzzle, arguments))
}

fn solve<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let (wanted, names) = (&arguments.engine, engine_names(puzzle));
    if !names.contains(wanted) {
        bail!("{} has no engine `{wanted}`; it has {}", puzzle.name(), names.join(", "));
    }
    let case = read_case(puzzle, &arguments.file)?;
    let engine = puzzle.engines().into_iter().find(|engine| engine.name() == wanted);
    let answer = engine.map_or_else(|| puzzle.solve(&case), |mut engine| engine.answer(&case));
    output::print(&format!("{answer}\n"))?;
    Ok(Outcome::NothingWrong)
}
