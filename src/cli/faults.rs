//! `twinboard faults`

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::{chosen_puzzles, puzzle_name, with_puzzle};
use super::{Outcome, output};
use crate::harness::{Complete, Info};
use crate::harness::{score, slips};
use crate::report::{labelled, scores};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard faults stack-game
  twinboard faults 2048 --score")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number [default: 2048 and stack-game]
    #[arg(value_parser = puzzle_name())]
    puzzle: Option<&'static Info>,
    /// Plant each fault, and measure how soon it is found and how small it shrinks
    #[arg(long)]
    score: bool,
    /// Measure only the share of mechanical slips that the cases expose, which --score also does
    #[arg(long)]
    slips: bool,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    if arguments.score && !arguments.json && !arguments.slips {
        output::print(&scores::heading())?;
    }
    let mut objects = Vec::new();
    for info in chosen_puzzles(arguments.puzzle, None) {
        with_puzzle!(info, puzzle => list(puzzle, arguments, &mut objects))?;
    }
    if arguments.json {
        output::print_json(&objects.into())?;
    }
    Ok(Outcome::NothingWrong)
}

fn list<P: Complete>(puzzle: P, arguments: &Arguments, objects: &mut Vec<Value>) -> Result<()> {
    let info = puzzle.info();
    let print = |text: String| if arguments.json { Ok(true) } else { output::print(&text) };
    let score_slips = || {
        let _progress = output::progress(format!("slips of {}", info.name), 10);
        let shares = slips::score(puzzle);
        print(scores::slips_text(info.name, &shares)).map(|_| scores::slips_json(&shares))
    };
    if arguments.slips {
        objects.push(json!({ "puzzle": info.name, "slips": score_slips()? }));
        return Ok(());
    }
    let first = objects.len();
    print(if arguments.score {
        scores::columns(info.name, info.item)
    } else {
        format!("{}\n", info.name)
    })?;
    for fault in puzzle.faults() {
        let mut object = json!({ "puzzle": info.name, "name": fault.name, "summary": fault.summary, "rule": fault.rule });
        let line = if arguments.score {
            let score = score::measure(puzzle, fault.usual_form());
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
    if arguments.score {
        objects[first]["slips"] = score_slips()?;
    }
    Ok(())
}
