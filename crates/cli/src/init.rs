//! `twinboard init`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use twinboard_core::text::count;
use twinboard_judge::case_files::{display, shell_word, write_new};
use twinboard_judge::problem::files::{FORMAT_FILE, Files, read_text};
use twinboard_judge::problem::learn::{GUESS, draft};

use crate::output;
use crate::output::Outcome;
use crate::registry::tool;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder with the samples, as NAME.in there or in test/
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub(super) fn run(Arguments { folder }: &Arguments) -> Result<Outcome> {
    let (files, path) = (Files::in_folder(folder)?, folder.join(FORMAT_FILE));
    ensure!(files.format.is_none(), "{} already exists, and was left as it is", display(&path));
    ensure!(
        !files.cases.is_empty(),
        "{} has no samples; save each of the statement's as NAME.in, with its answer in NAME.out",
        display(folder)
    );
    let samples: Vec<String> =
        files.cases.iter().map(|it| read_text(&it.0)).collect::<Result<_>>()?;
    let lines = draft(&Vec::from_iter(
        samples.iter().map(|it| it.trim_matches(|it: char| it.is_whitespace())),
    ));
    let lines = lines.context("found no shape that all the samples share; write input.format by hand, as docs/input-formats.md shows")?;
    let text = format!(
        "# A draft from {}. The names and ranges are guesses, and rules may be missing.\n\
         # Correct each line from the statement, and then delete its mark.\n{lines}",
        count(samples.len() as u64, "sample")
    );
    write_new(&[(path.clone(), text.clone().into_bytes())])?;
    output::print(&text)?;
    output::note(&format!(
        "wrote {}. Finish the lines marked `{GUESS}`, and then run:\n  {} check {} SOURCE --reference FILE",
        display(&path),
        tool(),
        shell_word(folder)
    ));
    Ok(Outcome::NothingWrong)
}
