//! `twinboard faults`

use anyhow::Result;
use serde_json::{Value, json};
use twinboard_judge::puzzle::AnyPuzzle;

use crate::output;
use crate::output::Outcome;
use crate::registry::{chosen_puzzles, puzzle_name};
use crate::report::{labelled, scores};
use crate::suite::{mutants, score};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number [default: each that is no variation of another]
    #[arg(value_parser = puzzle_name())]
    puzzle: Option<AnyPuzzle>,
    /// Plant each fault, and measure how soon it is found and how small it shrinks
    #[arg(long)]
    score: bool,
    /// Measure only the share of mechanical mutants that the cases expose, which --score also does
    #[arg(long = "slips")]
    mutants: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    if arguments.score && !arguments.json && !arguments.mutants {
        output::print(&scores::heading())?;
    }
    let mut objects = Vec::new();
    for puzzle in chosen_puzzles(arguments.puzzle, None) {
        list(puzzle, arguments, &mut objects)?;
    }
    if arguments.json {
        output::print_json(&objects.into())?;
    }
    Ok(Outcome::NothingWrong)
}

fn list(puzzle: AnyPuzzle, arguments: &Arguments, objects: &mut Vec<Value>) -> Result<()> {
    let name = puzzle.name();
    let print = |text: String| if arguments.json { Ok(true) } else { output::print(&text) };
    let score_mutants = || {
        let _progress = output::progress(format!("slips of {name}"), 10);
        let has_mutants = !puzzle.actions().is_empty();
        let shares = if has_mutants { mutants::score(puzzle) } else { Default::default() };
        let text = if has_mutants {
            scores::slips_text(name, &shares)
        } else {
            format!("\n{name} has no slips\n")
        };
        print(text).map(|_| scores::slips_json(&shares))
    };
    if arguments.mutants {
        objects.push(json!({ "puzzle": name, "slips": score_mutants()? }));
        return Ok(());
    }
    let first = objects.len();
    print(if arguments.score {
        scores::columns(name, puzzle.format().item_noun().unwrap_or("cell"))
    } else {
        format!("{name}\n")
    })?;
    for fault in puzzle.faults() {
        let mut object = json!({ "puzzle": name, "name": fault.name, "summary": fault.summary, "rule": fault.rule });
        let line = if arguments.score {
            let score = score::measure(puzzle, fault.usual_variant());
            object["score"] = scores::to_json(&score);
            scores::row(fault.name, &score)
        } else {
            labelled(&format!("  {:<31}", fault.name), fault.summary)
        };
        objects.push(object);
        if !print(line)? {
            return Ok(());
        }
    }
    // Every element of the array stays a fault, so the puzzle's first one carries these.
    match objects.get_mut(first) {
        Some(object) if arguments.score => object["slips"] = score_mutants()?,
        Some(_) => {}
        None => drop(print("  It names no mistakes.\n".to_owned())?),
    }
    Ok(())
}
