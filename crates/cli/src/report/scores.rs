//! The table of `faults --score`.

use serde_json::{Value, json};
use twinboard_core::minimize::pass::Size;
use twinboard_judge::budgets::STAGES;

use crate::suite::mutants::{SCORED_CASES, Shares};
use crate::suite::score::{SEEDS, Score, ranked};

const MEDIAN: usize = 5;
/// A size that nine of the ten seeds reach.
const NEARLY_ALL: usize = 9;

pub(crate) fn heading() -> String {
    let method = format!(
        "{SEEDS} seeds, suite off, answers alone, statement range; a search stops after {} cases or {} s. \
         Cases and evaluations are medians, the time is the slowest seed's, and nine seeds shrink to the size shown.",
        STAGES.scoring.runs,
        STAGES.scoring.backstop.as_secs()
    );
    super::style::labelled("", &method)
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

const SETS: [&str; 2] = ["own", "held_back"];

/// The share of the mutants that each source of cases exposes.
pub(crate) fn slips_text(puzzle: &str, both: &[Shares; 2]) -> String {
    let generated = format!("{SCORED_CASES} generated");
    let mut text = format!(
        "\n{:<30}{:>8}{:>8}{generated:>16}{:>8}{:>9}\n",
        format!("{puzzle}: mutants caught"),
        "known",
        "suite",
        "both",
        "uniform"
    );
    for (name, shares) in ["the suite's own facts", "facts held back"].into_iter().zip(both) {
        let share = |count: usize| {
            format!("{:.1}%", (1000 * count / shares.exposable.max(1)) as f64 / 10.0)
        };
        let [suite, generated, both, uniform] =
            [shares.suite, shares.generated, shares.suite_and_generated, shares.uniform].map(share);
        text += &format!(
            "{name:<30}{:>8}{suite:>8}{generated:>16}{both:>8}{uniform:>9}\n",
            shares.exposable
        );
    }
    text
}

pub(crate) fn slips_json(both: &[Shares; 2]) -> Value {
    let object = |shares: &Shares| {
        json!({
            "exposable": shares.exposable,
            "suite": shares.suite,
            "generated": shares.generated,
            "suite_and_generated": shares.suite_and_generated,
            "uniform": shares.uniform,
            "left_by_suite": shares.left_by_suite,
            "left_by_generated": shares.left_by_generated,
        })
    };
    SETS.into_iter().zip(both.iter().map(object)).collect()
}
