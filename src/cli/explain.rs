//! `twinboard explain`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::arguments::{fault_name, find_fault, puzzle_name, read_case, with_puzzle};
use super::{Outcome, output, reporting};
use crate::harness::case_files;
use crate::harness::{Complete, Fault, Info};
use crate::report::explanation;
use crate::report::failure::Diagnosis;
use crate::report::html::Page;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard explain 2048 board.txt --moves DLU
  twinboard explain stack-game game.txt --fault riders-turn-too --html replay.html
  twinboard explain stack-game game.txt --trace | diff - my-debug-output.txt")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: &'static Info,
    /// The case; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show this mistake beside the right play
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Which of that mistake's forms to show; `check` gives the one that a program matched
    #[arg(long, value_name = "NUMBER", default_value_t = 1, requires = "fault")]
    form: usize,
    /// In 2048, play these moves: a letter U, D, L or R for each
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Also write a replay page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show every turn of a long game
    #[arg(long)]
    all: bool,
    /// Print one plain line for each step, to diff against your own debug output
    ///
    /// 2048: MOVE DIRECTION, then every cell, row by row. Stack game: TURN PIECE, then
    /// ROW,COLUMN,DIRECTION,LEVEL for each piece, with level 0 at the bottom. The first line is
    /// the start.
    #[arg(long, conflicts_with = "all")]
    trace: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => explain(puzzle, arguments))
}

fn explain<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let case = read_case(puzzle, &arguments.file)?;
    let form = |Fault { name, forms, .. }: &Fault<P::Model>| {
        let form = forms.get(arguments.form.wrapping_sub(1)).copied();
        form.with_context(|| {
            format!("found --form {}, expected 1 to {} for {name}", arguments.form, forms.len())
        })
    };
    let model = fault.as_ref().map(form).transpose()?;
    let progress = output::progress("working out the play".to_owned(), 2);
    if let Err(found) = puzzle.compare_briefly(&case) {
        output::print(&format!(
            "{}: our engines differ on this case, so no play is shown as the right one\n{found}\n",
            crate::report::bad(found.verdict())
        ))?;
        return Ok(Outcome::FoundFailure);
    }
    let (explanation, trace) = match &arguments.moves {
        Some(moves) => puzzle.follow(&case, model, moves).map_err(anyhow::Error::msg)?,
        None => (
            puzzle.explain(&case, model),
            if arguments.trace { puzzle.trace(&case, model) } else { Vec::new() },
        ),
    };
    drop(progress);
    let diagnosis = fault.as_ref().map_or(Diagnosis::NotSought, Diagnosis::from);
    if let Some(path) = &arguments.html {
        let page = Page {
            puzzle: puzzle.info().name,
            subject: &case_files::display(&arguments.file),
            input: &case.to_string(),
            diagnosis: &diagnosis,
            failure: None,
            explanation: &explanation,
        };
        reporting::write_page(path, &page)?;
        reporting::tell_of_page(path);
    }
    if arguments.trace {
        output::print(&(trace.join("\n") + "\n"))?;
    } else {
        output::print(&(explanation::whole(&explanation, arguments.all) + &diagnosis.text()))?;
    }
    Ok(Outcome::NothingWrong)
}
