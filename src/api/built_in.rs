//! The one list of the built-in puzzles.

use std::sync::LazyLock;

use crate::harness::declared::oracle;
use crate::harness::oracle::AnyPuzzle;
use crate::puzzles::marbles::Marbles;
use crate::puzzles::{game2048, stack_game};

pub(crate) fn puzzles() -> &'static [AnyPuzzle] {
    static PUZZLES: LazyLock<[AnyPuzzle; 5]> = LazyLock::new(|| {
        [
            oracle(game2048::Rules::EASY),
            oracle(game2048::Rules::HARD),
            oracle(stack_game::Rules::EVERY_PIECE),
            oracle(stack_game::Rules::BOTTOM_ONLY),
            oracle(Marbles),
        ]
    });
    &*PUZZLES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::harness::budgets::BUDGETS;
    use crate::harness::crossings::PREFIX;
    use crate::harness::suite::Entry;

    #[test]
    fn every_suite_is_legal_in_order_and_shows_every_fault() {
        for &puzzle in puzzles() {
            let (name, mut entries) = (puzzle.name(), puzzle.suite().to_vec());
            let is_way = |entry: &Entry| entry.name.starts_with(PREFIX);
            let (chosen, ways) = entries.split_at(entries.iter().position(is_way).unwrap());
            assert!((40..=250).contains(&chosen.len()) && ways.iter().all(is_way), "{name}");
            let sizes: Vec<_> = entries.iter().map(|entry| entry.case.size()).collect();
            let largest = sizes.iter().map(|size| size.side).max();
            assert_eq!(sizes.iter().min(), sizes.first(), "{name}");
            assert!(sizes[..10].iter().any(|size| Some(size.side) == largest), "{name}");
            let costs = || chosen.iter().map(|entry| puzzle.run_cost(&entry.case));
            assert!(costs().sum::<u64>() <= BUDGETS.suite_runs * costs().max().unwrap(), "{name}");
            for Entry { case, answer, .. } in &entries {
                assert_eq!((puzzle.allows(case), puzzle.solve(case)), (true, *answer), "{case}");
            }
            entries.sort_by_cached_key(|entry| entry.case.size());
            for form in puzzle.forms().filter(|it| it.number == 0 || !puzzle.about().is_variation) {
                let shows = |entry: &Entry| puzzle.solve_wrongly(&entry.case, form) != entry.answer;
                let fault = puzzle.faults()[form.fault].name;
                assert!(entries.iter().any(shows), "{name}: {fault} form {}", form.number + 1);
            }
        }
    }

    #[test]
    fn no_two_puzzles_have_a_fault_of_one_name() {
        let mains = puzzles().iter().filter(|puzzle| !puzzle.about().is_variation);
        let names: Vec<&str> = mains.flat_map(|it| it.faults()).map(|fault| fault.name).collect();
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    }
}
