//! The report of a crash, with the line that turns its input into a regression test.

use std::path::{Path, PathBuf};

use crate::harness::Counterexample;

pub(super) fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Stops the run.
pub fn fail(bytes: &[u8], found: &Counterexample) -> ! {
    let path = artifact_path(bytes);
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(&path).display().to_string();
    let is_plain =
        path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    let path = if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) };
    let fault = Some(variable("TWINBOARD_FAULT")).filter(|name| !name.is_empty());
    let fault = fault.map_or(String::new(), |name| format!(" --fault {name}"));
    panic!(
        "{found}\n\nTo minimize this and keep it as a regression test:\n\n    cargo run -- minimize {path}{fault} --save tests/regressions/\n"
    );
}

/// The file that is being replayed, or else where libFuzzer is about to save these bytes.
fn artifact_path(bytes: &[u8]) -> PathBuf {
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
