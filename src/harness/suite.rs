//! The built-in suite: boundary cases, a smallest witness for each fault, dense cases, and every
//! way of reaching a boundary.
//!
//! It is stored as text, in the order in which it is run: `# NAME ANSWER`, the case, and a blank line.

use super::{Answer, Problem};

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the library reads only the cases"))]
pub(crate) struct Entry<Case> {
    pub(crate) name: String,
    pub(crate) case: Case,
    pub(crate) answer: Answer,
}

pub(crate) fn entries<P: Problem>(puzzle: P) -> Vec<Entry<P::Case>> {
    let entry = |block: &str| {
        let (heading, text) = block.split_once('\n')?;
        let (name, answer) = heading.trim().split_once(' ')?;
        let case = super::parse::<P>(text.as_bytes()).ok()?.case;
        Some(Entry { name: name.to_owned(), case, answer: answer.parse().ok()? })
    };
    let blocks = puzzle.suite_text().split("# ").skip(1);
    blocks.map(|block| entry(block).expect("the tests read every built-in suite")).collect()
}

pub(crate) fn cases<P: Problem>(puzzle: P) -> Vec<P::Case> {
    entries(puzzle).into_iter().map(|entry| entry.case).collect()
}

#[cfg(feature = "cli")]
pub(crate) fn to_text<Case: std::fmt::Display>(entries: &[Entry<Case>]) -> String {
    let blocks: Vec<String> = entries
        .iter()
        .map(|entry| format!("# {} {}\n{}", entry.name, entry.answer, entry.case))
        .collect();
    blocks.join("\n")
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::harness::{Complete, Range};
    use crate::puzzles::for_each_puzzle;

    fn is_sound<P: Complete>(puzzle: P) {
        let (info, mut entries) = (puzzle.info(), entries(puzzle));
        let is_way = |entry: &Entry<_>| entry.name.starts_with(crate::harness::crossings::PREFIX);
        let (chosen, ways) = entries.split_at(entries.iter().position(is_way).unwrap());
        assert!((40..=250).contains(&chosen.len()) && ways.iter().all(is_way), "{}", info.name);
        assert_eq!(to_text(&entries), puzzle.suite_text());
        let sizes: Vec<_> = entries.iter().map(|entry| P::size(&entry.case)).collect();
        let largest = sizes.iter().map(|size| size.side).max();
        assert_eq!(sizes.iter().min(), sizes.first());
        assert!(sizes[..10].iter().any(|size| Some(size.side) == largest));
        assert!(
            chosen.iter().map(|entry| puzzle.cost(&entry.case)).sum::<u64>()
                <= puzzle.suite_budget().0
        );
        for entry in &entries {
            assert_eq!(
                (P::breach(&entry.case, Range::Statement), puzzle.solve(&entry.case)),
                (None, entry.answer)
            );
        }
        entries.sort_by_key(|entry| P::size(&entry.case));
        for fault in puzzle.faults() {
            let forms = if info.is_sibling { &fault.forms[..1] } else { &fault.forms };
            for (number, &form) in (1..).zip(forms) {
                let shows = |entry: &Entry<P::Case>| {
                    puzzle.solve_wrongly(&entry.case, form) != entry.answer
                };
                assert!(entries.iter().any(shows), "{}: {} form {number}", info.name, fault.name);
            }
        }
    }

    #[test]
    fn every_suite_is_legal_in_order_and_shows_every_fault() {
        for_each_puzzle!(puzzle => is_sound(puzzle));
    }
}
