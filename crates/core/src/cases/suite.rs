//! A puzzle's suite: the cases that every check runs first.
//!
//! It is stored as text, in the order in which it is run: `# NAME ANSWER`, the case, and a blank line.

use super::generate;
use super::rng::rng_at;
use crate::guard::panics;
use crate::puzzle;
use crate::puzzle::Spec;
use crate::puzzle::engine::Answer;
use crate::schema::choices::Range;
use crate::schema::fit::Wanted;
use crate::schema::input::{Case, Input};

/// How many generated cases stand in for a suite that is not stored.
const GENERATED: u64 = 60;

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub case: Input,
    pub answer: Answer,
}

pub fn entries<P: Spec>(puzzle: P) -> Vec<Entry> {
    if puzzle.extras().coverage.stored_suite().is_empty() {
        return generated(puzzle);
    }
    let entry = |block: &str| {
        let (heading, text) = block.split_once('\n')?;
        let (name, answer) = heading.trim_start_matches(['#', ' ']).trim().split_once(' ')?;
        let (_, parsed) = generate::read::<P>(text.as_bytes()).ok()?;
        Some(Entry { name: name.to_owned(), case: parsed.case, answer: answer.parse().ok()? })
    };
    let text = puzzle.extras().coverage.stored_suite().replace('\r', "");
    let read = |block| entry(block).unwrap_or_else(|| panic!("no case of the suite:\n{block}"));
    text.split("\n\n# ").map(read).collect()
}

fn generated<P: Spec>(puzzle: P) -> Vec<Entry> {
    let draw =
        |index| generate::generate(puzzle, &mut rng_at(0, index), Wanted::any(Range::Statement));
    let mut cases: Vec<P::Case> = (0..GENERATED).map(draw).collect();
    cases.sort_by_cached_key(|case| case.to_input().size());
    let entry = |(number, case): (u64, P::Case)| Entry {
        name: format!("generated-{number}"),
        // An engine that panics has its own report.
        answer: panics::catch(|| puzzle::solve(puzzle, &case)).unwrap_or_default(),
        case: case.to_input(),
    };
    (1..).zip(cases).map(entry).collect()
}

pub fn cases<P: Spec>(puzzle: P) -> Vec<P::Case> {
    entries(puzzle).iter().map(|entry| P::Case::from_input(&entry.case)).collect()
}

pub fn to_text(entries: &[Entry]) -> String {
    let block = |entry: &Entry| format!("# {} {}\n{}", entry.name, entry.answer, entry.case);
    entries.iter().map(block).collect::<Vec<_>>().join("\n")
}
