//! `twinboard faults`

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::{chosen_puzzles, puzzle_name, with_puzzle};
use super::{Outcome, output};
use crate::harness::score;
use crate::harness::{Complete, Info};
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
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    if arguments.score && !arguments.json {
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
            break;
        }
    }
    Ok(())
}
