//! `twinboard gen`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use twinboard_core::cases::rng::rng_at;
use twinboard_core::cases::suite;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::{Bounds, Wanted};
use twinboard_core::schema::input::Input;
use twinboard_core::text::count;
use twinboard_judge::case_files;
use twinboard_judge::problem::Problem;

use crate::arguments::fresh_seed;
use crate::output;
use crate::output::Outcome;
use crate::problems::{Needs, Programs};
use crate::registry::{PARSE_TARGET, problem_name, target_name};
use crate::suite::cover;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A built-in puzzle, the number of another problem, or a problem's folder
    #[arg(value_parser = problem_name())]
    problem: PathBuf,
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
    /// The layout of DIR: oj (the default), kattis or cph. Or else a file with the input's format
    #[arg(long, value_name = "LAYOUT")]
    format: Option<PathBuf>,
    /// Write the cases as a starting corpus for this fuzz target
    #[arg(long, value_name = "TARGET", requires = "out", value_parser = target_name())]
    corpus: Option<String>,
    #[command(flatten, next_help_heading = "For a problem that is not built in")]
    programs: Programs,
}

impl Arguments {
    /// `--format`, if it names a layout and not a file.
    fn layout(&self) -> Option<&str> {
        self.format
            .as_deref()
            .and_then(Path::to_str)
            .filter(|it| ["oj", "kattis", "cph"].contains(it))
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let (layout, is_pack) =
        (arguments.layout(), arguments.out.is_some() && arguments.corpus.is_none());
    ensure!(
        layout.is_none() || is_pack,
        "--format {} is the layout of a pack, so it needs --out and no --corpus",
        layout.unwrap_or_default()
    );
    let opened = arguments.programs.open(
        &arguments.problem,
        arguments.format.as_deref().filter(|_| layout.is_none()),
        Needs::Cases,
    )?;
    let needs_engines =
        arguments.answer.is_some() || arguments.rebuild || arguments.corpus.is_some();
    ensure!(
        !needs_engines || opened.problem.puzzle().is_some(),
        "--answer, --rebuild and --corpus are for built-in puzzles"
    );
    match arguments.suite {
        true => export_suite(opened.problem, arguments)?,
        false => generate(opened.problem, arguments)?,
    }
    Ok(Outcome::NothingWrong)
}

/// The dimensions that were asked for, if the statement has such a case.
fn wanted(problem: Problem, arguments: &Arguments) -> Result<Wanted> {
    let (shape, range, name) = (problem.format(), Range::Statement, problem.name());
    let flags =
        [("size", arguments.size, shape.sides()), ("pieces", arguments.pieces, shape.counts())];
    for (flag, value, dimensions) in flags {
        let Some(value) = value else { continue };
        let is_chosen = problem.by_reference().is_none_or(|it| it.draws_from_format());
        ensure!(is_chosen && !dimensions.is_empty(), "{name} has no {flag}; leave out --{flag}");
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

/// A case that any validator accepts.
fn legal(problem: Problem, rng: &mut Rng, wanted: Wanted) -> Result<Input> {
    const TRIES: usize = 100;
    let mut refusal = String::new();
    for _ in 0..TRIES {
        let case = problem.generate(rng, wanted).map_err(|it| anyhow!(it.detail))?;
        match problem.by_reference().map(|it| it.validate(&case.to_string())).transpose()? {
            Some(Err(dropped)) => refusal = dropped.detail,
            _ => return Ok(case),
        }
    }
    bail!("{TRIES} cases in a row were not legal: {refusal}")
}

fn generate(problem: Problem, arguments: &Arguments) -> Result<()> {
    let wanted = wanted(problem, arguments)?;
    let (name, seed) = (problem.name(), arguments.seed.unwrap_or_else(fresh_seed));
    if arguments.seed.is_none() {
        output::note(&format!("seed: {seed}"));
    }
    let case = |index: u64| {
        let rng = &mut rng_at(seed, index);
        let case = match problem.puzzle().zip(arguments.answer) {
            None if arguments.corpus.is_some() => {
                legal(problem, rng, Wanted { range: Range::Harness, ..wanted })?
            }
            None => legal(problem, rng, wanted)?,
            Some((puzzle, answer)) => {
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
        return write_pack(problem, arguments, folder, &format!("seed-{seed}"), cases);
    }
    for (index, case) in cases.enumerate() {
        if !output::print(&format!("{}{}", if index > 0 { "\n" } else { "" }, case?.1))? {
            break;
        }
    }
    Ok(())
}

fn export_suite(problem: Problem, arguments: &Arguments) -> Result<()> {
    let puzzle = problem
        .puzzle()
        .ok_or_else(|| anyhow!("{} has no suite; leave out --suite", problem.name()))?;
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
    write_pack(problem, arguments, folder, "suite", named)
}

/// Writes each case with any answer, or with a fuzz target the bytes that it would decode.
fn write_pack(
    problem: Problem,
    arguments: &Arguments,
    folder: &Path,
    pack: &str,
    cases: impl Iterator<Item = Result<(String, Input)>>,
) -> Result<()> {
    let (mut objects, mut written) = (Vec::new(), 0);
    let has_answers = problem.by_reference().is_none_or(|it| it.has_reference());
    for case in cases {
        let (name, case) = case?;
        let (path, input) = (folder.join(name), case.to_string());
        let answer = || {
            problem
                .expected(&case)?
                .map(|it| it.text)
                .map_err(|it| anyhow!("{}: {}", it.cause.words(), it.detail))
        };
        written += 1;
        match (arguments.corpus.as_deref().zip(problem.puzzle()), arguments.layout()) {
            (None, Some("cph")) => {
                objects.push(json!({ "input": input, "output": format!("{}\n", answer()?) }))
            }
            (None, _) if !has_answers => {
                case_files::write_new(&[(path.with_extension("in"), input.into_bytes())])?
            }
            (None, layout) => {
                let contents = case_files::Contents {
                    input: &input,
                    answer: Some(&answer()?),
                    earlier: &[],
                    choices: &[],
                };
                case_files::save(
                    &path,
                    contents,
                    if layout == Some("kattis") { ".ans" } else { ".out" },
                )?;
            }
            (Some((PARSE_TARGET, _)), _) => case_files::write_new(&[(path, input.into_bytes())])?,
            (Some((target, puzzle)), _)
                if puzzle.about().fuzz_targets().contains(&target.to_owned()) =>
            {
                case_files::write_new(&[(
                    path,
                    puzzle.encode_artifact(&case, &mut rng_at(0, written)),
                )])?;
            }
            (Some((target, _)), _) => {
                bail!("`{target}` is not a fuzz target of {}", problem.name())
            }
        }
    }
    if arguments.layout() == Some("cph") {
        let path = folder.join(format!("{}-{pack}.json", problem.name()));
        case_files::write_new(&[(path, format!("{:#}\n", Value::from(objects)).into_bytes())])?;
    }
    output::note(&format!("wrote {} to {}", count(written, "case"), case_files::display(folder)));
    Ok(())
}
