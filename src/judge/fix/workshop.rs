//! Decides whether edits of a source may be run, and sets up for them. The user chose to run their
//! program, and did not choose our edits of it, which may switch on anything that it holds.

use anyhow::{Context, Result, bail, ensure};

use super::bench::{Bench, Runnable};
use crate::harness::verdict::Verdict;
use crate::judge::hunt::Finding;
use crate::judge::process::Rights;
use crate::judge::program::{Program, Settings};
use crate::judge::source::{Source, hazard::hazard};

pub(crate) struct Workshop<'a> {
    pub(super) source: &'a Source,
    pub(super) is_confined: bool,
    /// One for each job.
    pub(super) benches: Vec<Bench<'a>>,
    /// The program as it is, once it is built.
    pub(super) original: Option<Runnable>,
}

impl<'a> Workshop<'a> {
    /// An error says why no edit is tried. With `is_waived`, any source may be run unconfined.
    pub(crate) fn set_up(
        program: &'a Program,
        settings: &Settings,
        jobs: usize,
        is_waived: bool,
    ) -> Result<Self> {
        let source = program.source.as_ref().filter(|_| program.can_be_fixed());
        let source = source.context("--fix edits only C, C++, Java and Python source files")?;
        let obstacle = Rights::Confined(program.workspace.path()).apply(|| Ok(())).err();
        let hazard = hazard(source).filter(|_| !is_waived);
        if let Some((obstacle, hazard)) = obstacle.as_ref().zip(hazard) {
            bail!(
                "edited programs cannot be confined here ({obstacle}), and this one could write files or start \
                 programs: {hazard}. An edit might switch that on. Remove it, or add --fix-unconfined"
            );
        }
        let is_confined = obstacle.is_none();
        let benches = Bench::several(program, settings, jobs, is_confined)?;
        Ok(Self { source, is_confined, benches, original: None })
    }

    /// Finds out which way of building keeps the program's failure.
    pub(crate) fn fit_to(mut self, finding: &Finding) -> Result<Self> {
        let is_steady = finding.verdict != Verdict::Flaky;
        ensure!(is_steady, "the results change from run to run, so a pass would prove nothing");
        let (first, others) = self.benches.split_first_mut().expect("there is a job");
        self.original = first.build_original(finding)?;
        others.iter_mut().for_each(|bench| bench.follow(first));
        Ok(self)
    }
}
