//! Sets up for building and running edits of a source.

use anyhow::{Context, Result, ensure};
use twinboard_core::compare::verdict::Verdict;
use twinboard_judge::confinement::{HINDERED, hinders};
use twinboard_judge::problem::Problem;
use twinboard_judge::program::{Program, Settings};
use twinboard_judge::search::Finding;
use twinboard_judge::source::Source;

use super::worker::{Runnable, Worker};

pub struct Pool<'a> {
    pub(super) source: &'a Source,
    program: &'a Program,
    /// One for each job.
    pub(super) workers: Vec<Worker<'a>>,
    /// The program as it is, once it is built.
    pub(super) original: Option<Runnable>,
}

impl<'a> Pool<'a> {
    /// An error says why no edit is tried.
    pub fn set_up(
        problem: Problem,
        program: &'a Program,
        settings: &Settings,
        jobs: usize,
    ) -> Result<Self> {
        let source = program.source.as_ref().filter(|_| program.can_be_fixed());
        let source = source.context("--fix edits only C, C++, Java and Python source files")?;
        let workers = Worker::several(problem, program, settings, jobs)?;
        Ok(Self { source, program, workers, original: None })
    }

    /// Finds out which way of building keeps the program's failure.
    pub fn fit_to(mut self, finding: &Finding) -> Result<Self> {
        let is_steady = finding.verdict != Verdict::Flaky;
        ensure!(is_steady, "the results change from run to run, so a pass would prove nothing");
        ensure!(!hinders(self.program, &finding.case.to_string())?, HINDERED);
        let (first, others) = self.workers.split_first_mut().expect("there is a job");
        self.original = first.build_original(finding)?;
        others.iter_mut().for_each(|worker| worker.follow(first));
        Ok(self)
    }
}
