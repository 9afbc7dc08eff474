//! The suite as a starting corpus, run as the fuzz targets run it.

use arbitrary::{Arbitrary, Unstructured};
use twinboard::fuzz::Engines;
use twinboard::guided::{Depth, Guide, Trial};
use twinboard::{game2048, stack_game};

use crate::support::{Folder, run};

#[test]
fn the_starting_corpus_shows_every_fault() {
    macro_rules! fails {
        ($rules:ty) => {
            |bytes: &[u8], engines| {
                let input = Trial::<$rules>::arbitrary_take_rest(Unstructured::new(bytes)).unwrap();
                Guide::new(engines).run(&input, Depth::Cases, |_, _| {}).is_err()
            }
        };
    }
    type Fails = fn(&[u8], Engines) -> bool;
    let puzzles: [(&str, &str, Fails); 2] = [
        ("2048", "solve_2048", fails!(game2048::Rules)),
        ("stack-game", "stack_game", fails!(stack_game::Rules)),
    ];
    for (puzzle, target, fails) in puzzles {
        let folder = Folder::new();
        folder.run(&format!("gen {puzzle} --suite --corpus {target} --out seeds")).exits(0);
        let files = folder.path("seeds").read_dir().unwrap();
        let mut seeds: Vec<Vec<u8>> =
            files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
        seeds.sort_by_key(|bytes| (bytes.len(), bytes.clone()));
        let shows = |engines| seeds.iter().any(|bytes| fails(bytes, engines));
        assert!(!shows(Engines::default()), "{puzzle}");
        let faults = run(&format!("faults {puzzle} --json")).exits(0).json();
        assert!(faults.as_array().unwrap().len() >= 15);
        for fault in faults.as_array().unwrap() {
            assert!(shows(fault["name"].as_str().unwrap().parse().unwrap()), "{fault}");
        }
    }
}
