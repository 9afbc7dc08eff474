//! The cases that a check runs before the suite: the user's own.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use twinboard_core::schema::input::Input;
use twinboard_judge::case_files;
use twinboard_judge::case_files::{ORIGINAL, display};
use twinboard_judge::problem::Problem;
use twinboard_judge::program::Program;
use twinboard_judge::runner::Runner;

use crate::arguments::read_bytes;
use crate::output;

/// The folder is the user's, so a file in it that is no legal case is passed over, not fatal.
pub(super) fn earlier_counterexamples(problem: Problem, folder: &Path) -> Vec<Input> {
    let (mut paths, skipped) =
        if folder.is_dir() { case_files::find_cases(folder) } else { Default::default() };
    skipped.iter().for_each(|error| output::warning(&format!("skipped {error}")));
    // Nothing vouches for a case that has its original beside it, and the original shrinks again.
    paths.retain(|path| !path.with_extension(format!("{ORIGINAL}.in")).exists());
    let read = |path: PathBuf| {
        saved_case(problem, &path)
            .map_err(|error| output::warning(&format!("skipped {error}")))
            .ok()
    };
    let mut cases = Vec::from_iter(paths.into_iter().filter_map(read));
    cases.sort_by_cached_key(Input::size);
    cases
}

fn saved_case(problem: Problem, path: &Path) -> Result<Input> {
    let case = case_files::parse_case(problem, path, &case_files::read_bytes(path)?)?.case;
    if let Some(breach) = problem.breach(&case) {
        bail!("{}, which the statement forbids: {breach}", display(path));
    }
    // Two problems in one folder share a name, and so share their saved cases.
    if problem.puzzle().is_none()
        && let Ok(expected) = problem.expected(&case)?
    {
        for (_, answer) in case_files::read_answers(problem, path)? {
            if !matches!(problem.accepts(&case, &expected.text, answer.as_bytes())?, Ok(Ok(()))) {
                bail!(
                    "{}, whose stored answer is not the reference's; it may be of another problem",
                    display(path)
                );
            }
        }
    }
    Ok(case)
}

/// The input of `--case`, if a program may be judged on it.
pub(crate) fn legal_case(problem: Problem, path: &Path, case: Input) -> Result<Input> {
    if let Some(breach) = problem.breach(&case) {
        bail!("a solution is not blamed for a case that the statement forbids: {breach}");
    }
    match problem.expected(&case)? {
        Ok(_) => Ok(case),
        Err(dropped) => bail!(
            "{}: {}, so no program is blamed: {}",
            display(path),
            dropped.cause.words(),
            dropped.detail
        ),
    }
}

/// Reads the input of `--case`, and shows all that the program writes on it.
pub(super) fn shown_case(problem: Problem, program: &Program, path: &Path) -> Result<Input> {
    let case = case_files::parse_case(problem, path, &read_bytes(path)?)?.case;
    let case = legal_case(problem, path, case)?;
    let run = Runner::new(program)?.cold(&case.to_string(), program.limits().0)?;
    for (stream, bytes) in [("standard error", &run.stderr), ("standard output", &run.stdout)] {
        if !bytes.is_empty() {
            output::note(&format!("the program's {stream}:\n{}", program.in_users_terms(bytes)));
        }
    }
    Ok(case)
}
