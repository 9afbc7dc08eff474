//! What the search for a patch is given, and what it comes to.

use std::time::Duration;

use twinboard_judge::campaign::Stream;
use twinboard_judge::program::{Program, Settings};
use twinboard_judge::search::{Event, Finding};

use super::patch::Patch;
use crate::watch::Report;

/// What the search came to.
pub struct Repair {
    pub summary: String,
    pub patch: Option<Patch>,
    pub partial: Option<Partial>,
}

/// A change that came near to being a patch.
pub struct Partial {
    pub diff: String,
    /// An input that the changed program still fails.
    pub case: Option<String>,
}

impl Repair {
    pub fn none(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), patch: None, partial: None }
    }
}

/// What the search is given.
pub struct Request<'a> {
    pub program: &'a Program,
    pub settings: &'a Settings,
    pub finding: &'a Finding,
    pub report: Option<&'a Report>,
    pub may_watch: bool,
    /// The user's command that proposes a mended source.
    pub command: Option<&'a str>,
    /// The saved cases and the suite, and the seed of generated ones.
    pub stream: &'a Stream,
    pub time: Duration,
    pub jobs: usize,
    pub listener: &'a (dyn Fn(Event) + Sync),
}
