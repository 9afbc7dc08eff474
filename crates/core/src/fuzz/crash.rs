//! The report of a crash, with the line that turns its input into a regression test.

use std::path::{Path, PathBuf};

use crate::compare::counterexample::{Counterexample, EARLIER, earlier_text};
use crate::guard::Stall;

pub(super) fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Stops the run.
pub fn fail(bytes: &[u8], found: &Counterexample) -> ! {
    panic!("{found}\n\n{}", next_step(&artifact_path(bytes), found.earlier()));
}

/// What follows the watchdog's report. Where the stall was in no execution, libFuzzer has no input
/// to save, so the case is saved here.
pub(super) fn words_on_stall(
    bytes: Option<&[u8]>,
    stall: &Stall,
    repeated: Option<&Counterexample>,
) -> String {
    let earlier = repeated.map_or(&[][..], Counterexample::earlier);
    let path = match (bytes, &stall.case) {
        (Some(bytes), _) => artifact_path(bytes),
        (None, Some(case)) => {
            let path = artifact_path(case.as_bytes()).with_extension("in");
            write(&path, case);
            path
        }
        (None, None) => return String::new(),
    };
    let unrepeated = repeated.map(Counterexample::disagreement).filter(|it| it.is_unrepeated);
    let unrepeated = unrepeated.map_or(String::new(), |found| format!("{found}\n\n"));
    unrepeated + &earlier_text(earlier) + &next_step(&path, earlier)
}

fn write(path: &Path, text: &str) {
    if let Err(error) = std::fs::write(path, text) {
        eprintln!("warning: cannot write {}: {error}", path.display());
    }
}

/// Saves any earlier cases beside the artifact, where `minimize` looks for them.
pub(crate) fn next_step(path: &Path, earlier: &[String]) -> String {
    if !earlier.is_empty() {
        write(&path.with_extension(EARLIER), &earlier.join("\n"));
    }
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path).display().to_string();
    let path = shlex::try_quote(&path).unwrap_or_default();
    let fault = Some(variable("TWINBOARD_FAULT")).filter(|name| !name.is_empty());
    let fault = fault.map_or(String::new(), |name| format!(" --fault {name}"));
    format!(
        "To minimize this and keep it as a regression test:\n\n    cargo run -- minimize {path}{fault} --save tests/regressions/\n"
    )
}

/// The file that is being replayed, or else where libFuzzer is about to save these bytes.
pub(crate) fn artifact_path(bytes: &[u8]) -> PathBuf {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let flag = |name: &str| arguments.iter().rev().find_map(|argument| argument.strip_prefix(name));
    let replayed = arguments
        .iter()
        .map(Path::new)
        .find(|path| std::fs::read(path).is_ok_and(|read| read == bytes));
    replayed.or(flag("-exact_artifact_path=").map(Path::new)).map_or_else(
        || {
            format!(
                "{}crash-{}",
                flag("-artifact_prefix=").unwrap_or(""),
                sha1_smol::Sha1::from(bytes).digest()
            )
            .into()
        },
        Path::to_owned,
    )
}
