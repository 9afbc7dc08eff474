//! The suite as a starting corpus, run as the fuzz targets run it.

use twinboard::harness::{Outcomes, TestCase};
use twinboard::spec::Case;
use twinboard::spec::extras::Model;
use twinboard::{Cases, Marbles, Range, Spec, game2048, stack_game};
use twinboard_core::fuzz::target::Guide;

use crate::support::{Folder, run};

fn shows_every_fault<P: Spec>(rules: P, puzzle: &str, target: &str) {
    let folder = Folder::new();
    folder.run(&format!("gen {puzzle} --suite --corpus {target} --out seeds")).exits(0);
    let files = folder.path("seeds").read_dir().unwrap();
    let mut seeds: Vec<Vec<u8>> =
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort_by_key(|bytes| (bytes.len(), bytes.clone()));
    let shows = |fault: &str| {
        let fault = P::Mistake::catalogue(rules).into_iter().find(|listed| listed.name == fault);
        let (mistake, mut met) = (fault.map(|fault| fault.usual_variant()), Outcomes::default());
        seeds
            .iter()
            .any(|bytes| TestCase::decode(rules, bytes).check(mistake, Some(&mut met)).is_err())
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

fn bytes_keep_their_promises<P: Spec>(puzzle: P) {
    let (guide, mut rng) = (Guide::configured(puzzle), fastrand::Rng::with_seed(1));
    let (mut bytes, mut sides) = (Vec::new(), Vec::new());
    for seed in (0..4000).filter(|seed| seed % 5 > 0) {
        bytes = guide.mutated(puzzle, &bytes, 4096, seed).unwrap();
        let test_case = TestCase::decode(puzzle, &bytes);
        assert!(Cases::new(puzzle).range(Range::Harness).contains(&test_case.case));
        assert_eq!(test_case.encode(), bytes);
        sides.push(test_case.case.to_input().size().side);
    }
    assert!(sides.contains(&20));
    let side_of = |length: usize| {
        let mut bytes = vec![0; length];
        rng.fill(&mut bytes);
        TestCase::decode(puzzle, &bytes).case.to_input().size().side
    };
    assert!((0..700).map(side_of).collect::<Vec<_>>().is_sorted());
}

#[test]
fn mutants_are_legal_and_fewer_bytes_never_mean_a_larger_board() {
    bytes_keep_their_promises(game2048::Rules::EASY);
    bytes_keep_their_promises(stack_game::Rules::EVERY_PIECE);
    bytes_keep_their_promises(Marbles);
}
