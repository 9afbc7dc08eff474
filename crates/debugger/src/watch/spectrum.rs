//! Which lines run in which cases. This needs no board, so it serves any problem.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use twinboard_core::parallel;
use twinboard_core::schema::input::Input;
use twinboard_judge::budgets::STAGES;
use twinboard_judge::confinement;
use twinboard_judge::language::CPP;
use twinboard_judge::program::Program;
use twinboard_judge::search::Finding;
use twinboard_judge::source::syntax::Syntax;

use super::copy::{ProbePlan, Probed};
use super::report::Review;

/// So many passing cases are run, and as many failing ones.
const CASES: usize = 16;

pub(super) fn syntax_of(program: &Program) -> Option<Syntax<'_>> {
    let source = program.source.as_ref().filter(|_| program.can_be_fixed())?;
    Some(Syntax::of(&source.text, if program.is_cpp() { &CPP } else { source.language }))
}

/// For each case, the lines that ran. There are none if no copy can be built and run.
fn lines_by_case(program: &Program, cases: &[Input], jobs: usize) -> Option<Vec<BTreeSet<usize>>> {
    let (syntax, mut runners) = (syntax_of(program)?, confinement::runners(program, jobs).ok()?);
    let folder = tempfile::tempdir_in(program.workspace.path()).ok()?;
    let probed = Probed::build(program, &syntax, folder.path()).ok()?;
    let plan =
        ProbePlan { bytes: STAGES.trace_bytes / 16 / probed.slowness, ..ProbePlan::default() };
    let lines = parallel::map_with(&mut runners, cases.len() as u64, |runner, at| {
        let visits = probed.run(runner, &cases[at as usize].to_string(), 0, &plan).ok()?.visits;
        Some(
            foldhash::HashSet::from_iter(visits)
                .into_iter()
                .map(|it| probed.line(it.into()))
                .collect(),
        )
    });
    lines.into_iter().collect()
}

fn texts(program: &Program, lines: &[BTreeSet<usize>]) -> HashSet<String> {
    let all = (1..).zip(program.source.iter().flat_map(|it| it.text.lines()));
    all.filter(|(number, _)| lines.iter().any(|it| it.contains(number)))
        .map(|it| it.1.trim().to_owned())
        .collect()
}

/// The text of each line that runs in some of these cases.
pub(crate) fn lines_in_use(program: &Program, cases: &[Input], jobs: usize) -> HashSet<String> {
    let step = cases.len().div_ceil(CASES).max(1);
    let cases = Vec::from_iter(cases.iter().step_by(step).cloned());
    texts(program, &lines_by_case(program, &cases, jobs).unwrap_or_default())
}

/// The lines that run in failing cases and not in passing ones come first, by Ochiai's formula.
fn ochiai(failing: &[BTreeSet<usize>], passing: &[BTreeSet<usize>]) -> Vec<usize> {
    let count =
        |runs: &[BTreeSet<usize>], line| runs.iter().filter(|it| it.contains(line)).count() as f64;
    let score = |line| {
        count(failing, line)
            / (failing.len() as f64 * (count(failing, line) + count(passing, line))).sqrt()
    };
    let mut scores = Vec::from_iter(BTreeMap::from_iter(
        failing.iter().flatten().map(|line| (*line, score(line))),
    ));
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.into_iter().map(|it| it.0).collect()
}

/// What coverage alone says of where to edit.
pub(crate) fn by_coverage(program: &Program, finding: &Finding, jobs: usize) -> Option<Review> {
    let failing = Vec::from_iter(finding.failing().into_iter().take(CASES));
    let cases =
        Vec::from_iter(failing.iter().chain(finding.passing.iter().rev().take(CASES)).cloned());
    let lines = lines_by_case(program, &cases, jobs).filter(|_| !finding.verdict.is_a_limit())?;
    let (failed, passed) = lines.split_at(failing.len());
    Some(Review {
        ranked: ochiai(failed, passed),
        ran: texts(program, &lines),
        ..Review::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_only_failing_cases_run_comes_first() {
        let runs = |all: &[&[usize]]| {
            Vec::from_iter(all.iter().map(|it| BTreeSet::from_iter(it.iter().copied())))
        };
        assert_eq!(ochiai(&runs(&[&[1, 2, 5], &[1, 5]]), &runs(&[&[1, 2], &[1, 2, 3]])), [5, 1, 2]);
    }
}
