//! Decides whether edits of a source may be run, and sets up for them. The user chose to run their
//! program, and did not choose our edits of it, which may switch on anything that it holds.

use std::time::Instant;

use anyhow::Result;

use super::bench::{Bench, Runnable};
use super::brief::Repair;
use crate::harness::budgets::BUDGETS;
use crate::harness::verdict::Verdict;
use crate::judge::hunt::Finding;
use crate::judge::process::Rights;
use crate::judge::program::{Program, Settings};
use crate::judge::source::{Source, hazard::hazard};
use crate::text::decode;

pub(crate) struct Workshop<'a> {
    pub(super) source: &'a Source,
    pub(super) is_confined: bool,
    /// One for each job.
    pub(super) benches: Vec<Bench<'a>>,
    /// The program as it is, built by the first.
    pub(super) original: Option<Runnable>,
}

impl<'a> Workshop<'a> {
    /// Or else why no edit is tried. With `is_waived`, any source may be run unconfined.
    pub(crate) fn set_up(
        (program, settings, jobs): (&'a Program, &Settings, usize),
        finding: &Finding,
        is_waived: bool,
    ) -> Result<Result<Self, Repair>> {
        let refuse = |why: &str| Ok(Err(Repair::none(format!("No edit was tried: {why}."))));
        let Some(source) = program.source.as_ref().filter(|_| program.can_be_fixed()) else {
            return refuse("--fix edits only C, C++, Java and Python source files");
        };
        if finding.verdict == Verdict::Flaky {
            return refuse("the results change from run to run, so a pass would prove nothing");
        }
        let obstacle = Rights::Confined(program.workspace.path()).apply(|| Ok(())).err();
        if let Some((obstacle, hazard)) =
            obstacle.as_ref().zip(hazard(source).filter(|_| !is_waived))
        {
            return refuse(&format!(
                "edited programs cannot be confined here ({obstacle}), and this one could write files or start \
                 programs: {hazard}. An edit might switch that on. Remove it, or add --fix-unconfined"
            ));
        }
        let (is_confined, deadline) = (obstacle.is_none(), Instant::now() + BUDGETS.extra_build);
        let mut benches = Bench::several(program, settings, jobs, is_confined)?;
        let printed = finding.diagnosis.as_ref().and_then(|_| finding.printed.trim().parse().ok());
        let (text, input) = (decode(&source.bytes).0, finding.case.to_string());
        // Every bench builds alike, once the first has found out how.
        let (first, others) = benches.split_first_mut().expect("there is a job");
        let original = first.build_original(&text, &input, printed, deadline)?;
        others.iter_mut().for_each(|bench| bench.follow(first));
        Ok(Ok(Self { source, is_confined, benches, original }))
    }
}
