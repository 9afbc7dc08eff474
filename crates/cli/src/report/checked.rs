//! What `check` did, beside any failure that it found.

use std::time::Duration;

use serde_json::Value;
use twinboard_core::text::count;
use twinboard_judge::search::Extremes;
use twinboard_judge::verdict::is_at_the_limit;

use super::coverage::Covered;
use super::failure::Failure;
use super::style::{good, labelled};
use super::{coverage, json};

pub(crate) struct Checked {
    pub(crate) cases: u64,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) covered: Covered,
    pub(crate) extremes: Extremes,
    /// The time and the megabytes allowed.
    pub(crate) limits: (Duration, u64),
    pub(crate) warnings: Vec<String>,
}

impl Checked {
    fn left_out(&self) -> Option<String> {
        let [run, total] = self.covered.suite;
        (run < total).then(|| format!("only {run} of the suite's {total} cases were run"))
    }

    pub(crate) fn add_warnings_of_a_pass(&mut self) {
        let left_out =
            self.left_out().map(|words| format!("{words}; without --time and --cases, all are"));
        let [time, limit] = [self.extremes.time, self.limits.0];
        let close = is_at_the_limit(time, limit).then(|| {
            let [time, limit] = [time, limit].map(|time| time.as_secs_f64());
            format!("the slowest case took {time:.2} s of {limit} s. That is at the limit, so the judge might go either way")
        });
        self.warnings.extend(left_out.into_iter().chain(close));
    }

    pub(crate) fn pass_text(&self, lists_missed: bool) -> String {
        let (Covered { puzzle, .. }, Extremes { time, peak_bytes }) =
            (&self.covered, self.extremes);
        let left_out = self.left_out().map_or(String::new(), |words| format!("; {words}"));
        let (cases, seconds, sizes) =
            (count(self.cases, "case"), self.time.as_secs_f64(), self.covered.sizes_text());
        let mut text = format!(
            "{}: {}, {cases} in {seconds:.1} s, {sizes}{left_out}\n",
            good("passed"),
            puzzle.name()
        );
        text +=
            &format!("slowest: {:.3} s of {} s", time.as_secs_f64(), self.limits.0.as_secs_f64());
        if peak_bytes > 0 {
            text += &format!(
                "; peak memory: at most {} MB of {} MB",
                peak_bytes.div_ceil(1 << 20),
                self.limits.1
            );
        }
        text += &format!("\n{}seed: {}\n", self.covered.situations_text(lists_missed), self.seed);
        text + &labelled("", "This is evidence, not proof: a longer --time looks further.")
    }

    pub(crate) fn json(&self, failure: Option<&Failure>, lists_missed: bool) -> Value {
        let mut object = json::result(self.cases, Some(self.seed), failure);
        json::add_diagnosis(&mut object, failure);
        coverage::add_to(&mut object, std::slice::from_ref(&self.covered), lists_missed);
        object["seconds"] =
            failure.map_or(self.extremes.time, |failure| failure.time).as_secs_f64().into();
        object["watch"] = failure.and_then(Failure::report).map(json::watch).into();
        object["warnings"] = self.warnings.clone().into();
        object
    }
}
