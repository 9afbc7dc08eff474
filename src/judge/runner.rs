//! Runs a program on one case at a time, in a working folder of its own.

use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::process::{self, Exit, Limits, OUTPUT_LIMIT, Run, Server};
use super::program::{Launch, Program};
use super::source::{INPUT_FILE, OUTPUT_FILE};
use super::warm::{self, Opinion};

/// Leftover processes are swept up once in this many runs, and at the end.
const SWEEP_INTERVAL: u64 = 16;
/// A launcher that keeps needing a restart is slower than none.
const MAX_RESTARTS: u32 = 4;
const START_UP: Duration = Duration::from_millis(500);

pub(super) struct Runner<'a> {
    program: &'a Program,
    folder: PathBuf,
    server: Option<Server>,
    restarts: u32,
}

impl<'a> Runner<'a> {
    pub(super) fn new(program: &'a Program, number: usize) -> Result<Self> {
        let folder = program.workspace.path().join(format!("run-{number}"));
        fs::create_dir_all(&folder).context("cannot write to the temporary folder")?;
        Ok(Self { program, folder, server: None, restarts: 0 })
    }

    /// Runs the program in a fresh process.
    pub(super) fn cold(&mut self, input: &str) -> Result<Run> {
        self.lay_out(input)?;
        self.start(input).map(|run| self.with_output_file(run))
    }

    /// Runs the program as the judge would find it: with no file but the standard streams.
    pub(super) fn cold_without_files(&mut self, input: &str) -> Result<Run> {
        let _ = fs::remove_file(self.folder.join(INPUT_FILE));
        self.start(input)
    }

    /// Runs the program in its launcher, or returns `None` if that gives no opinion.
    pub(super) fn warm(&mut self, input: &str) -> Result<Option<Run>> {
        let Some(launch) = self.program.warm.as_ref().filter(|_| self.restarts <= MAX_RESTARTS)
        else {
            return Ok(None);
        };
        let mut limits: Limits = self.program.limits;
        if self.server.is_none() {
            self.server = Server::start(&mut launch.command(&self.folder)).ok();
            self.restarts += 1;
            limits.time += START_UP;
        }
        self.lay_out(input)?;
        let (exit, stdout) = match warm::ask(&mut self.server, input.as_bytes(), limits)? {
            Opinion::Printed(stdout) => (Exit::Code(0), stdout),
            Opinion::Crashed => (Exit::Code(1), Vec::new()),
            Opinion::TooSlow => (Exit::OverTime, Vec::new()),
            Opinion::None => return Ok(None),
        };
        self.count_run();
        Ok(Some(self.with_output_file(Run { exit, stdout, stderr: Vec::new() })))
    }

    fn start(&self, input: &str) -> Result<Run> {
        let Program { cold, limits, name, .. } = self.program;
        let run = process::run(&mut cold.command(&self.folder), input.as_bytes(), *limits)
            .with_context(|| format!("cannot run {name}"))?;
        // These are the shell's codes for a command that it cannot find or start.
        if matches!((cold, &run.exit), (Launch::Shell(_), Exit::Code(126 | 127)))
            && self.program.runs() == 0
        {
            bail!("cannot run --cmd: {}", self.program.in_users_terms(&run.stderr));
        }
        self.count_run();
        Ok(run)
    }

    fn count_run(&self) {
        if self.program.runs.fetch_add(1, Relaxed) % SWEEP_INTERVAL == SWEEP_INTERVAL - 1 {
            process::clean_up();
        }
    }

    fn lay_out(&self, input: &str) -> Result<()> {
        if self.program.writes_file {
            let _ = fs::remove_file(self.folder.join(OUTPUT_FILE));
        }
        if self.program.reads_file.is_some() {
            fs::write(self.folder.join(INPUT_FILE), input)
                .context("cannot write to the temporary folder")?;
        }
        Ok(())
    }

    /// A program that prints nothing may have written its answer to a file.
    fn with_output_file(&self, mut run: Run) -> Run {
        if self.program.writes_file && run.stdout.is_empty() {
            let file = fs::File::open(self.folder.join(OUTPUT_FILE));
            let _ =
                file.and_then(|file| file.take(OUTPUT_LIMIT as u64).read_to_end(&mut run.stdout));
        }
        run
    }
}
