//! `twinboard gen`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use twinboard_core::cases::rng::rng_at;
use twinboard_core::cases::suite;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::{Bounds, Wanted};
use twinboard_core::schema::input::Input;
use twinboard_core::text::count;
use twinboard_judge::case_files;
use twinboard_judge::puzzle::AnyPuzzle;

use crate::arguments::fresh_seed;
use crate::output;
use crate::output::Outcome;
use crate::registry::{PARSE_TARGET, puzzle_name, target_name};
use crate::suite::cover;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: AnyPuzzle,
    /// Repeat earlier cases [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Each side of the board
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The number of pieces, or of whatever else the input counts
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
    /// Write the cases with their answers into DIR
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The layout of DIR
    #[arg(long, value_enum, default_value_t = Format::Oj, requires = "out", conflicts_with = "corpus")]
    format: Format,
    /// Write the cases as a starting corpus for this fuzz target
    #[arg(long, value_name = "TARGET", requires = "out", value_parser = target_name())]
    corpus: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// NAME.in and NAME.out, as online-judge-tools reads them
    Oj,
    /// NAME.in and NAME.ans
    Kattis,
    /// One JSON array of objects with `input` and `output`, for Competitive Programming Helper
    Cph,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    match arguments.suite {
        true => export_suite(arguments.puzzle, arguments)?,
        false => generate(arguments.puzzle, arguments)?,
    }
    Ok(Outcome::NothingWrong)
}

/// The dimensions that were asked for, if the statement has such a case.
fn wanted(puzzle: AnyPuzzle, arguments: &Arguments) -> Result<Wanted> {
    let (shape, range, name) = (puzzle.format(), Range::Statement, puzzle.name());
    let flags =
        [("size", arguments.size, shape.sides()), ("pieces", arguments.pieces, shape.counts())];
    for (flag, value, dimensions) in flags {
        let Some(value) = value else { continue };
        ensure!(!dimensions.is_empty(), "{name} has no {flag}; leave out --{flag}");
        for dimension in dimensions {
            let span = Bounds::of(range).span(shape, dimension).map_err(anyhow::Error::msg)?;
            let (low, high) = (span.start(), span.end());
            ensure!(span.contains(&value), "found --{flag} {value}, expected {low} to {high}");
        }
    }
    let wanted = Wanted { side: arguments.size, count: arguments.pieces, ..Wanted::any(range) };
    Input::smallest(shape, &wanted.into()).map_err(|reason| anyhow!("{name}: {reason}"))?;
    Ok(wanted)
}

fn generate(puzzle: AnyPuzzle, arguments: &Arguments) -> Result<()> {
    let wanted = wanted(puzzle, arguments)?;
    let (name, seed) = (puzzle.name(), arguments.seed.unwrap_or_else(fresh_seed));
    if arguments.seed.is_none() {
        output::note(&format!("seed: {seed}"));
    }
    let case = |index: u64| {
        let rng = &mut rng_at(seed, index);
        let case = match arguments.answer {
            None if arguments.corpus.is_some() => {
                puzzle.generate(rng, Wanted { range: Range::Harness, ..wanted })
            }
            None => puzzle.generate(rng, wanted),
            Some(answer) => {
                let _progress = output::progress(format!("searching for the answer {answer}"), 2);
                let found = puzzle.with_answer(rng, wanted, answer);
                found.map_err(|reason| {
                    anyhow!("found no {name} case with the answer {answer}: {reason}")
                })?
            }
        };
        Ok((format!("seed-{seed}-{:03}", index + 1), case))
    };
    let cases = (0..arguments.count).map(case);
    if let Some(folder) = &arguments.out {
        return write_pack(puzzle, arguments, folder, &format!("seed-{seed}"), cases);
    }
    for (index, case) in cases.enumerate() {
        if !output::print(&format!("{}{}", if index > 0 { "\n" } else { "" }, case?.1))? {
            break;
        }
    }
    Ok(())
}

fn export_suite(puzzle: AnyPuzzle, arguments: &Arguments) -> Result<()> {
    let progress = output::progress("choosing the suite".to_owned(), 10);
    let entries = if arguments.rebuild { cover::build(puzzle) } else { puzzle.suite().to_vec() };
    drop(progress);
    let Some(folder) = &arguments.out else {
        return output::print(&suite::to_text(&entries)).map(drop);
    };
    let named = (1..).zip(entries).map(|(number, entry)| match arguments.corpus {
        Some(_) => Ok((format!("seed-{}", entry.name), entry.case)),
        None => Ok((format!("{number:03}-{}", entry.name), entry.case)),
    });
    write_pack(puzzle, arguments, folder, "suite", named)
}

/// Writes each case with its answer, or with a fuzz target the bytes that it would decode.
fn write_pack(
    puzzle: AnyPuzzle,
    arguments: &Arguments,
    folder: &Path,
    pack: &str,
    cases: impl Iterator<Item = Result<(String, Input)>>,
) -> Result<()> {
    let (mut objects, mut written) = (Vec::new(), 0);
    for case in cases {
        let (name, case) = case?;
        let (path, input) = (folder.join(name), case.to_string());
        written += 1;
        match (arguments.corpus.as_deref(), arguments.format) {
            (None, Format::Cph) => objects
                .push(json!({ "input": input, "output": format!("{}\n", puzzle.solve(&case)) })),
            (None, format) => {
                let suffix = if format == Format::Kattis { ".ans" } else { ".out" };
                let contents = case_files::Contents {
                    input: &input,
                    answer: puzzle.solve(&case),
                    earlier: &[],
                };
                case_files::save(&path, contents, suffix)?;
            }
            (Some(PARSE_TARGET), _) => case_files::write_new(&[(path, input.into_bytes())])?,
            (Some(target), _) if puzzle.about().fuzz_targets().contains(&target.to_owned()) => {
                case_files::write_new(&[(
                    path,
                    puzzle.encode_artifact(&case, &mut rng_at(0, written)),
                )])?;
            }
            (Some(target), _) => bail!("`{target}` is not a fuzz target of {}", puzzle.name()),
        }
    }
    if arguments.format == Format::Cph {
        let path = folder.join(format!("{}-{pack}.json", puzzle.name()));
        case_files::write_new(&[(path, format!("{:#}\n", Value::from(objects)).into_bytes())])?;
    }
    output::note(&format!("wrote {} to {}", count(written, "case"), case_files::display(folder)));
    Ok(())
}
