//! One of a problem's own programs: a reference, a generator, a validator or a checker. It is
//! somebody else's, so it runs confined.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use twinboard_core::text::excerpt;

use super::files::{Files, read_text};
use crate::build::{Build, build};
use crate::case_files::{display, has_extension};
use crate::confinement;
use crate::process::{Exit, Limits, Run};
use crate::program::{Program, Settings};
use crate::runner::Runner;
use crate::source::pattern;

/// A helper is not being judged, so it gets at least this much.
const LEAST: Limits = Limits { time: Duration::from_secs(10), memory_bytes: 2 << 30 };

pub(super) struct Helper {
    pub(super) program: &'static Program,
    /// The runners that no thread is using.
    idle: Mutex<Vec<Runner<'static>>>,
}

impl Helper {
    pub(super) fn build(path: &Path, files: &Files, settings: &Settings) -> Result<Self> {
        let name = display(path);
        let needs_testlib = !has_extension(path, "py")
            && pattern(r#"(?m)^\s*#\s*include\s*["<]testlib\.h"#).is_match(&read_text(path)?);
        let missing = || {
            format!(
                "{name} needs testlib.h. Get it from the testlib project, and put it in the problem's folder or in a folder above that"
            )
        };
        let testlib =
            needs_testlib.then(|| files.testlib_for(path).with_context(missing)).transpose()?;
        let mut program =
            match build(path, &Settings { is_helper: true, testlib, ..settings.clone() })?.0 {
                Build::Ready(program) => program,
                Build::CompileError(words) => bail!("{name} does not compile\n{words}"),
            };
        let Limits { time, memory_bytes } = program.limits;
        program.limits = Limits {
            time: LEAST.time.max(2 * time),
            memory_bytes: LEAST.memory_bytes.max(memory_bytes),
        };
        let helper = Self { program: Box::leak(program), idle: Mutex::default() };
        helper.with_runner(|_| Ok(())).map(|()| helper)
    }

    fn with_runner<T>(&self, work: impl FnOnce(&mut Runner) -> Result<T>) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let free = idle().pop();
        let mut runner = free.map_or_else(|| confinement::helper_runner(self.program), Ok)?;
        let result = work(&mut runner);
        idle().push(runner);
        result
    }

    /// In a fresh process, with `files` in its folder and `arguments` after its name.
    pub(super) fn run(
        &self,
        input: &str,
        arguments: &[&str],
        files: &[(&str, &str)],
    ) -> Result<Run> {
        self.with_runner(|runner| {
            files
                .iter()
                .try_for_each(|(name, text)| std::fs::write(runner.folder.join(name), text))?;
            runner.launch(
                &self.program.built.cold.clone().with(arguments),
                input,
                self.program.limits,
            )
        })
    }

    /// In a warm launcher, unless the run fails there.
    pub(super) fn run_quickly(&self, input: &str) -> Result<Run> {
        let warm = self.with_runner(|runner| runner.warm(input))?;
        warm.filter(|it| matches!(it.exit, Exit::Code(0) | Exit::OverTime))
            .map_or_else(|| self.run(input, &[], &[]), Ok)
    }

    /// What went wrong in a run, if anything did.
    pub(super) fn complaint(&self, run: &Run) -> Option<String> {
        let deed = match &run.exit {
            Exit::Code(0) => return None,
            Exit::Code(code) => format!("exited with code {code}"),
            Exit::Signal(signal) => format!("was killed by {signal}"),
            Exit::OverTime => format!("took over {} s", self.program.limits.time.as_secs()),
            Exit::OverMemory => "took too much memory".to_owned(),
            Exit::OverOutput => "printed too much".to_owned(),
        };
        let confined = if confinement::was_denied(run) {
            " (it may write only in its own temporary folder)"
        } else {
            ""
        };
        Some(format!("{} {deed}{confined}{}", self.program.name, self.last_words(run)))
    }

    /// The last line of standard error, after a colon.
    pub(super) fn last_words(&self, run: &Run) -> String {
        let words = self.program.in_users_terms(&run.stderr);
        words
            .trim_end()
            .lines()
            .last()
            .map_or(String::new(), |it| format!(": {}", excerpt(it.trim(), 200)))
    }

    /// Ends its processes and removes its folder, which no `drop` of the program will.
    pub(super) fn close(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
        _ = std::fs::remove_dir_all(self.program.workspace.path());
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.close();
    }
}
