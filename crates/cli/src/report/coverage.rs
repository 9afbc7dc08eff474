//! What a run covered: of the suite, of the sizes, and of the situations.

use serde_json::{Value, json};
use twinboard_judge::campaign::Coverage;
use twinboard_judge::problem::Problem;
use twinboard_judge::puzzle::exercised::Exercised;

pub(crate) struct Covered {
    pub(crate) problem: Problem,
    pub(crate) cases: Coverage,
    /// How many of the built-in cases were run, and how many there are.
    pub(crate) suite: [usize; 2],
    pub(crate) situations: Exercised,
}

impl Covered {
    /// "N=1..20, 0..400 tiles"
    pub(crate) fn sizes_text(&self) -> String {
        let describe =
            |[low, high]: &[Vec<usize>; 2]| self.problem.format().describe_sizes(low, high);
        self.cases.sizes.as_ref().map_or("no sizes".to_owned(), describe)
    }

    /// Why a pass on these cases shows little, if it does.
    pub(crate) fn weakness(&self, refused_draws: u64) -> Option<String> {
        match self.problem.generates() {
            true => self
                .cases
                .weakness(refused_draws)
                .filter(|_| self.problem.puzzle().is_none_or(|it| !it.has_stored_suite())),
            false => {
                Some("Only fixed cases were run. Add a generator or an input.format.".to_owned())
            }
        }
    }

    /// The count of situations, and with `lists_missed` a line for each that was missed.
    pub(crate) fn situations_text(&self, lists_missed: bool) -> String {
        let Exercised { total, missed } = &self.situations;
        if *total == 0 {
            return String::new();
        }
        let hint =
            if missed.is_empty() || lists_missed { "" } else { "; --missed lists the others" };
        let lines = missed
            .iter()
            .filter(|_| lists_missed)
            .map(|features| format!("  missed: {}\n", features.join(" ")));
        let share = if missed.is_empty() {
            "all".to_owned()
        } else {
            format!("{} of the", self.situations.covered())
        };
        format!("situations: {share} {total} that the built-in suite holds{hint}\n")
            + &lines.collect::<String>()
    }
}

/// Adds the fields for the runs of one or more puzzles to a JSON result.
pub(crate) fn add_to(object: &mut Value, runs: &[Covered], lists_missed: bool) {
    let sum = |count: fn(&Covered) -> usize| runs.iter().map(count).sum::<usize>();
    object["suite"] = json!({ "run": sum(|run| run.suite[0]), "total": sum(|run| run.suite[1]) });
    object["situations"] = json!({ "covered": sum(|run| run.situations.covered()), "total": sum(|run| run.situations.total) });
    if lists_missed {
        object["situations"]["missed"] =
            runs.iter().flat_map(|run| run.situations.missed.clone()).collect();
    }
    let has_passed = object["counterexample"].is_null();
    for (run, [low, high]) in
        runs.iter().filter(|_| has_passed).filter_map(|run| Some((run, run.cases.sizes.as_ref()?)))
    {
        let names = run
            .problem
            .format()
            .sides()
            .into_iter()
            .map(str::to_lowercase)
            .chain(["items".to_owned()]);
        for (at, name) in names.enumerate() {
            object["sizes"][run.problem.name()][name] = json!([low[at], high[at]]);
        }
    }
}
