//! `twinboard gen`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::arguments::{PARSE_TARGET, fresh_seed, puzzle_name, target_name, with_puzzle};
use super::{Outcome, output};
use crate::harness::{case_files, suite};
use crate::puzzle::{Answer, Info, Puzzle, Range, Shape, rng_at};
use crate::text::count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard gen 2048 --size 4 --seed 7
  twinboard gen stack-game --answer 1000 --size 4 --pieces 4
  twinboard gen stack-game --suite --out test")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: &'static Info,
    /// Repeat earlier cases [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The side of the board
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The number of pieces, in the stack game
    #[arg(long, value_name = "K")]
    pieces: Option<usize>,
    /// Search for a case with this answer
    #[arg(long, value_name = "A", allow_negative_numbers = true)]
    answer: Option<Answer>,
    /// How many cases to make
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Give the built-in suite
    #[arg(long, conflicts_with_all = ["seed", "size", "pieces", "answer", "count"])]
    suite: bool,
    /// Make the suite anew from the generators, which takes minutes
    #[arg(long, requires = "suite")]
    rebuild: bool,
    /// Write NAME.in and NAME.out pairs into DIR
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the cases as a starting corpus for this fuzz target
    #[arg(long, value_name = "TARGET", requires = "out", conflicts_with = "suite", value_parser = target_name())]
    corpus: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => match arguments.suite {
        true => export_suite(puzzle, arguments),
        false => generate(puzzle, arguments),
    })?;
    Ok(Outcome::NothingWrong)
}

fn generate<P: Puzzle>(puzzle: P, arguments: &Arguments) -> Result<()> {
    let shape = Shape { side: arguments.size, pieces: arguments.pieces };
    P::check_shape(shape).map_err(anyhow::Error::msg)?;
    let (name, seed) = (puzzle.info().name, arguments.seed.unwrap_or_else(fresh_seed));
    for index in 0..arguments.count {
        let rng = &mut rng_at(seed, index);
        let case = match arguments.answer {
            None if arguments.corpus.is_some() => puzzle.generate(rng, Range::Harness, shape),
            None => puzzle.generate(rng, Range::Statement, shape),
            Some(answer) => {
                (puzzle.generate_with_answer(rng, shape, answer)).map_err(|reason| {
                    anyhow!("found no {name} case with the answer {answer}: {reason}")
                })?
            }
        };
        let stem = format!("seed-{seed}-{:03}", index + 1);
        match (&arguments.out, arguments.corpus.as_deref()) {
            (None, _)
                if output::print(&format!("{}{case}", if index > 0 { "\n" } else { "" }))? => {}
            (None, _) => break,
            (Some(folder), None) => {
                drop(case_files::save(&folder.join(stem), &case.to_string(), puzzle.solve(&case))?)
            }
            (Some(folder), Some(target)) => {
                let bytes = match target {
                    PARSE_TARGET => case.to_string().into_bytes(),
                    _ if puzzle.info().fuzz_targets.contains(&target) => {
                        puzzle.encode_artifact(target, &case, rng)
                    }
                    _ => bail!("`{target}` is not a fuzz target of {name}"),
                };
                case_files::write_new(&[(folder.join(stem), bytes)])?;
            }
        }
    }
    note_written(arguments, arguments.count);
    Ok(())
}

fn export_suite<P: Puzzle>(puzzle: P, arguments: &Arguments) -> Result<()> {
    let entries = if arguments.rebuild { suite::build(puzzle) } else { suite::entries(puzzle) };
    let Some(folder) = &arguments.out else {
        return output::print(&suite::to_text(&entries)).map(drop);
    };
    for (number, entry) in (1..).zip(&entries) {
        case_files::save(
            &folder.join(format!("{number:03}-{}", entry.name)),
            &entry.case.to_string(),
            entry.answer,
        )?;
    }
    note_written(arguments, entries.len() as u64);
    Ok(())
}

fn note_written(arguments: &Arguments, cases: u64) {
    if let Some(folder) = &arguments.out {
        output::note(&format!("wrote {} to {}", count(cases, "case"), case_files::display(folder)));
    }
}
