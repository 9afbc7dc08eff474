//! `twinboard verify`

mod files;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::arguments::{
    Keeping, Search, chosen_puzzles, fault_name, find_fault, fresh_seed, puzzle_name, with_puzzle,
};
use super::{Outcome, output, reporting};
use crate::harness::campaign::{Budget, Campaign, Stream};
use crate::harness::{Complete, Fault, Info, Range};
use crate::harness::{panics, suite};
use crate::report::coverage::{self, Covered};
use crate::report::failure::Failure;
use crate::report::{good, json, labelled};
use crate::text::count;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  twinboard verify
  twinboard verify 2048 --fault merges-twice
  twinboard verify stack-game my-cases/")]
pub(super) struct Arguments {
    /// The puzzle's name or problem number [default: 2048 and stack-game]
    #[arg(value_parser = puzzle_name())]
    puzzle: Option<&'static Info>,
    /// Check these files, and the .in files in these folders, against any NAME.out or NAME.ans
    #[arg(value_name = "PATH", conflicts_with_all = ["cases", "time", "no_suite"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    search: Search,
    /// Put this fault in the second engine's place
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Run generated cases only
    #[arg(long)]
    no_suite: bool,
    #[command(flatten)]
    keeping: Keeping,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// One puzzle's campaign: how many cases ran, what they covered, and any failure.
type Campaigned = (u64, Covered, Option<Failure>);

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let puzzles = chosen_puzzles(arguments.puzzle, arguments.fault.as_deref());
    if !arguments.paths.is_empty() {
        return with_puzzle!(puzzles[0], puzzle => files::verify(puzzle, arguments));
    }
    let seed = arguments.search.seed.unwrap_or_else(fresh_seed);
    let budget = arguments.search.budget(puzzles.len());
    let (mut total, mut runs) = (0, Vec::new());
    for info in puzzles {
        let (cases, covered, failure) =
            with_puzzle!(info, puzzle => campaign(puzzle, seed, budget, arguments))?;
        total += cases;
        runs.push(covered);
        if failure.is_some() {
            return report(failure.as_ref(), total, Some(seed), &runs, arguments);
        }
    }
    if !arguments.json {
        output::print(&format!("seed: {seed}\n"))?;
    }
    report(None, total, Some(seed), &runs, arguments)
}

fn campaign<P: Complete>(
    puzzle: P,
    seed: u64,
    budget: Budget,
    arguments: &Arguments,
) -> Result<Campaigned> {
    let (info, started) = (puzzle.info(), Instant::now());
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let model = fault.as_ref().map(Fault::usual_form);
    let mut listed = if arguments.no_suite { Vec::new() } else { suite::cases(puzzle) };
    // One of these takes the references seconds, and would use up a short run.
    listed.sort_by_key(|case| puzzle.is_costly(case).then(|| P::size(case)));
    let mut campaign =
        Campaign::new(Stream { puzzle, listed, seed, range: Range::Harness }, budget);
    let progress = output::progress(format!("{} cases", info.name), 10);
    let mut tallies = vec![0; arguments.search.jobs()];
    let found = campaign.run(&mut tallies, |with_every_answer, _, case| {
        progress.inc(1);
        puzzle
            .compare(case, model)
            .map(|compared| *with_every_answer += u64::from(compared.has_every_answer))
    });
    drop(progress);
    let (cases, seconds) =
        (campaign.passed + u64::from(found.is_some()), started.elapsed().as_secs_f64());
    let covered = reporting::covered(&campaign, cases);
    let Some((case, disagreement)) = found else {
        let broken = panics::broken_helpers().join(" and ");
        ensure!(
            broken.is_empty(),
            "the engines agreed, but {broken} panicked, so less was tried than should be"
        );
        if !arguments.json {
            let compared = match &fault {
                Some(fault) => {
                    format!("every step and the answer of {}, with the first engine's.", fault.name)
                }
                None => what_was_compared(puzzle, cases, tallies.iter().sum()),
            };
            let (cases, sizes) = (count(cases, "case"), covered.sizes_text());
            let situations = covered.situations_text(arguments.search.missed);
            output::print(&format!(
                "{}: {}, {cases} in {seconds:.1} s, {sizes}\n{}{situations}",
                good("passed"),
                info.name,
                labelled("compared: ", &compared)
            ))?;
        }
        return Ok((cases, covered, None));
    };
    let (mut failure, _) = reporting::shrunk_failure(puzzle, case, disagreement, fault.as_ref());
    let mut command = format!("twinboard verify {} --seed {seed} --cases {cases}", info.name);
    command.extend(fault.map(|fault| format!(" --fault {}", fault.name)));
    command.extend(arguments.no_suite.then_some(" --no-suite"));
    failure.commands.push(("again", command));
    reporting::keep(&mut failure, &arguments.keeping);
    Ok((cases, covered, Some(failure)))
}

fn what_was_compared<P: Complete>(puzzle: P, cases: u64, with_every_answer: u64) -> String {
    let names: Vec<String> =
        puzzle.engines().iter().map(|engine| engine.name().to_owned()).collect();
    let steps = format!("every step of {}", names.join(", "));
    match cases - with_every_answer {
        0 => format!("{steps}, and each one's own answer."),
        without => format!(
            "{steps}, and their own answers. In {}, the slow searches of {} were left out, and the answer came from their steps.",
            count(without, "case"),
            names[..2].join(" and ")
        ),
    }
}

/// Prints the JSON object, or the text of a failure.
fn report(
    failure: Option<&Failure>,
    cases: u64,
    seed: Option<u64>,
    runs: &[Covered],
    arguments: &Arguments,
) -> Result<Outcome> {
    if arguments.json {
        let mut object = json::result(cases, seed, failure);
        coverage::add_to(&mut object, runs, arguments.search.missed);
        output::print_json(&object)?;
    } else if let Some(failure) = failure {
        output::print(&failure.text())?;
    }
    Ok(if failure.is_some() { Outcome::FoundFailure } else { Outcome::NothingWrong })
}
