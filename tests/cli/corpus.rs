//! The fuzz targets' starting corpus, decoded as the targets decode it.

use arbitrary::{Arbitrary, Unstructured};
use twinboard::fuzz::{self, Engines};

use crate::support::run;

fn corpus<Input: for<'a> Arbitrary<'a>>(target: &str) -> Vec<Input> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/corpus").join(target);
    let mut seeds: Vec<Vec<u8>> = (folder.read_dir().unwrap().map(Result::unwrap))
        .filter(|file| file.file_name().to_string_lossy().starts_with("seed-"))
        .map(|file| std::fs::read(file.path()).unwrap())
        .collect();
    seeds.sort_by_key(|bytes| (bytes.len(), bytes.clone()));
    seeds
        .iter()
        .map(|bytes| Input::arbitrary_take_rest(Unstructured::new(bytes)).unwrap())
        .collect()
}

/// No mutation finds a game that ends on turn 1001, so the fuzzer has to be handed one.
#[test]
fn the_starting_corpus_shows_every_fault() {
    let (boards, games) = (corpus("solve_2048"), corpus("stack_game"));
    let shows_2048 = |fault| boards.iter().any(|board| fuzz::solve_2048(board, fault).is_err());
    let shows_stack = |fault| games.iter().any(|game| fuzz::stack_game(game, fault).is_err());
    let puzzles: [(&str, &dyn Fn(Engines) -> bool); 2] =
        [("2048", &shows_2048), ("stack-game", &shows_stack)];
    for (puzzle, shows) in puzzles {
        assert!(!shows(Engines::default()), "{puzzle}");
        let faults = run(&format!("faults {puzzle} --json")).exits(0).json();
        assert!(faults.as_array().unwrap().len() >= 15);
        for fault in faults.as_array().unwrap() {
            assert!(shows(fault["name"].as_str().unwrap().parse().unwrap()), "{fault}");
        }
    }
}
