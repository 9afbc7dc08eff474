//! Wrong answers: found, shrunk, named and kept.

use serde_json::Value;

use crate::support::{Folder, has, run};
use crate::{STACK_CPP, STACK_JAVA, STACK_PY, TILES_C, TILES_RS, altered, check};

#[test]
fn right_programs_pass() {
    let programs = [
        ("gcc", "a.c", TILES_C, "2048 --cases 120"),
        ("rustc", "a.rs", TILES_RS, "2048 --cases 20"),
        ("pypy3", "a.py", STACK_PY, "17837 --cases 3 --pypy"),
    ];
    for (_, name, source, arguments) in programs.into_iter().filter(|program| has(program.0)) {
        let ran = check(name, source, arguments).exits(0).says("evidence, not proof").says("N=");
        assert_eq!(ran.says("slowest: ").says("peak memory: ").notes(), [""; 0]);
    }
}

#[test]
#[ignore = "slow"]
fn turn_limit_mistakes_are_shrunk_and_named() {
    let programs = [
        ("g++", "a.cpp", STACK_CPP, ("<= 1000", "<= 1001"), "plays-turn-1001"),
        ("javac", "Main.java", STACK_JAVA, ("<= 1000", "< 1000"), "stops-at-turn-999"),
        ("python3", "a.py", STACK_PY, ("1001", "1002"), "plays-turn-1001"),
    ];
    for (_, name, source, edit, fault) in programs.into_iter().filter(|program| has(program.0)) {
        let result = check(name, altered(source, &[edit]), "17837 --json").exits(1).json();
        assert_eq!([&result["verdict"], &result["diagnosis"]], ["wrong-answer", fault]);
        assert!(result["counterexample"]["input"].as_str().unwrap().starts_with("4 4\n"));
    }
}

#[test]
fn of_two_smallest_cases_the_one_that_goes_wrong_sooner_is_shown() {
    if has("python3") {
        let ran = check("a.py", include_str!("../../docs/wrong.py"), "17837 --no-watch").exits(1);
        let (_, rest) = ran.stdout.split_once("The first difference is in turn ").unwrap();
        assert!(rest.split('.').next().unwrap().parse::<u32>().unwrap() <= 5, "{}", ran.stdout);
    }
}

#[test]
#[ignore = "slow"]
fn a_mistake_in_one_direction_is_still_named() {
    if has("gcc") {
        let source =
            altered(TILES_C, &[("                held = 0;", "held = dir == 3 ? 2 * tile : 0;")]);
        check("a.c", source, "2048 --verbose")
            .exits(1)
            .says("wrong-answer: 2048, N=3")
            .says("mistake:  merges-twice\n")
            .says("rule:")
            .says("(down)")
            .says("belongs");
    }
}

/// Mistakes that no fault models: the source, the puzzle, and the edit.
const UNCATALOGUED: [(&str, &str, (&str, &str)); 13] = [
    (STACK_CPP, "17837", ("<= 1000", "<= 998")),
    (
        STACK_CPP,
        "17837",
        (
            "reverse(carried.begin(), carried.end())",
            "swap(carried[0], carried[carried.size() > 1])",
        ),
    ),
    (STACK_CPP, "17837", ("c > n ||", "c > n || (r == 12 && c == 12) ||")),
    (STACK_CPP, "17837", ("if (go(p)) return turn;", "if (go(p)) return turn + (p == 9);")),
    (STACK_CPP, "17837", ("size() >= 4", "size() == 4 || cell[r][c].size() == 5")),
    (
        STACK_CPP,
        "17837",
        (
            "if (go(p)) return turn;",
            "{ static int met; if (go(p)) return turn; if (cell[row[p]][col[p]].size() > 1) met = turn; if (turn > met + 100) return -1; }",
        ),
    ),
    (
        STACK_CPP,
        "17837",
        (
            "if (bounced) dir[p] ^= 1;",
            "if (bounced && !(colour[row[p]][col[p]] == 2 && from.size() == 1 && row[p] == n && col[p] == 1)) dir[p] ^= 1;",
        ),
    ),
    (
        TILES_C,
        "2048",
        (
            "dir < 4; dir++) search",
            "dir < 4; dir++) if (made != 2 || last != 1 || dir != 0) search",
        ),
    ),
    (
        TILES_C,
        "2048",
        ("dir < 4; dir++) search", "dir < 4; dir++) if (made > 0 || dir != 3) search"),
    ),
    (TILES_C, "2048", ("step < n; step++", "step < n && step < 19; step++")),
    (TILES_C, "2048", ("tile == held", "tile == held && next < 9")),
    (TILES_C, "2048", ("if (tile == 0)", "if (tile == 0 || (dir == 3 && next == 19))")),
    (TILES_C, "2048", ("if (made == 5) return;", "if (made == 5 || best >= 8192) return;")),
];

