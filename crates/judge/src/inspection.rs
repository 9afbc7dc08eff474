//! A second way to run a program, which finds the line behind a failure: the sanitizers for C and
//! C++, and a small stack for Java.

use anyhow::{Context, Result, ensure};
use twinboard_core::budgets::{Allowance, Meter};

use crate::budgets::STAGES;
use crate::build::run_tool;
use crate::confinement;
use crate::launch::Launch;
use crate::process::{Exit, Limits};
use crate::program::Program;
use crate::runner::Runner;
use crate::source::pattern;
use crate::verdict::indented;

/// A sanitized build is many times slower and larger than the judged one.
const MEMORY_BYTES: u64 = 4 << 30;

pub(super) struct Inspection<'a> {
    program: &'a Program,
    launch: &'a Launch,
    pub meter: Meter,
}

pub(super) struct Inspected {
    pub(super) has_recursed: bool,
    pub text: String,
}

impl<'a> Inspection<'a> {
    /// Builds it, and gives runners for it. The allowance is for its runs. An error says why there is none.
    pub fn of(
        program: &'a Program,
        allowance: Allowance,
        jobs: usize,
    ) -> Result<(Self, Vec<Runner<'a>>)> {
        let (build, launch) = program.built.inspection.as_ref().context("the language has none")?;
        let runners = confinement::runners(program, jobs)?;
        if let Some(build) = build {
            let exit = run_tool(build, program.workspace.path(), STAGES.extra_build)?.exit;
            ensure!(
                !matches!(exit, Exit::OverTime | Exit::OverMemory),
                "their build took too much time or memory"
            );
            ensure!(exit == Exit::Code(0), "the compiler has none");
        }
        Ok((Self { program, launch, meter: allowance.start() }, runners))
    }

    pub fn run(&self, runner: &mut Runner, input: &str) -> Result<Option<Inspected>> {
        let time = self.meter.time_left();
        let run = runner.launch(self.launch, input, Limits { time, memory_bytes: MEMORY_BYTES })?;
        let report = self.program.in_users_terms(&run.stderr);
        let problem =
            pattern(r"runtime error: .*|AddressSanitizer: [\w-]+|java\.lang\.StackOverflowError")
                .find(&report);
        // A refused `fopen` ends in a crash that the program itself does not have.
        ensure!(
            problem.is_none() || !confinement::hinders(self.program, input)?,
            confinement::HINDERED
        );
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
