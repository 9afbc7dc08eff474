//! `twinboard verify` on the suite and generated cases.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::arguments::{Arguments, report};
use crate::cli::arguments::fresh_seed;
use crate::cli::output::{self, Outcome};
use crate::cli::registry::{find_fault, tool};
use crate::cli::reporting;
use crate::harness::campaign::{Campaign, Stream, Until};
use crate::harness::oracle::{AnyPuzzle, Reach};
use crate::harness::{Range, panics};
use crate::report::coverage::Covered;
use crate::report::failure::Failure;
use crate::report::{good, labelled};
use crate::text::count;

/// One puzzle's campaign: how many cases ran, what they covered, and any failure.
type Campaigned = (u64, Covered, Option<Failure>);

pub(super) fn verify(puzzles: &[AnyPuzzle], arguments: &Arguments) -> Result<Outcome> {
    let seed = arguments.search.seed.unwrap_or_else(fresh_seed);
    let until = arguments.search.until(puzzles.len());
    let (mut total, mut runs) = (0, Vec::new());
    for &puzzle in puzzles {
        let (cases, covered, failure) = campaign(puzzle, seed, until, arguments)?;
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

fn campaign(
    puzzle: AnyPuzzle,
    seed: u64,
    until: Until,
    arguments: &Arguments,
) -> Result<Campaigned> {
    let (name, started) = (puzzle.name(), Instant::now());
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let mut listed = if arguments.no_suite { Vec::new() } else { puzzle.suite_cases() };
    // One of these takes the references seconds, and would use up a short run.
    listed.sort_by_key(|case| puzzle.is_costly(case).then(|| case.size()));
    let mut campaign = Campaign::new(Stream { puzzle, listed, seed, range: Range::Harness }, until);
    let progress = output::progress(format!("{name} cases"), 10);
    let mut tallies = vec![0; arguments.search.jobs()];
    let found = campaign.run(&mut tallies, |with_every_answer, _, case| {
        progress.inc(1);
        puzzle
            .compare(case, fault, Reach::Usual)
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
            let compared = match &arguments.fault {
                Some(fault) => {
                    format!("every step and the answer of {fault}, with the first engine's.")
                }
                None => what_was_compared(puzzle, cases, tallies.iter().sum()),
            };
            let (cases, sizes) = (count(cases, "case"), covered.sizes_text());
            let situations = covered.situations_text(arguments.search.missed);
            output::print(&format!(
                "{}: {}, {cases} in {seconds:.1} s, {sizes}\n{}{situations}",
                good("passed"),
                name,
                labelled("compared: ", &compared)
            ))?;
        }
        return Ok((cases, covered, None));
    };
    let (mut failure, _) = reporting::shrunk_failure(puzzle, case, disagreement, fault);
    let mut command = format!("{} verify {} --seed {seed} --cases {cases}", tool(), name);
    command.extend(arguments.fault.iter().map(|fault| format!(" --fault {fault}")));
    command.extend(arguments.no_suite.then_some(" --no-suite"));
    failure.commands.push(("again", command));
    reporting::keep(&mut failure, &arguments.keeping);
    Ok((cases, covered, Some(failure)))
}

fn what_was_compared(puzzle: AnyPuzzle, cases: u64, with_every_answer: u64) -> String {
    let names = puzzle.engine_names();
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
