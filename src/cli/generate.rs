//! `twinboard gen`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use fastrand::Rng;

use super::arguments::{PARSE_TARGET, fresh_seed, puzzle_name, target_name, with_puzzle};
use super::{Outcome, output};
use crate::harness::trial::Trial;
use crate::harness::{Answer, Complete, Info, Range, Shape, rng_at};
use crate::harness::{case_files, cover, suite};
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
    #[arg(long, value_name = "TARGET", requires = "out", value_parser = target_name())]
    corpus: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => match arguments.suite {
        true => export_suite(puzzle, arguments),
        false => generate(puzzle, arguments),
    })?;
    Ok(Outcome::NothingWrong)
}

fn generate<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<()> {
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
        if let Some(folder) = &arguments.out {
            let path = folder.join(format!("seed-{seed}-{:03}", index + 1));
            write(puzzle, &case, &path, arguments.corpus.as_deref(), rng)?;
        } else if !output::print(&format!("{}{case}", if index > 0 { "\n" } else { "" }))? {
            break;
        }
    }
    note_written(arguments, arguments.count);
    Ok(())
}

fn export_suite<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<()> {
    let entries = if arguments.rebuild { cover::build(puzzle) } else { suite::entries(puzzle) };
    let Some(folder) = &arguments.out else {
        return output::print(&suite::to_text(&entries)).map(drop);
    };
    let target = arguments.corpus.as_deref();
    for (number, entry) in (1..).zip(&entries) {
        let name = match target {
            Some(_) => format!("seed-{}", entry.name),
            None => format!("{number:03}-{}", entry.name),
        };
        write(puzzle, &entry.case, &folder.join(name), target, &mut rng_at(0, number))?;
    }
    note_written(arguments, entries.len() as u64);
    Ok(())
}

/// Writes an `.in` and `.out` pair, or with a fuzz target the bytes that it would decode.
fn write<P: Complete>(
    puzzle: P,
    case: &P::Case,
    path: &Path,
    target: Option<&str>,
    rng: &mut Rng,
) -> Result<()> {
    let bytes = match target {
        None => return Ok(case_files::save(path, &case.to_string(), puzzle.solve(case)).map(drop)?),
        Some(PARSE_TARGET) => case.to_string().into_bytes(),
        Some(target) if puzzle.info().fuzz_targets.contains(&target) => {
            Trial::<P>::whole(case.clone(), rng).encode()
        }
        Some(target) => bail!("`{target}` is not a fuzz target of {}", puzzle.info().name),
    };
    Ok(case_files::write_new(&[(path.to_owned(), bytes)])?)
}

fn note_written(arguments: &Arguments, cases: u64) {
    if let Some(folder) = &arguments.out {
        output::note(&format!("wrote {} to {}", count(cases, "case"), case_files::display(folder)));
    }
}
