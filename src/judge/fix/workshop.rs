//! Sets up for building and running edits of a source.

use anyhow::{Context, Result, ensure};

use super::bench::{Bench, Runnable};
use crate::harness::verdict::Verdict;
use crate::judge::confinement::{HINDERED, hinders};
use crate::judge::hunt::Finding;
use crate::judge::program::{Program, Settings};
use crate::judge::source::Source;

pub(crate) struct Workshop<'a> {
    pub(super) source: &'a Source,
    program: &'a Program,
    /// One for each job.
    pub(super) benches: Vec<Bench<'a>>,
    /// The program as it is, once it is built.
    pub(super) original: Option<Runnable>,
}

impl<'a> Workshop<'a> {
    /// An error says why no edit is tried.
    pub(crate) fn set_up(program: &'a Program, settings: &Settings, jobs: usize) -> Result<Self> {
        let source = program.source.as_ref().filter(|_| program.can_be_fixed());
        let source = source.context("--fix edits only C, C++, Java and Python source files")?;
        let benches = Bench::several(program, settings, jobs)?;
        Ok(Self { source, program, benches, original: None })
    }

    /// Finds out which way of building keeps the program's failure.
    pub(crate) fn fit_to(mut self, finding: &Finding) -> Result<Self> {
        let is_steady = finding.verdict != Verdict::Flaky;
        ensure!(is_steady, "the results change from run to run, so a pass would prove nothing");
        ensure!(!hinders(self.program, &finding.case.to_string())?, HINDERED);
        let (first, others) = self.benches.split_first_mut().expect("there is a job");
        self.original = first.build_original(finding)?;
        others.iter_mut().for_each(|bench| bench.follow(first));
        Ok(self)
    }
}
