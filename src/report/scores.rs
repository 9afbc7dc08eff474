//! The table of `faults --score`.

use serde_json::{Value, json};

use crate::harness::Size;
use crate::harness::score::{MAX_CASES, MAX_TIME, SEEDS, Score, ranked};

const MEDIAN: usize = 5;
/// A size that nine of the ten seeds reach.
const NEARLY_ALL: usize = 9;

pub(crate) fn heading() -> String {
    let method = format!(
        "{SEEDS} seeds, suite off, answers alone, statement range; a search stops after {MAX_CASES} cases or {} s. \
         Cases and evaluations are medians, the time is the slowest seed's, and nine seeds shrink to the size shown.",
        MAX_TIME.as_secs()
    );
    super::labelled("", &method)
}

pub(crate) fn columns(puzzle: &str, item: &str) -> String {
    let size = format!("N,{item}s");
    format!(
        "\n{:<30}{:^20}{:^17}{:^13}\n",
        "", "---- our cases ----", "-- shrinking --", "- uniform -"
    ) + &format!(
        "{puzzle:<30}{:>6}{:>6}{:>8}{size:>10}{:>7}{:>6}{:>7}\n",
        "found", "cases", "time", "evals", "found", "cases"
    )
}

struct Figures {
    cases: Option<u64>,
    slowest: Option<f64>,
    size: Option<Size>,
    evaluations: Option<u64>,
    uniform_cases: Option<u64>,
}

fn figures(score: &Score) -> Figures {
    let trials = || score.aimed.iter();
    Figures {
        cases: ranked(trials().map(|trial| trial.cases), MEDIAN),
        slowest: trials().map(|trial| trial.time).max().map(|time| time.as_secs_f64()),
        size: ranked(trials().map(|trial| trial.shrunk), NEARLY_ALL),
        evaluations: ranked(trials().map(|trial| trial.evaluations), MEDIAN),
        uniform_cases: ranked(score.uniform.iter().copied(), MEDIAN),
    }
}

pub(crate) fn row(name: &str, score: &Score) -> String {
    fn or_dash(value: Option<impl ToString>) -> String {
        value.map_or("-".to_owned(), |value| value.to_string())
    }
    let figures = figures(score);
    format!(
        "{name:<30}{:>6}{:>6}{:>8}{:>10}{:>7}{:>6}{:>7}\n",
        score.aimed.len(),
        or_dash(figures.cases),
        or_dash(figures.slowest.map(|seconds| format!("{seconds:.2}s"))),
        or_dash(figures.size.map(|size| format!("{},{}", size.side, size.items))),
        or_dash(figures.evaluations),
        score.uniform.len(),
        or_dash(figures.uniform_cases),
    )
}

pub(crate) fn to_json(score: &Score) -> Value {
    let figures = figures(score);
    json!({
        "seeds": SEEDS,
        "found": score.aimed.len(),
        "median_cases": figures.cases,
        "slowest_seconds": figures.slowest,
        "shrunk_sizes": score.aimed.iter().map(|trial| [trial.shrunk.side, trial.shrunk.items]).collect::<Vec<_>>(),
        "median_evaluations": figures.evaluations,
        "uniform_found": score.uniform.len(),
        "uniform_median_cases": figures.uniform_cases,
    })
}
