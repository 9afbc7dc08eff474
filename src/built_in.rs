//! The `twinboard` command: the built-in puzzles, and the examples in its help.

use std::process::ExitCode;
use std::sync::LazyLock;

use twinboard_cli::Cli;
use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::puzzle::declared::erase_types;

use crate::marbles::Marbles;
use crate::{game2048, stack_game};

const EXAMPLES: &[&str] = &[
    "check 17837 Main.java --fix",
    "check 17143 mine.py --reference blog.cpp",
    "check testcase/boj/3190 mine.cpp",
    "check . mine.py --reference right.py --generator gen.py",
    "check 2048 solution.py --pypy --time 30 --html replay.html",
    "check marbles --cmd 'ruby solution.rb'",
    "explain 2048 board.txt --moves DLU",
    "explain stack-game game.txt --fault riders-turn-too --html replay.html",
    "explain stack-game game.txt --trace | diff - my-debug-output.txt",
    "solve 2048 board.txt",
    "solve stack-game game.txt --engine index",
    "gen 2048 --size 4 --seed 7",
    "gen stack-game --answer 1000 --size 4 --pieces 4",
    "gen marbles --suite --out test",
    "minimize 17837 big-case.txt --program Main.java",
    "minimize fuzz/artifacts/solve_2048/crash-1a2b --save tests/regressions/",
    "verify",
    "verify 2048 --fault merges-twice",
    "verify stack-game my-cases/",
    "faults stack-game",
    "faults 2048 --score",
    "prove",
    "prove 2048 --fault merges-twice",
];

/// The entry point of the `twinboard` binary. It is not part of the library's interface.
pub fn run() -> ExitCode {
    Cli::of(puzzles(), EXAMPLES).run()
}

pub(crate) fn puzzles() -> &'static [AnyPuzzle] {
    static PUZZLES: LazyLock<[AnyPuzzle; 5]> = LazyLock::new(|| {
        [
            erase_types(game2048::Rules::EASY),
            erase_types(game2048::Rules::HARD),
            erase_types(stack_game::Rules::EVERY_PIECE),
            erase_types(stack_game::Rules::BOTTOM_ONLY),
            erase_types(Marbles),
        ]
    });
    &*PUZZLES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use twinboard_cli::suite::boundaries::PREFIX;
    use twinboard_core::cases::suite::Entry;
    use twinboard_judge::budgets::STAGES;

    use super::*;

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
            assert!(costs().sum::<u64>() <= STAGES.suite_runs * costs().max().unwrap(), "{name}");
            for Entry { case, answer, .. } in &entries {
                assert_eq!((puzzle.allows(case), puzzle.solve(case)), (true, *answer), "{case}");
            }
            entries.sort_by_cached_key(|entry| entry.case.size());
            for variant in
                puzzle.variants().filter(|it| it.number == 0 || !puzzle.about().is_variation)
            {
                let shows =
                    |entry: &Entry| puzzle.solve_wrongly(&entry.case, variant) != entry.answer;
                let fault = puzzle.faults()[variant.fault].name;
                assert!(entries.iter().any(shows), "{name}: {fault} form {}", variant.number + 1);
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
