//! `twinboard verify PUZZLE PATH...`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use twinboard_core::compare::disagreement::Breach;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::guard::Pace;
use twinboard_core::minimize::reproduce::Sequence;
use twinboard_core::puzzle::engine::answer_of;
use twinboard_core::schema::input::Input;
use twinboard_core::text::count;
use twinboard_judge::campaign::Coverage;
use twinboard_judge::case_files;
use twinboard_judge::case_files::display;
use twinboard_judge::problem::Problem;
use twinboard_judge::puzzle::exercised::Exercised;
use twinboard_judge::puzzle::{AnyPuzzle, Reach};

use super::arguments::{Arguments, needs_coverage, report};
use crate::arguments::{parse_case, read_bytes};
use crate::engines::{Job, Rivals};
use crate::output::Outcome;
use crate::registry::{find_fault, tool};
use crate::report::coverage::Covered;
use crate::report::failure::Failure;
use crate::report::{bad, good};
use crate::{output, reporting};

enum Mismatch {
    Engines(Sequence<Input>),
    /// The engines agree, and this file holds another answer: the first of the two.
    StoredAnswer(PathBuf, [String; 2]),
}

/// Goes through every file, whatever the earlier ones came to, and reports the first failure whole.
pub(super) fn verify(puzzle: AnyPuzzle, arguments: &Arguments) -> Result<Outcome> {
    let (problem, fault) =
        (Problem::Puzzle(puzzle), find_fault(puzzle, arguments.fault.as_deref())?);
    // The report says "every engine", so each is asked, however slow.
    let rivals = Rivals { puzzle, fault, reach: Reach::Whole };
    let (mut cases, mut answered, mut unreadable) = (0_u64, 0_u64, 0_u64);
    let (mut sizes, mut read_cases, mut first_failure) = (Coverage::default(), Vec::new(), None);
    for path in case_paths(&arguments.paths)? {
        let read = read_bytes(&path).and_then(|bytes| {
            let parsed = parse_case(problem, &path, &bytes)?;
            let mut answers = case_files::read_answers(problem, &path)?;
            answers.extend(parsed.answer.map(|answer| (path.clone(), answer.to_string())));
            Ok((parsed.case, answers, case_files::read_earlier(puzzle, &path)?))
        });
        let Ok((case, answers, earlier)) =
            read.inspect_err(|error| output::error(&error.to_string()))
        else {
            unreadable += 1;
            continue;
        };
        cases += 1;
        answered += u64::from(!answers.is_empty());
        sizes.add_size(&case);
        read_cases.push(case.clone());
        if let Err(problem) = check(rivals, (earlier, &case), answers) {
            if !arguments.json {
                output::print(&format!("{}: {}\n", bad("failed"), summary(&path, &problem)))?;
            }
            first_failure.get_or_insert((path, case, problem));
        }
    }
    let covered = || {
        let situations = Exercised::by(puzzle, cases, |index| read_cases[index as usize].clone());
        Covered { problem, cases: sizes.clone(), suite: [0, puzzle.suite().len()], situations }
    };
    if let Some((path, case, problem)) = first_failure {
        let line = summary(&path, &problem);
        let mut failure = match problem {
            Mismatch::Engines(failed) => {
                let (mut failure, _) = rivals.shrunk_sequence(failed);
                reporting::keep(&mut failure, &arguments.keeping);
                failure
            }
            Mismatch::StoredAnswer(_, [stored, ours]) => Failure {
                expected: stored,
                actual: ours,
                commands: vec![(
                    "next",
                    format!(
                        "{} explain {} {}",
                        tool(),
                        puzzle.about().name,
                        case_files::shell_word(&path)
                    ),
                )],
                ..Failure::explained(puzzle, Verdict::WrongAnswer, &case, None)
            },
        };
        // As text, this line has been printed already.
        failure.details.extend(arguments.json.then_some(line));
        let runs = Vec::from_iter(needs_coverage(&failure, arguments).then(covered));
        report(Some(&failure), cases, None, &runs, arguments)?;
        return Ok(if unreadable > 0 { Outcome::NotDone } else { Outcome::FoundFailure });
    }
    if unreadable > 0 {
        if cases > 0 {
            output::note(&format!(
                "{} could not be read; {cases} passed",
                count(unreadable, "case")
            ));
        }
        return Ok(Outcome::NotDone);
    }
    let runs = [covered()];
    if !arguments.json {
        output::print(&format!(
            "{}: {}, {} ({answered} with a stored answer), {}\n{}",
            good("passed"),
            puzzle.name(),
            count(cases, "case"),
            runs[0].sizes_text(),
            runs[0].situations_text(arguments.search.missed)
        ))?;
    }
    report(None, cases, None, &runs, arguments)
}

fn case_paths(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in given {
        // A shell's `*` brings the answer files along.
        let is_answer =
            ["out", "ans"].iter().any(|extension| case_files::has_extension(path, extension));
        let has_case =
            ["in", "IN"].iter().any(|extension| given.contains(&path.with_extension(extension)));
        if path.is_dir() {
            let (found, skipped) = case_files::find_cases(path);
            skipped.iter().for_each(|error| output::warning(&format!("skipped {error}")));
            ensure!(!found.is_empty(), "{}: found no file named NAME.in", display(path));
            paths.extend(found);
        } else if !(is_answer && has_case) {
            paths.push(path.clone());
        }
    }
    Ok(paths)
}

fn check(
    rivals: Rivals,
    (mut cases, case): (Vec<Input>, &Input),
    answers: Vec<(PathBuf, String)>,
) -> Result<(), Mismatch> {
    cases.push(case.clone());
    rivals.first_failure(&cases).map_or(Ok(()), |failed| Err(Mismatch::Engines(failed)))?;
    let ours: String = rivals
        .ask(Pace::Patient, Job::Solve { case: case.to_string() })
        .map_err(|stall| Mismatch::Engines(Sequence { cases, found: stall.into() }))?;
    let differing = answers.into_iter().find(|(_, stored)| answer_of(stored) != answer_of(&ours));
    differing.map_or(Ok(()), |(path, stored)| Err(Mismatch::StoredAnswer(path, [stored, ours])))
}

fn summary(path: &Path, problem: &Mismatch) -> String {
    match problem {
        Mismatch::Engines(Sequence { found, .. }) => {
            let [first, second] = found.sides.each_ref().map(|side| &side.name);
            let (path, step) = (display(path), &found.step);
            match (found.kind, found.engine()) {
                (Breach::Differs, _) => format!("{path}: {first} and {second} differ at {step}"),
                (Breach::Panics, _) => format!("{path}: {second} panics at {step}"),
                (Breach::Stalls(_), _) => format!("{path}: {found}"),
                (Breach::BreaksInvariant, Some(engine)) => {
                    format!("{path}: {engine} breaks an {step}")
                }
                (Breach::BreaksInvariant, None) => format!("{path}: the engines break an {step}"),
            }
        }
        Mismatch::StoredAnswer(file, [stored, ours]) => {
            format!("{} says {stored}, and every engine says {ours}", display(file))
        }
    }
}
