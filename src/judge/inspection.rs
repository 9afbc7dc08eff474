//! A second way to run a program, which finds the line behind a failure: the sanitizers for C and
//! C++, and a small stack for Java.

use anyhow::Result;

use super::build::run_tool;
use super::launch::Launch;
use super::process::{Exit, Limits};
use super::program::Program;
use super::runner::Runner;
use super::source::pattern;
use super::verdict::indented;
use crate::harness::budgets::{Allowance, BUDGETS, Meter};

/// A sanitized build is many times slower and larger than the judged one.
const MEMORY_BYTES: u64 = 4 << 30;

pub(super) struct Inspection<'a> {
    program: &'a Program,
    launch: &'a Launch,
    pub(super) meter: Meter,
}

pub(super) struct Inspected {
    pub(super) has_recursed: bool,
    pub(super) text: String,
}

impl<'a> Inspection<'a> {
    /// Builds it, where the compiler can. The allowance is for its runs.
    pub(super) fn of(program: &'a Program, allowance: Allowance) -> Result<Option<Self>> {
        let Some((build, launch)) = &program.built.inspection else {
            return Ok(None);
        };
        let built = build
            .as_ref()
            .map(|build| run_tool(build, program.workspace.path(), BUDGETS.extra_build))
            .transpose()?;
        let is_built = built.is_none_or(|built| built.exit == Exit::Code(0));
        Ok(is_built.then(|| Self { program, launch, meter: allowance.start() }))
    }

    pub(super) fn run(&self, runner: &mut Runner, input: &str) -> Result<Option<Inspected>> {
        let time = self.meter.time_left();
        let run = runner.launch(self.launch, input, Limits { time, memory_bytes: MEMORY_BYTES })?;
        let report = self.program.in_users_terms(&run.stderr);
        let problem =
            pattern(r"runtime error: .*|AddressSanitizer: [\w-]+|java\.lang\.StackOverflowError")
                .find(&report);
        Ok(problem.map(|problem| {
            let has_recursed = pattern("stack-overflow|StackOverflow").is_match(problem.as_str())
                && pattern(r"(?m)^\s+(?:#\d+|at) ").find_iter(&report).count() > 100;
            let heading = match has_recursed {
                true => "It recursed until the stack was full. Look for a call that never reaches its base case:",
                false => "Under the sanitizers:",
            };
            // The library's own checks end in a bare abort.
            let problem = match problem.as_str() {
                _ if pattern(r"Assertion '[^']*< (?:this->)?size\(\)|out_of_range").is_match(&report) => "index out of range",
                _ if pattern(r"Assertion '![^']*empty\(\)").is_match(&report) => "an element is taken from an empty container",
                problem => problem,
            };
            let place = self.place(&report);
            Inspected { has_recursed, text: format!("{heading}\n{}", indented([problem].into_iter().chain(place.as_deref()))) }
        }))
    }

    /// The first line of the user's that the report names, with its text.
    fn place(&self, report: &str) -> Option<String> {
        let name = std::path::Path::new(&self.program.name).file_name()?.to_str()?;
        let found = pattern(&format!(r"{}:(\d+)", regex_lite::escape(name))).captures(report)?;
        let line = self
            .program
            .source
            .as_ref()?
            .text
            .lines()
            .nth(found[1].parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{}:{}: {}", self.program.name, &found[1], line.trim()))
    }
}
