//! `twinboard verify` on the suite and generated cases.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use twinboard_core::cases::generate::REFUSED_DRAWS;
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::compare::lockstep::deadline;
use twinboard_core::guard::{Pace, panics};
use twinboard_core::schema::choices::Range;
use twinboard_core::text::count;
use twinboard_judge::campaign;
use twinboard_judge::campaign::{Campaign, Coverage, Stream, Until};
use twinboard_judge::problem::{Cause, Problem};
use twinboard_judge::puzzle::{AnyPuzzle, Reach};

use super::arguments::{Arguments, needs_coverage, report};
use crate::arguments::fresh_seed;
use crate::engines::{Generated, Job, Rivals};
use crate::output::Outcome;
use crate::registry::{find_fault, tool};
use crate::report::coverage::Covered;
use crate::report::failure::Failure;
use crate::report::{good, labelled};
use crate::{output, reporting};

/// A case that is in hand when the time is up gets this much longer.
const GRACE: Duration = Duration::from_millis(500);

/// What a search tells from its own process.
#[derive(Serialize, Deserialize)]
pub(crate) struct Searched {
    passed: u64,
    with_every_answer: u64,
    refused_draws: u64,
    coverage: Coverage,
    broken_helpers: String,
    failure: Option<(String, Disagreement)>,
}

/// One puzzle's campaign: how many cases ran, what they covered, and any failure.
type Campaigned = (u64, Option<Covered>, Option<Failure>);

pub(super) fn verify(puzzles: &[AnyPuzzle], arguments: &Arguments) -> Result<Outcome> {
    let seed = arguments.search.seed.unwrap_or_else(fresh_seed);
    let until = arguments.search.until(puzzles.len());
    let (mut total, mut runs) = (0, Vec::new());
    for &puzzle in puzzles {
        let (cases, covered, failure) = campaign(puzzle, seed, until, arguments)?;
        total += cases;
        runs.extend(covered);
        if failure.is_some() {
            return report(failure.as_ref(), total, Some(seed), &runs, arguments);
        }
    }
    if !arguments.json {
        output::print(&format!("seed: {seed}\n"))?;
    }
    report(None, total, Some(seed), &runs, arguments)
}

pub(crate) fn stream(puzzle: AnyPuzzle, Generated { seed, has_suite }: Generated) -> Stream {
    let mut listed = if has_suite { puzzle.suite_cases() } else { Vec::new() };
    // One of these takes the references seconds, and would use up a short run.
    listed.sort_by_cached_key(|case| puzzle.is_costly(case).then(|| case.size()));
    Stream::new(Problem::Puzzle(puzzle), listed, seed, Range::Harness)
}

/// A worker's part.
pub(crate) fn search(
    Rivals { puzzle, fault, reach }: Rivals,
    cases: Generated,
    until: Until,
    jobs: usize,
) -> Searched {
    let mut campaign = Campaign::new(stream(puzzle, cases), until);
    let progress = output::progress(format!("{} cases", puzzle.name()), 10);
    let mut tallies = vec![0; jobs];
    let (listed, started) = (campaign.stream.listed.len() as u64, Instant::now());
    let deadline = |index: u64| match until {
        Until::Time { listed: Duration::MAX, .. } if index < listed => None,
        Until::Time { total, .. } => Some(started + total + GRACE).filter(|_| index > 0),
        _ => None,
    };
    let found = campaign.run(&mut tallies, |with_every_answer, index, case| {
        progress.inc(1);
        let compared = deadline::until(deadline(index), || puzzle.compare(case, fault, reach))?;
        *with_every_answer += u64::from(compared.has_every_answer);
        let outcome = campaign::Outcome {
            answer: compared.answer.unwrap_or_default(),
            steps: Some(compared.steps),
        };
        Ok(if compared.is_cut_short { Cause::Unfinished.with("") } else { Ok(outcome) })
    });
    Searched {
        passed: campaign.passed,
        with_every_answer: tallies.iter().sum(),
        coverage: campaign.coverage,
        refused_draws: REFUSED_DRAWS.load(Relaxed),
        broken_helpers: panics::broken_helpers().join(" and "),
        failure: found.map(|(case, found)| (case.to_string(), found)),
    }
}

fn campaign(
    puzzle: AnyPuzzle,
    seed: u64,
    until: Until,
    arguments: &Arguments,
) -> Result<Campaigned> {
    let (name, started, jobs) = (puzzle.name(), Instant::now(), arguments.search.jobs());
    let fault = find_fault(puzzle, arguments.fault.as_deref())?;
    let rivals = Rivals { puzzle, fault, reach: Reach::Usual };
    let generated = Generated { seed, has_suite: !arguments.no_suite };
    let covered = |cases: u64, coverage: Coverage| Covered {
        cases: coverage,
        ..reporting::covered(&Campaign::new(stream(puzzle, generated), until), cases)
    };
    let searched = rivals.ask(Pace::Patient, Job::Search { stream: generated, until, jobs });
    let (passed, failed) = match searched {
        Err(stall) => (stall.task, rivals.stalled(stall)?),
        Ok(Searched { passed, failure: Some((case, found)), .. }) => {
            (passed, (puzzle.read(case.as_bytes())?.case, found))
        }
        Ok(Searched { with_every_answer, refused_draws, coverage, broken_helpers, .. }) => {
            let passed = coverage.compared;
            let (seconds, covered) = (started.elapsed().as_secs_f64(), covered(passed, coverage));
            let mut broken = panics::broken_helpers();
            broken.extend(Some(&*broken_helpers).filter(|it| !it.is_empty()));
            ensure!(
                broken.is_empty(),
                "the engines agreed, but {} panicked, so less was tried than should be",
                broken.join(" and ")
            );
            if !arguments.json {
                let compared = match &arguments.fault {
                    Some(fault) => {
                        format!("every step and the answer of {fault}, with the first engine's.")
                    }
                    None => what_was_compared(puzzle, passed, with_every_answer),
                };
                output::print(&format!(
                    "{}: {name}, {} in {seconds:.1} s, {}\n{}{}",
                    good("passed"),
                    count(passed, "case"),
                    covered.sizes_text(),
                    labelled("compared: ", &compared)
                        + &covered
                            .weakness(refused_draws)
                            .map_or(String::new(), |it| labelled("weak:     ", &it)),
                    covered.situations_text(arguments.search.missed)
                ))?;
            }
            return Ok((passed, Some(covered), None));
        }
    };
    // Other threads may have finished later cases first, and many while this one waited for a core.
    let ahead = if jobs > 1 { 256 } else { 0 };
    let history = || {
        let indexes = (passed + 1..=passed + ahead).chain(0..passed).collect();
        let job = Job::Generate { stream: generated, indexes };
        rivals.read_all(&rivals.ask::<Vec<String>>(Pace::Patient, job).unwrap_or_default())
    };
    let (cases, (mut failure, _)) = (passed + 1, rivals.shrunk(failed, &history));
    let covered = needs_coverage(&failure, arguments).then(|| covered(cases, Coverage::default()));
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
