//! What the search for a patch is given, and what it comes to.

use std::time::Duration;

use super::patch::Patch;
use crate::harness::campaign::Stream;
use crate::judge::hunt::{Event, Finding};
use crate::judge::program::{Program, Settings};
use crate::judge::watch::Account;

/// What the search came to.
pub(crate) struct Repair {
    pub(crate) summary: String,
    pub(crate) patch: Option<Patch>,
}

impl Repair {
    pub(crate) fn none(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), patch: None }
    }
}

/// What the search is given.
pub(crate) struct Brief<'a> {
    pub(crate) program: &'a Program,
    pub(crate) settings: &'a Settings,
    pub(crate) finding: &'a Finding,
    pub(crate) account: Option<&'a Account>,
    pub(crate) may_watch: bool,
    /// The saved cases and the suite, and the seed of generated ones.
    pub(crate) stream: &'a Stream,
    pub(crate) time: Duration,
    pub(crate) jobs: usize,
    pub(crate) listener: &'a (dyn Fn(Event) + Sync),
}
