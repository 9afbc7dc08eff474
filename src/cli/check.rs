//! `twinboard check`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::arguments::{Keeping, Search, fresh_seed, puzzle_name, seconds, with_puzzle};
use super::{Outcome, output, reporting};
use crate::harness::campaign::{Campaign, Stream};
use crate::harness::verdict::Verdict;
use crate::harness::{Complete, Info, Range};
use crate::harness::{case_files, suite};
use crate::judge::{self, Build, Event, Finding, Hunt, Program, Settings};
use crate::report::failure::Failure;
use crate::report::html::Page;
use crate::report::{coverage, good, json, labelled};
use crate::text::count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard check 17837 Main.java
  twinboard check 2048 solution.py --pypy --time 30 --html replay.html
  twinboard check stack-game --cmd 'node solution.js'

The program runs with your own rights: this is no sandbox.")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number
    #[arg(value_parser = puzzle_name())]
    puzzle: &'static Info,
    /// A solution in C, C++, Java, Python or Rust
    #[arg(required_unless_present = "cmd")]
    source: Option<PathBuf>,
    /// Run this shell command as the solution
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["source", "pypy"])]
    cmd: Option<String>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    keeping: Keeping,
    /// Write a replay page of the counterexample
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// How a solution is run.
#[derive(clap::Args)]
pub(super) struct Running {
    /// The time for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one case [default: the judge's, with its allowance for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Start a new process for every case, in Java and Python too
    #[arg(long)]
    cold: bool,
    /// Run Python with PyPy
    #[arg(long)]
    pypy: bool,
}

impl Running {
    fn settings(&self, info: &'static Info) -> Settings {
        Settings {
            info,
            time_limit: self.time_limit,
            memory_limit_mb: self.memory_limit,
            warm: !self.cold,
            pypy: self.pypy,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    with_puzzle!(arguments.puzzle, puzzle => check(puzzle, arguments))
}

fn check<P: Complete>(puzzle: P, arguments: &Arguments) -> Result<Outcome> {
    let info = puzzle.info();
    arguments.html.as_deref().map_or(Ok(()), reporting::ensure_page_may_be_written)?;
    let Arguments { source, cmd, running, json, .. } = arguments;
    let Some(program) = prepare(puzzle, source.as_deref(), cmd.as_deref(), running, *json)? else {
        return Ok(Outcome::NotDone);
    };
    let (seed, started) = (arguments.search.seed.unwrap_or_else(fresh_seed), Instant::now());
    let mut listed = earlier_counterexamples::<P>(&arguments.keeping.folder(info));
    listed.extend(suite::cases(puzzle));
    let listed_count = listed.len() as u64;
    let mut campaign = Campaign::new(
        Stream { puzzle, listed, seed, range: Range::Statement },
        arguments.search.budget(1),
    );
    let finding = with_progress(|listener| {
        Hunt::new(puzzle, &program, arguments.search.jobs(), listener)?.search(&mut campaign)
    })?;

    let cases = campaign.passed + u64::from(finding.is_some());
    let runs = [reporting::covered(&campaign, cases)];
    let mut failure = finding.map(|finding| Failure::of_program(puzzle, finding));
    if let Some(failure) = &mut failure {
        reporting::keep(failure, &arguments.keeping);
    }
    match &failure {
        _ if arguments.json => {
            let mut object = json::result(cases, Some(seed), failure.as_ref());
            json::add_diagnosis(&mut object, failure.as_ref());
            coverage::add_to(&mut object, &runs, arguments.search.missed);
            output::print_json(&object)?;
        }
        Some(failure) => drop(output::print(&failure.text())?),
        None => {
            let (run, sizes) = (count(cases, "case"), runs[0].sizes_text());
            let mut caveat =
                "This is evidence, not proof: a longer --time looks further.".to_owned();
            if cases < listed_count {
                caveat += &format!(
                    " It did not get through the {listed_count} built-in and saved cases."
                );
            }
            let seconds = started.elapsed().as_secs_f64();
            output::print(&format!(
                "{}: {}, {run} in {seconds:.1} s, {sizes}\n{}seed: {seed}\n{}",
                good("passed"),
                info.name,
                runs[0].situations_text(arguments.search.missed),
                labelled("", &caveat)
            ))?;
        }
    }
    let page = failure.as_ref().and_then(|failure| Page::of_failure(program.name(), failure));
    match (&arguments.html, &page) {
        (Some(path), Some(page)) => reporting::write_page(path, page)?,
        (Some(_), None) => output::note("no replay page was written, because nothing failed"),
        (None, _) => {}
    }
    Ok(if failure.is_some() { Outcome::FoundFailure } else { Outcome::NothingWrong })
}

/// Builds a solution. A compile error is reported here, and gives `None`.
pub(super) fn prepare<P: Complete>(
    puzzle: P,
    source: Option<&Path>,
    command: Option<&str>,
    running: &Running,
    as_json: bool,
) -> Result<Option<Program>> {
    let Some(source) = source else {
        return Program::from_command(
            command.unwrap_or_default(),
            &running.settings(puzzle.info()),
        )
        .map(Some);
    };
    let (build, notes) = judge::build(source, &running.settings(puzzle.info()))?;
    notes.iter().for_each(|note| output::note(note));
    let words = match build {
        Build::Ready(program) => return Ok(Some(*program)),
        Build::CompileError(words) => words,
    };
    output::error(&format!(
        "{}: {} does not compile\n{words}",
        Verdict::CompileError,
        case_files::display(source)
    ));
    if as_json {
        output::print_json(&json::compile_error(&words))?;
    }
    Ok(None)
}

/// Shrinks a case that the user brings. Returns its failure, if it fails.
pub(super) fn minimize<P: Complete>(
    puzzle: P,
    program: &Program,
    case: &P::Case,
) -> Result<Option<Failure>> {
    let finding: Option<Finding<P>> =
        with_progress(|listener| Hunt::new(puzzle, program, 1, listener)?.examine(case))?;
    Ok(finding.map(|finding| Failure::of_program(puzzle, finding)))
}

fn with_progress<T>(work: impl FnOnce(&(dyn Fn(Event) + Sync)) -> T) -> T {
    let progress = output::progress("starting".to_owned());
    work(&|event| match event {
        Event::Ran => progress.inc(1),
        Event::Stage(stage) => progress.set_message(stage),
        Event::Note(note) => progress.suspend(|| output::note(note)),
    })
}

/// The folder is the user's, so a file in it that is no legal case is passed over, not fatal.
fn earlier_counterexamples<P: Complete>(folder: &Path) -> Vec<P::Case> {
    let skip = |reason: String| output::warning(&format!("skipped {reason}"));
    let paths = if folder.is_dir() { case_files::find_cases(folder) } else { Ok(Vec::new()) };
    let read = |path: PathBuf| {
        let (case, _) = case_files::read_bytes(&path)
            .and_then(|bytes| case_files::parse_case::<P>(&path, &bytes))
            .map_err(|error| skip(error.to_string()))
            .ok()?;
        match P::breach(&case, Range::Statement) {
            Some(breach) => skip(format!(
                "{}, which the statement forbids: {breach}",
                case_files::display(&path)
            )),
            None => return Some(case),
        }
        None
    };
    let paths = paths.map_err(|error| skip(error.to_string())).unwrap_or_default();
    let mut cases: Vec<P::Case> = paths.into_iter().filter_map(read).collect();
    cases.sort_by_key(P::size);
    cases
}
