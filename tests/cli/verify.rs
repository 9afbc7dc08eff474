//! `verify` and `faults`.

use crate::snapshot::snapshot;
use crate::support::{Folder, run};
use crate::{BOUNCE_ONTO_RED, LADDER};

#[test]
fn a_pass_tells_the_seed_the_cases_and_the_sizes() {
    run("verify --cases 20 --seed 5")
        .exits(0)
        .says("passed: 2048, 20 cases")
        .says("passed: stack-game, 20 cases")
        .says("N=4..12, 4..10 pieces")
        .says("situations: ")
        .says("seed: 5");
    for puzzle in ["2048-hard", "stack-game-bottom"] {
        let result = run(&format!("verify {puzzle} --cases 25 --seed 5 --json")).exits(0).json();
        assert_eq!(
            (&result["verdict"], &result["cases"], &result["seed"]),
            (&"passed".into(), &25.into(), &5.into())
        );
        assert!(result.get("counterexample").unwrap().is_null());
    }
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    for search in ["stack-game --fault height-exactly-four --cases 500", "2048 --cases 30"] {
        let result = |jobs: u32| {
            run(&format!("verify {search} --no-suite --seed 9 --json --jobs {jobs}")).json()
        };
        assert_eq!(result(1), result(5));
    }
}

#[test]
fn a_failure_comes_with_a_command_that_repeats_it() {
    let folder = Folder::new();
    let first = folder.run("verify --fault riders-turn-too --no-suite --seed 3").exits(1).stdout;
    let again = first.lines().find_map(|line| line.strip_prefix("again:    twinboard")).unwrap();
    assert_eq!(folder.run(again).exits(1).stdout, first);
    assert_eq!(folder.count_files("twinboard-cases/stack-game"), 2);
    let next = first.lines().find_map(|line| line.strip_prefix("next:     twinboard")).unwrap();
    folder.run(next).exits(0).says("The first difference");
}

#[test]
fn a_divergence_is_reported_on_one_screen() {
    let report = Folder::new()
        .write("ladder.in", LADDER)
        .run("verify 2048 ladder.in --fault merges-twice")
        .exits(1)
        .stdout;
    snapshot("divergence-command-line", &report);
}

#[test]
fn the_library_reports_a_divergence_with_both_states() {
    use twinboard::Direction::{Left, Right};
    use twinboard::game2048::{Array, Board, Engine, Rules, check_engine};
    let swapped = |board: &Board, direction| {
        Array.slide(board, if direction == Left { Right } else { direction })
    };
    snapshot("divergence-library", &check_engine(Rules::EASY, 0, swapped).unwrap_err().to_string());
}

#[test]
fn files_are_checked_against_their_stored_answers() {
    let folder = Folder::new();
    folder
        .write("cases/a.in", LADDER)
        .write("cases/a.out", "\u{feff}16\r\n")
        .write("cases/deep/b.in", "1 4");
    folder.run("verify 2048 cases").exits(0).says("2 cases (1 with a stored answer)");
    folder.run("verify 2048 cases/a.in cases/a.out").exits(0).says("1 case");
    folder.write("cases/deep/b.ans", "8");
    folder.run("verify 2048 cases").exits(1).says("b.ans says 8, and every engine says 4");
    let found = &folder.run("verify 2048 cases --json").exits(1).json()["counterexample"];
    assert_eq!(
        [&found["puzzle"], &found["input"], &found["expected"], &found["actual"]],
        ["2048", "1\n4\n", "8", "4"]
    );
    folder
        .write("cases/c.in", BOUNCE_ONTO_RED)
        .run("verify 2048 cases")
        .exits(2)
        .says("c.in: line")
        .says("b.ans says");
    folder
        .write("other/notes.txt", "")
        .run("verify 2048 other")
        .exits(2)
        .says("no file named NAME.in");
}

#[test]
fn the_catalogue_has_the_thirty_known_mistakes() {
    let known = "merges-twice merges-twice-across-gap merges-from-wrong-end no-merge-across-gap one-merge-per-line \
        merges-past-blocker merge-marks-kept board-not-copied four-moves six-moves three-directions never-repeats-direction \
        stops-when-nothing-merges counts-only-merged-tiles overflows-16-bits plays-turn-1001 stops-at-turn-999 \
        checks-height-after-turn height-exactly-four counts-blocked-target ignores-red-after-bounce red-reverses-whole-cell \
        reverses-when-stuck-on-red keeps-direction-when-blocked riders-turn-too riders-keep-position bounce-leaves-riders \
        takes-whole-stack only-bottom-moves cycle-check-ignores-direction";
    let listed = run("faults --json").exits(0).json();
    for name in known.split_whitespace() {
        let fault =
            listed.as_array().unwrap().iter().find(|fault| fault["name"] == name).expect(name);
        assert!(fault["summary"].as_str().unwrap().ends_with('.') && fault["puzzle"].is_string());
    }
}

#[test]
fn a_pack_is_told_which_situations_it_lacks() {
    let folder = Folder::new();
    folder.write("pack/a.in", "2  2 2  0 0");
    folder.run("verify 2048 pack --missed").exits(0).says("  missed: direction=up n=20\n");
    let situations = &folder.run("verify 2048 pack --missed --json").json()["situations"];
    let [covered, total] = ["covered", "total"].map(|count| situations[count].as_u64().unwrap());
    let missed = situations["missed"].as_array().unwrap();
    assert!(covered > 50 && covered + missed.len() as u64 == total);
    assert!(!missed.contains(&serde_json::json!(["n=2", "value=2"])));
}

#[test]
fn an_answer_file_in_capitals_is_read_and_a_dashed_path_can_be_run() {
    let folder = Folder::new();
    folder.write("-cases/A.IN", LADDER).write("-cases/A.OUT", "8");
    let report = folder.run("verify 2048 -- -cases").exits(1).says("A.OUT says 8").stdout;
    folder
        .run(report.lines().find_map(|line| line.strip_prefix("next:     twinboard")).unwrap())
        .exits(0);
}

#[test]
fn a_pass_says_what_was_compared_and_what_its_totals_are() {
    let words = |arguments: &str| {
        run(arguments).exits(0).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(words("verify 2048 --cases 4 --seed 1").contains("and each one's own answer."));
    let hard = words("verify 2048-hard --cases 3 --seed 1");
    assert!(
        hard.contains("In 3 cases, the slow searches of array and stack were left out"),
        "{hard}"
    );
    assert!(hard.contains("that the built-in suite holds") && hard.contains("1 tile "), "{hard}");
}
