//! `gen`.

use crate::feed;
use crate::support::{Folder, run};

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
#[ignore = "slow"]
fn the_exported_suites_pass_on_every_engine() {
    for puzzle in ["2048", "stack-game", "stack-game-bottom"] {
        let folder = Folder::new();
        folder.run(&format!("gen {puzzle} --suite --out pack")).exits(0);
        let cases = folder.count_files("pack") / 2;
        let verified = folder
            .run(&format!("verify {puzzle} pack"))
            .exits(0)
            .says(&format!("{cases} cases ({cases} with"));
        assert_eq!(verified.notes(), [""; 0]);
        assert!(!verified.stdout.contains("--missed"), "the suite holds every situation");
    }
}

#[test]
fn packs_come_in_other_tools_formats_and_a_fresh_seed_is_told() {
    let folder = Folder::new();
    folder.run("gen 2048-game --seed 4 --count 2 --out kattis --format kattis").exits(0);
    folder.run("gen 2048 --seed 4 --count 2 --out cph --format cph").exits(0);
    let cases: serde_json::Value =
        serde_json::from_str(&folder.read("cph/2048-seed-4.json")).unwrap();
    let pair =
        ["in", "ans"].map(|extension| folder.read(&format!("kattis/seed-4-002.{extension}")));
    assert_eq!(cases[1], serde_json::json!({ "input": pair[0], "output": pair[1] }));
    let first = run("gen odd-woodstick-game").exits(0);
    let seed = first.stderr.trim().strip_prefix("note: seed: ").unwrap();
    assert_eq!(run(&format!("gen 17837 --seed {seed}")).stdout, first.stdout);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_nothing() {
    let folder = Folder::new();
    let script = concat!(
        "trap '' XFSZ; ulimit -f 0; '",
        env!("CARGO_BIN_EXE_twinboard"),
        "' gen 2048 --seed 1 --out pack"
    );
    let mut shell = std::process::Command::new("sh");
    crate::support::finish(shell.args(["-c", script]).current_dir(folder.path("")), b"").exits(2);
    assert_eq!(folder.count_files("pack"), 0);
}
