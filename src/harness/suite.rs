//! A puzzle's suite: the cases that every check runs first.
//!
//! It is stored as text, in the order in which it is run: `# NAME ANSWER`, the case, and a blank line.

use super::chance::rng_at;
use super::puzzle::Answer;
use super::schema::field::Range;
use super::schema::fit::Wanted;
use super::schema::input::{Case, Input};
use super::spec::Spec;
use super::{panics, supply};

/// How many generated cases stand in for a suite that is not stored.
const GENERATED: u64 = 60;

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) case: Input,
    pub(crate) answer: Answer,
}

pub(crate) fn entries<P: Spec>(puzzle: P) -> Vec<Entry> {
    if puzzle.stored_suite().is_empty() {
        return generated(puzzle);
    }
    let entry = |block: &str| {
        let (heading, text) = block.split_once('\n')?;
        let (name, answer) = heading.trim_start_matches(['#', ' ']).trim().split_once(' ')?;
        let (_, parsed) = supply::read::<P>(text.as_bytes()).ok()?;
        Some(Entry { name: name.to_owned(), case: parsed.case, answer: answer.parse().ok()? })
    };
    let text = puzzle.stored_suite().replace('\r', "");
    let read = |block| entry(block).unwrap_or_else(|| panic!("no case of the suite:\n{block}"));
    text.split("\n\n# ").map(read).collect()
}

fn generated<P: Spec>(puzzle: P) -> Vec<Entry> {
    let draw =
        |index| supply::generate(puzzle, &mut rng_at(0, index), Wanted::any(Range::Statement));
    let mut cases: Vec<P::Case> = (0..GENERATED).map(draw).collect();
    cases.sort_by_cached_key(|case| case.to_input().size());
    let entry = |(number, case): (u64, P::Case)| Entry {
        name: format!("generated-{number}"),
        // An engine that panics has its own report.
        answer: panics::catch(|| puzzle.solve(&case)).unwrap_or_default(),
        case: case.to_input(),
    };
    (1..).zip(cases).map(entry).collect()
}

pub(crate) fn cases<P: Spec>(puzzle: P) -> Vec<P::Case> {
    entries(puzzle).iter().map(|entry| P::Case::from_input(&entry.case)).collect()
}

pub(crate) fn to_text(entries: &[Entry]) -> String {
    let block = |entry: &Entry| format!("# {} {}\n{}", entry.name, entry.answer, entry.case);
    entries.iter().map(block).collect::<Vec<_>>().join("\n")
}