#[test]
#[ignore = "compiles thirteen programs twice each; .ci/run runs it"]
fn uncatalogued_mistakes_are_caught_and_not_misnamed() {
    let missed =
        UNCATALOGUED.into_iter().filter(|_| has("g++")).filter_map(|(source, puzzle, edit)| {
            let name = if source == TILES_C { "a.c" } else { "a.cpp" };
            let result = check(
                name,
                altered(source, &[edit]),
                &format!("{puzzle} --cases 3000 --no-watch --json"),
            )
            .json();
            println!("case {}: {}", result["cases"], edit.1);
            (result["verdict"] != "wrong-answer" || result["diagnosis"] != Value::Null)
                .then_some((edit.1, result))
        });
    assert_eq!(missed.collect::<Vec<_>>(), []);
}

#[test]
#[ignore = "slow"]
fn a_counterexample_is_kept_and_tried_first() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", altered(TILES_C, &[("made == 5", "made == 4")]));
    folder
        .write("twinboard-cases/2048/case-001.in", "my notes")
        .write("twinboard-cases/2048/ones.in", "1 1");
    let first = folder
        .run("check 2048 a.c --json")
        .exits(1)
        .says("skipped")
        .says("the statement forbids")
        .json();
    assert!(first["cases"].as_u64() > Some(1));
    assert_eq!(first["counterexample"]["input"], folder.read("twinboard-cases/2048/case-002.in"));
    assert_eq!(folder.read("twinboard-cases/2048/case-001.in"), "my notes");
    assert_eq!(folder.run("check 2048 a.c --json").exits(1).json()["cases"], 1);
    assert_eq!(folder.count_files("twinboard-cases/2048"), 4);
}

#[test]
#[cfg(unix)]
fn keeping_can_be_moved_or_turned_off() {
    let folder = Folder::new();
    folder
        .run("check 2048 --cmd 'echo 7' --no-save --verbose")
        .exits(1)
        .says("no known mistake matches");
    assert_eq!(folder.count_files(""), 0);
    folder
        .run("check 2048 --cmd 'echo 7' --save-dir 'my cases'")
        .exits(1)
        .says("explain 2048 'my cases/2048/case-001.in'");
    folder
        .write("file", "")
        .run("check 2048 --cmd 'echo 7' --save-dir file")
        .exits(1)
        .says("was not saved")
        .says("input:");
}

#[test]
fn a_case_that_the_user_brings_is_shrunk_against_the_program() {
    if !has("gcc") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.c", altered(TILES_C, &[("step < n; step++", "step < n && step < 6; step++")]));
    let large = run("gen 2048 --size 20 --answer 32768 --seed 1").stdout;
    let result = folder.feed("minimize 2048 - --program a.c --json", large).exits(1).json();
    let board: twinboard::game2048::Board =
        result["counterexample"]["input"].as_str().unwrap().parse().unwrap();
    assert!(board.side() == 7 && board.tiles().count() <= 2, "{board}");
    folder.feed("minimize 2048 - --program a.c", "1 1").exits(2).says("the statement forbids");
}

#[test]
#[ignore = "slow"]
fn mistakes_from_public_programs_are_named() {
    let programs = [
        ("17837", "riders_take_direction.py", "riders-take-direction"),
        ("17837", "end_misses_last_line.py", "end-misses-last-line"),
        ("17837", "second_bounce_unchecked.cpp", "second-bounce-unchecked"),
        ("2048", "merge_keeps_source.py", "merge-keeps-source"),
        ("2048", "plan_ignored.py", "plan-ignored"),
        ("2048 --time-limit 3", "ten_moves.cpp", "ten-moves"),
    ];
    for (puzzle, name, fault) in programs.into_iter().filter(|_| has("g++") && has("python3")) {
        let source =
            std::fs::read(format!("{}/tests/programs/wrong/{name}", env!("CARGO_MANIFEST_DIR")));
        let result = check(name, source.unwrap(), &format!("{puzzle} --json")).exits(1).json();
        assert_eq!(
            (&result["diagnosis"], &result["clues"]),
            (&fault.into(), &serde_json::json!([]))
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_game_that_loses_one_way_of_ending_at_the_limit_fails_the_suite() {
    // It notices a plain white move's stack only at the start of the next turn.
    let late = [
        (
            "return cell[r][c].size() >= 4;",
            "if (cell[r][c].size() < 4) return false;\n if (bounced || colour[r][c] || p < k - 1) return true;\n return !(late = true);",
        ),
        ("int n, k,", "int late, n, k,"),
        ("if (go(p)) return turn;", "if (late) return turn - 1; else if (go(p)) return turn;"),
    ];
    if has("g++") {
        let result = check("a.cpp", altered(STACK_CPP, &late), "17837 --json").exits(1).json();
        assert!(result["cases"].as_u64() <= result["suite"]["total"].as_u64());
        assert_eq!(result["counterexample"]["expected"], "1000");
        assert_eq!(
            (&result["diagnosis"], &result["suspects"]),
            (&Value::Null, &serde_json::json!([]))
        );
    }
}
