//! `twinboard explain`

use std::path::PathBuf;

use anyhow::{Context, Result};
use twinboard_core::minimize::reproduce::Sequence;
use twinboard_judge::case_files;
use twinboard_judge::problem::Problem;
use twinboard_judge::puzzle::{AnyPuzzle, Reach};

use crate::arguments::{parse_case, read_bytes};
use crate::engines::Rivals;
use crate::output::Outcome;
use crate::registry::{fault_name, find_fault, puzzle_name};
use crate::report::explanation;
use crate::report::failure::Diagnosis;
use crate::report::html::Page;
use crate::{output, reporting};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: AnyPuzzle,
    /// The case; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show this mistake beside the right play
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Which of that mistake's variants to show; `check` gives the one that a program matched
    #[arg(long = "form", value_name = "NUMBER", default_value_t = 1, requires = "fault")]
    variant: usize,
    /// Play these moves: the first letter of each, such as U, D, L or R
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
    /// The first line is the start. A line has the number of the step, the step, and the state;
    /// the documentation of formats has each puzzle's.
    #[arg(long, conflicts_with = "all")]
    trace: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let puzzle = arguments.puzzle;
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let fault = fault.map(|usual| &puzzle.faults()[usual.fault]);
    let case =
        parse_case(Problem::Puzzle(puzzle), &arguments.file, &read_bytes(&arguments.file)?)?.case;
    let variant = fault.map(|fault| {
        let (number, most) = (arguments.variant, fault.variants.len());
        let variant = fault.variants.get(number.wrapping_sub(1)).copied();
        variant.with_context(|| {
            format!("found --form {number}, expected 1 to {most} for {}", fault.name)
        })
    });
    let variant = variant.transpose()?;
    let progress = output::progress("working out the play".to_owned(), 2);
    let rivals = Rivals { puzzle, fault: None, reach: Reach::Brief };
    if let Some(Sequence { found, .. }) = rivals.first_failure(std::slice::from_ref(&case)) {
        output::print(&format!(
            "{}: the engines differ on this case, so no play is shown as the right one\n{found}\n",
            crate::report::bad(found.verdict())
        ))?;
        return Ok(Outcome::FoundFailure);
    }
    let explained = puzzle.explain(&case, variant, arguments.moves.as_deref(), arguments.trace);
    let (explanation, trace) = explained.map_err(anyhow::Error::msg)?;
    drop(progress);
    let diagnosis = fault.map_or(Diagnosis::NotSought, Diagnosis::from);
    if let Some(path) = &arguments.html {
        let page = Page {
            puzzle: puzzle.name(),
            subject: &case_files::display(&arguments.file),
            input: &case.to_string(),
            diagnosis: &diagnosis,
            failure: None,
            explanation: Some(&explanation),
        };
        reporting::write_page(path, &page)?;
        reporting::tell_of_page(path);
    }
    if arguments.trace {
        output::print(&(trace.join("\n") + "\n"))?;
    } else {
        let choices = case_files::read_choices(&arguments.file)?;
        let difference = (!choices.is_empty())
            .then(|| explanation::last_step(&puzzle.plays(&case).explain(&choices)));
        let whole = explanation::whole(&explanation, arguments.all);
        output::print(
            &[whole.trim_start(), &diagnosis.text(), &difference.unwrap_or_default()].concat(),
        )?;
    }
    Ok(Outcome::NothingWrong)
}
