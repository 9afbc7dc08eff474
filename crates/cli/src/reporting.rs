//! The last steps that `verify`, `minimize` and `check` share.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use twinboard_debugger::fix::Repair;
use twinboard_judge::campaign::{Campaign, Stream};
use twinboard_judge::case_files;

use crate::arguments::Keeping;
use crate::output;
use crate::registry::tool;
use crate::report::coverage::Covered;
use crate::report::failure::{Failure, Fix};
use crate::report::html::Page;

/// What the first `cases` of a campaign covered. The suite, if it is there, ends the listed cases.
pub(super) fn covered(campaign: &Campaign, cases: u64) -> Covered {
    let Stream { problem, listed, .. } = &campaign.stream;
    let total = problem.suite_cases().len();
    let run = listed
        .len()
        .checked_sub(total)
        .map_or(0, |saved| (cases as usize).saturating_sub(saved).min(total));
    Covered {
        problem: *problem,
        cases: campaign.coverage.clone(),
        suite: [run, total],
        situations: campaign.exercised(cases),
    }
}

pub(super) fn keep(failure: &mut Failure, keeping: &Keeping) {
    save(failure, keeping);
    suggest_explain(failure);
}

/// Failing to save is only a warning: the case is in the report.
pub(super) fn save(failure: &mut Failure, keeping: &Keeping) {
    if !keeping.no_save {
        match case_files::keep(&keeping.folder(failure.problem), failure.contents())
            .and_then(|path| with_original(failure, path))
        {
            Ok(path) => failure.saved = Some(path),
            Err(error) => output::warning(&format!("the counterexample was not saved: {error}")),
        }
    }
}

/// Saves any original beside the case at `path`.
pub(super) fn with_original(
    failure: &Failure,
    path: PathBuf,
) -> Result<PathBuf, case_files::FileError> {
    let Some((input, answer)) = &failure.original else { return Ok(path) };
    let contents = case_files::Contents { input, answer: Some(answer), earlier: &[], choices: &[] };
    let stem = path.with_extension(case_files::ORIGINAL);
    // The same small case may come of another original, and either serves.
    if !path.with_extension(format!("{}.in", case_files::ORIGINAL)).exists() {
        case_files::save(&stem, contents, ".out")?;
    }
    Ok(path)
}

/// A terminal shows a patch as text, so it is saved in the source's own bytes. Where there is no
/// `patch` to apply it, as on most Windows machines, a patched copy is saved too.
pub(super) fn keep_patch(repair: Repair, case: Option<&Path>) -> Fix {
    let keep = |extension: &str, bytes: &Vec<u8>| {
        let numbered = (2..100).map(|number| format!("{number}.{extension}"));
        let mut paths = [extension.to_owned()]
            .into_iter()
            .chain(numbered)
            .filter_map(|it| Some(case?.with_extension(it)));
        paths.find(|path| case_files::write_new(&[(path.clone(), bytes.clone())]).is_ok())
    };
    let patch = repair.patch.as_ref();
    let saved = patch.and_then(|it| keep("patch", &it.bytes));
    let unapplied = patch.filter(|_| which::which("patch").is_err());
    let copy = unapplied.and_then(|it| keep(&format!("patched.{}", it.extension), &it.patched));
    Fix { repair, saved, copy }
}

pub(super) fn suggest_explain(failure: &mut Failure) {
    if failure.explanation.is_none() {
        return;
    }
    let mut command = format!("{} explain {}", tool(), failure.problem.name());
    if let Some(path) = &failure.saved {
        command += &format!(" {}", case_files::shell_word(path));
    }
    if let Some(name) = failure.diagnosis.name() {
        command += &format!(" --fault {name}");
        command.extend((failure.variant > 1).then(|| format!(" --form {}", failure.variant)));
    }
    if failure.saved.is_none() {
        // In cmd that would be no comment.
        command += if cfg!(windows) { "" } else { "   # then paste the input" };
    }
    failure.commands.push(("next", command));
}

/// A mistake such as `--html Main.java` must not cost the user a file.
pub(super) fn ensure_page_may_be_written(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        std::fs::File::open(path)
            .and_then(|file| file.take(1024).read_to_end(&mut start))
            .with_context(|| case_files::display(path))?;
    }
    let is_replaceable = start.is_empty()
        || String::from_utf8_lossy(&start).contains(crate::report::html::SIGNATURE);
    ensure!(
        is_replaceable,
        "{} exists and is not a twinboard page; it was left as it is",
        case_files::display(path)
    );
    Ok(())
}

pub(super) fn write_page(path: &Path, page: &Page) -> Result<()> {
    ensure_page_may_be_written(path)?;
    let html = page.render()?;
    // An earlier page is replaced only by a whole one.
    let partial = path.with_file_name(format!(".twinboard-{}.html", std::process::id()));
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| {
        match path.metadata() {
            Ok(kind) if !kind.is_file() || path.is_symlink() => std::fs::write(path, html),
            _ => std::fs::write(&partial, html).and_then(|()| std::fs::rename(&partial, path)),
        }
    });
    let _ = std::fs::remove_file(partial);
    written.with_context(|| format!("cannot write {}", case_files::display(path)))
}

pub(super) fn tell_of_page(path: &Path) {
    output::note(&format!("wrote the replay page {}", case_files::display(path)));
}
