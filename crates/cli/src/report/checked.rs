//! What `check` did, beside any failure that it found.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::{Value, json};
use twinboard_core::cases::generate::REFUSED_DRAWS;
use twinboard_core::text::{count, excerpt};
use twinboard_judge::problem::reference::Voucher;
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

    fn weakness(&self) -> Option<String> {
        self.covered
            .weakness(REFUSED_DRAWS.load(Relaxed))
            .filter(|_| self.covered.suite[1] > 0 || self.cases > 1)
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
        let (Covered { problem, cases: coverage, .. }, Extremes { time, peak_bytes }) =
            (&self.covered, self.extremes);
        let left_out = self.left_out().map_or(String::new(), |words| format!("; {words}"));
        let (cases, seconds, sizes) =
            (count(self.cases, "case"), self.time.as_secs_f64(), self.covered.sizes_text());
        let mut text = format!(
            "{}: {}, {cases} in {seconds:.1} s, {sizes}{left_out}\n",
            good("passed"),
            problem.name()
        );
        if let Some(problem) = problem.by_reference() {
            text += &labelled("compared: ", &format!("{}.", problem.comparison()));
        }
        for (cause, (number, detail)) in &coverage.dropped {
            let first = excerpt(detail.lines().next().unwrap_or_default(), 200);
            text += &labelled(
                "dropped:  ",
                &format!("{}, since {}. The first: {first}", count(*number, "case"), cause.words()),
            );
        }
        text.extend(self.weakness().map(|it| labelled("weak:     ", &it)));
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
        object["weak"] = self.weakness().filter(|_| failure.is_none()).into();
        if let Some(problem) = self.covered.problem.by_reference() {
            let dropped = self.covered.cases.dropped.iter();
            object["dropped"] = dropped.map(|(cause, (cases, first))| json!({ "cause": cause.words(), "cases": cases, "first": first })).collect();
            object["assumptions"] = self.covered.problem.format().assumptions.clone().into();
            object["vouched_by"] = match problem.voucher {
                Voucher::Validator(_) => "validator",
                Voucher::Format(_) => "format",
                Voucher::Draft(_) => "draft",
                Voucher::Likeness => "likeness",
            }
            .into();
        }
        object
    }
}
