//! `twinboard solve`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::arguments::{engine_name, puzzle_name, read_case, with_puzzle};
use super::{Outcome, output};
use crate::puzzle::{Info, Puzzle};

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
    #[arg(long, value_name = "NAME", default_value = "packed", value_parser = engine_name())]
    engine: String,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => solve(puzzle, arguments))
}

fn solve<P: Puzzle>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let solvers = puzzle.solvers();
    let Some(solver) = solvers.iter().find(|solver| solver.name == arguments.engine) else {
        let names: Vec<&str> = solvers.iter().map(|solver| solver.name).collect();
        bail!(
            "{} has no engine `{}`; it has {}",
            puzzle.info().name,
            arguments.engine,
            names.join(", ")
        );
    };
    let case = read_case(puzzle, &arguments.file)?;
    output::print(&format!("{}\n", (solver.solve)(&case)))?;
    Ok(Outcome::NothingWrong)
}
