//! From a problem's name and flags to the problem.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use twinboard_judge::case_files::{display, shell_word};
use twinboard_judge::problem::Problem;
use twinboard_judge::problem::files::Files;
use twinboard_judge::problem::open::Given;
use twinboard_judge::program::Settings;

use crate::output;
use crate::registry::{puzzle_named, tool};

/// The programs of a problem that has no engines. Each replaces a folder's own.
#[derive(clap::Args)]
pub(super) struct Programs {
    /// An accepted solution, to compare with; several must agree
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
    /// A program that prints one case, given a seed as its first argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program that reads a case, and exits with 0 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program that judges an output, as testlib's checkers do
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// How far a decimal may be off, absolutely or relatively [default: 1e-6]
    #[arg(long, value_name = "ERROR", value_parser = tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,
    /// Where programs and changed copies cannot be confined, run them whatever they could do
    #[arg(long, alias = "fix-unconfined")]
    unconfined: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..1.0).contains(it))
        .ok_or("expected a number from 0 to below 1, such as 1e-9")
}

/// What a command must have of a problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Cases,
    Answers,
    Both,
}

/// A problem whose programs are ended, and their folders removed, when this is dropped.
pub(super) struct Opened {
    pub(super) problem: Problem,
    pub(super) settings: Settings,
    pub(super) has_time_limit: bool,
}

impl Drop for Opened {
    fn drop(&mut self) {
        self.problem.by_reference().iter().for_each(|it| it.close());
    }
}

impl Programs {
    /// The problem and the flags that were given, to be given again.
    pub(super) fn flags(&self, format: Option<&Path>) -> String {
        let single = [
            ("generator", self.generator.as_deref()),
            ("validator", self.validator.as_deref()),
            ("checker", self.checker.as_deref()),
            ("format", format),
        ];
        let all = self.reference.iter().map(|it| ("reference", Some(&**it))).chain(single);
        let files = all.filter_map(|(flag, path)| Some(format!(" --{flag} {}", shell_word(path?))));
        let others = self.tolerance.map(|it| format!(" --tolerance {it:e}"));
        files.chain(others).chain(self.unconfined.then(|| " --unconfined".to_owned())).collect()
    }

    fn files(&self, name: &Path, format: Option<&Path>) -> Result<Files> {
        let is_puzzle = puzzle_named(name).is_some();
        let is_number = name.to_string_lossy().bytes().all(|it| it.is_ascii_digit());
        ensure!(
            is_puzzle || is_number || name.is_dir(),
            "{}: there is no such folder",
            display(name)
        );
        let mut files =
            if name.is_dir() && !is_puzzle { Files::in_folder(name)? } else { Files::default() };
        if !self.reference.is_empty() {
            (files.references, files.are_references_named) = (self.reference.clone(), true);
        }
        // A format that is named is the source of cases, unless a generator is named too.
        if self.generator.is_some() || format.is_some() {
            files.generators = Vec::from_iter(self.generator.clone());
        }
        files.validator = self.validator.clone().or(files.validator);
        files.checker = self.checker.clone().or(files.checker);
        files.format = format.map(Path::to_owned).or(files.format);
        Ok(files)
    }

    pub(super) fn open(&self, name: &Path, format: Option<&Path>, needs: Needs) -> Result<Opened> {
        let (puzzle, files) = (puzzle_named(name), self.files(name, format)?);
        let folder = files
            .folder
            .as_ref()
            .and_then(|it| Some(it.canonicalize().ok()?.file_name()?.to_owned()));
        let short = puzzle.map_or_else(
            || display(folder.as_ref().map_or(name, Path::new)),
            |it| it.name().to_owned(),
        );
        let given = Given {
            name: short,
            files,
            puzzle,
            tolerance: self.tolerance,
            waives_confinement: self.unconfined,
        };
        let (settings, has_time_limit, files) =
            (given.settings(), given.has_time_limit(), &given.files);
        if let Some(puzzle) =
            puzzle.filter(|_| self.flags(format).trim_end_matches(" --unconfined").is_empty())
        {
            return Ok(Opened { problem: Problem::Puzzle(puzzle), settings, has_time_limit });
        }
        let generates = puzzle.is_some()
            || given.shipped().is_some()
            || files.format.is_some()
            || !files.generators.is_empty();
        let has_fixed = !files.cases.is_empty()
            || !files.single_generators.is_empty()
            || files.metadata.has_no_input;
        let lacks_cases = needs != Needs::Answers
            && !generates
            && !(has_fixed
                && (needs == Needs::Cases
                    || files.validator.is_some()
                    || files.metadata.has_no_input));
        let lacks_reference = needs != Needs::Cases && files.references.is_empty();
        if lacks_cases || lacks_reference {
            bail!(next_steps(name, lacks_reference, lacks_cases, has_fixed));
        }
        let progress = output::progress("building the problem's programs".to_owned(), 10);
        let problem = given.open(&|words| progress.warning(&words))?;
        let opened = Opened { problem: Problem::Reference(problem), settings, has_time_limit };
        if problem.has_reference() {
            problem.try_on_samples()?;
        }
        Ok(opened)
    }
}

fn next_steps(name: &Path, lacks_reference: bool, lacks_cases: bool, has_samples: bool) -> String {
    let (tool, word, mut text) = (tool(), shell_word(name), String::new());
    let mut command = format!("{tool} check {word} SOURCE");
    if lacks_reference {
        text += &format!(
            "{} needs an accepted solution to compare with, in any language, such as one from a blog.\n",
            display(name)
        );
        command += " --reference FILE";
    }
    if lacks_cases {
        let draft = if has_samples {
            format!("`{tool} init {word}` drafts a format from the samples.")
        } else {
            format!(
                "Or save its samples as NAME.in in a folder, and `{tool} init FOLDER` drafts a format."
            )
        };
        text += &format!(
            "The input of {} is not known. Give a --generator FILE that prints a random case, or a --format FILE.\n{draft}\n",
            display(name)
        );
        command += " --generator FILE";
    }
    format!("{text}Try:\n  {command}")
}
