//! The `twinboard` command: the built-in puzzles, and the examples in its help.

use std::process::ExitCode;

use crate::api::built_in;
use crate::cli::Cli;

const EXAMPLES: &[&str] = &[
    "check 17837 Main.java --fix",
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
    Cli::of(built_in::puzzles(), EXAMPLES).run()
}
