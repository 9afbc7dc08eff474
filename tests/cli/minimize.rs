//! `minimize`, against planted faults.

use twinboard::game2048::Board;

use crate::support::{Folder, Ran, run};
use crate::{LADDER, feed};

fn input_of(ran: &Ran) -> String {
    ran.json()["counterexample"]["input"].as_str().unwrap().to_owned()
}

#[test]
fn an_artifact_of_each_target_is_reduced_and_saved() {
    let targets = [
        ("2048", "slide_2048", "merges-twice", 20),
        ("2048", "solve_2048", "merges-twice", 20),
        ("stack-game", "stack_game", "ignores-red-after-bounce", 12),
    ];
    for (puzzle, target, fault, size) in targets {
        let folder = Folder::new();
        folder
            .run(&format!(
                "gen {puzzle} --corpus {target} --seed 1 --count 9 --size {size} --out raw"
            ))
            .exits(0);
        let minimize = |number: u32| {
            folder.run(&format!("minimize {puzzle} raw/seed-1-00{number} --artifact {target} --fault {fault} --save new/v1.2 --json"))
        };
        let input = input_of(&(1..=9).map(minimize).find(|ran| ran.code != 0).unwrap().exits(1));
        match input.parse::<Board>() {
            Ok(board) => assert!(board.side() == 3 && board.tiles().count() <= 4, "{input}"),
            Err(_) => assert!(input.starts_with("4 4\n"), "{input}"),
        }
        assert_eq!(folder.read("new/v1.2.in"), input);
        folder.run(&format!("verify {puzzle} new")).exits(0).says("1 with a stored answer");
        folder.run(&format!("verify {puzzle} new --fault {fault}")).exits(1);
    }
}

#[test]
fn a_late_ending_is_found_again_at_the_smallest_size() {
    let large = run("gen stack-game --answer 1000 --size 12 --pieces 10 --seed 1").stdout;
    let ran = feed("minimize stack-game - --fault stops-at-turn-999 --json", large).exits(1);
    assert!(input_of(&ran).starts_with("4 4\n"));
    let found = &ran.json()["counterexample"];
    assert_eq!(
        [&ran.json()["verdict"], &found["expected"], &found["actual"]],
        ["wrong-answer", "1000", "-1"]
    );
}

#[test]
fn states_that_differ_under_equal_answers_are_a_divergence() {
    let ran = feed("minimize 2048 - --fault merges-twice --json", LADDER).exits(1);
    assert_eq!(ran.json()["verdict"], "diverged");
    assert_eq!(input_of(&ran).parse::<Board>().unwrap().tiles().count(), 3);
}

#[test]
fn a_passing_case_saves_nothing() {
    let folder = Folder::new();
    assert_eq!(
        folder.feed("minimize 2048 - --save case --json", LADDER).exits(0).json()["verdict"],
        "passed"
    );
    assert_eq!(folder.count_files(""), 0);
}

#[test]
fn a_different_file_is_left_alone_and_the_result_still_shown() {
    let folder = Folder::new();
    folder
        .write("case.out", "mine")
        .feed("minimize 2048 - --fault merges-twice --save case", LADDER)
        .exits(2)
        .says("already exists")
        .says("input:");
    assert_eq!((folder.read("case.out"), folder.count_files("")), ("mine".to_owned(), 1));
}

#[test]
fn an_artifact_needs_neither_its_target_nor_its_puzzle() {
    let folder = Folder::new();
    folder.run("gen stack-game --suite --corpus stack_game --out stack_game").exits(0);
    let artifact = "stack_game/seed-riders-turn-too";
    folder.write("elsewhere", std::fs::read(folder.path(artifact)).unwrap());
    for start in [artifact, "elsewhere", "17780 elsewhere"] {
        folder
            .run(&format!("minimize {start} --fault only-bottom-moves"))
            .exits(1)
            .says("add --save tests/regressions/stack-game/only-bottom-moves-");
    }
    folder
        .run(&format!("minimize {artifact} --fault riders-turn-too --save kept/"))
        .exits(1)
        .says("cargo insta");
    // The case, its answer, and the steps to the difference.
    assert_eq!(folder.count_files("kept/stack-game"), 3);
    folder
        .run(&format!("minimize {artifact}"))
        .exits(0)
        .says("an artifact of stack_game")
        .says("tried: stack-game-bottom: 1 case with N=4, 4 pieces, on sublist, index, packed")
        .says("cargo run");
    folder.feed("minimize - --fault merges-twice", LADDER).exits(1);
    folder.feed("minimize -", "hello").exits(2).says("found no case of any puzzle");
}
