//! The suite as a starting corpus, run as the fuzz targets run it.

use twinboard::guided::{Guide, counters};
use twinboard::{Marbles, Spec, game2048, stack_game};

use crate::support::{Folder, run};

fn shows_every_fault(rules: impl Spec, puzzle: &str, target: &str) {
    let folder = Folder::new();
    folder.run(&format!("gen {puzzle} --suite --corpus {target} --out seeds")).exits(0);
    let files = folder.path("seeds").read_dir().unwrap();
    let mut seeds: Vec<Vec<u8>> =
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort_by_key(|bytes| (bytes.len(), bytes.clone()));
    let shows = |fault: &str| {
        let mut guide = Guide::new(rules, fault);
        seeds.iter().any(|bytes| guide.run(rules, bytes, true, &counters()).is_err())
    };
    assert!(!shows(""), "{puzzle}");
    let faults = run(&format!("faults {puzzle} --json")).exits(0).json();
    assert!(faults.as_array().unwrap().len() >= 10);
    for fault in faults.as_array().unwrap() {
        assert!(shows(fault["name"].as_str().unwrap()), "{fault}");
    }
}

#[test]
fn the_starting_corpus_shows_every_fault() {
    shows_every_fault(game2048::Rules::EASY, "2048", "solve_2048");
    shows_every_fault(stack_game::Rules::EVERY_PIECE, "stack-game", "stack_game");
    shows_every_fault(Marbles, "marbles", "marbles");
}
