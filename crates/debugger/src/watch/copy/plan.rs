//! What a watched run is asked to report. A probe that *dumps* reports the variables that changed.

use std::ops::Range;

use twinboard_judge::launch::Launch;

#[derive(Clone, Default)]
pub(crate) struct ProbePlan {
    /// Each probe dumps on so many of its first visits.
    pub(crate) firings: usize,
    /// These always dump.
    pub(crate) probes: Vec<usize>,
    /// Every probe dumps during these visits of the run.
    pub(crate) window: Range<usize>,
    /// Without any, all are reported.
    pub(crate) variables: Vec<String>,
    /// The most that the trace may hold.
    pub(crate) bytes: usize,
    /// Whether the program runs to its end once the trace is full.
    pub(crate) goes_on: bool,
}

impl ProbePlan {
    /// Only the first `clip` elements of a row are reported.
    pub(super) fn given_to(&self, launch: Launch, clip: usize) -> Launch {
        let Self { firings, window, bytes, .. } = self;
        let numbers = [clip, *firings, window.start, window.end, *bytes, self.goes_on.into()];
        let numbers: Vec<String> =
            numbers.iter().chain(&self.probes).map(usize::to_string).collect();
        let names = match &self.variables[..] {
            [] => "*".to_owned(),
            names => format!(" {} ", names.join(" ")),
        };
        launch
            .with_variable("TWINBOARD_PLAN", numbers.join(" "))
            .with_variable("TWINBOARD_VARIABLES", names)
    }
}
