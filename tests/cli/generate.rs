//! `gen`.

use crate::support::{Folder, feed, run};

#[test]
fn a_seed_repeats_its_case_and_the_shape_is_kept() {
    let case = |seed: u32| {
        run(&format!("gen stack-game --size 12 --pieces 10 --seed {seed}")).exits(0).stdout
    };
    assert_eq!(case(1), case(1));
    assert_ne!(case(1), case(2));
    assert!(case(1).starts_with("12 10\n"));
}

#[test]
fn a_case_has_the_answer_asked_for() {
    for (puzzle, engine, answer) in [
        ("stack-game", "sublist", -1),
        ("stack-game", "index", 1000),
        ("stack-game-bottom", "sublist", 77),
        ("2048", "stack", 32768),
    ] {
        let case = run(&format!("gen {puzzle} --answer {answer} --seed 1")).exits(0).stdout;
        let solved = feed(&format!("solve {puzzle} --engine {engine}"), case);
        assert_eq!((solved.stdout, solved.stderr), (format!("{answer}\n"), String::new()));
    }
}

#[test]
fn packs_are_written_in_pairs_and_never_over_other_files() {
    let folder = Folder::new();
    folder.run("gen 2048 --seed 4 --count 3 --out pack").exits(0);
    folder.run("gen 2048 --seed 4 --count 3 --out pack").exits(0);
    folder.run("verify 2048 pack").exits(0).says("3 cases (3 with a stored answer)");
    folder
        .write("pack/seed-4-002.in", "mine")
        .run("gen 2048 --seed 4 --count 3 --out pack")
        .exits(2)
        .says("already exists");
    assert_eq!(folder.read("pack/seed-4-002.in"), "mine");
}

#[test]
fn the_exported_suites_pass_on_every_engine() {
    for puzzle in ["2048", "stack-game", "stack-game-bottom"] {
        let folder = Folder::new();
        folder.run(&format!("gen {puzzle} --suite --out pack")).exits(0);
        let cases = folder.count_files("pack") / 2;
        let verified = folder
            .run(&format!("verify {puzzle} pack"))
            .exits(0)
            .says(&format!("{cases} cases ({cases} with"));
        assert_eq!(verified.stderr, "");
    }
}
