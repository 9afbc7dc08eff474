//! What is said of a failure was seen, and was confirmed.

use serde_json::Value;

use crate::support::{Folder, finish, has};
use crate::{LEARNERS, STACK_PY, TILES_C, altered, altered_last, can_run, check, wrong};

const MARBLES_PY: &str = include_str!("../programs/marbles.py");

fn result(puzzle: &str, name: &str, source: &str) -> Option<Value> {
    can_run(name).then(|| check(name, source, &format!("{puzzle} --json")).exits(1).json())
}

fn story(puzzle: &str, name: &str, source: &str) -> Option<String> {
    let result = result(puzzle, name, source)?;
    Some(result["watch"]["text"].as_str().unwrap_or_else(|| panic!("{result}")).to_owned())
}

#[test]
#[ignore = "slow"]
fn a_direction_is_named_only_if_the_program_showed_it() {
    let only_down = altered_last(LEARNERS[0].2, "t * 2", "t * 4");
    for (puzzle, name, source, words) in [
        ("2048", "a.cpp", only_down, "(down)"),
        ("13460", "a.cpp", wrong("wrong_tilt_blamed.cpp"), "(up)"),
        ("2048", "FirstSlotSkipped.java", wrong("FirstSlotSkipped.java"), "that no move gives"),
        ("13460", "a.py", wrong("stale_letters.py"), "that no tilt gives"),
    ] {
        if let Some(text) = story(puzzle, name, &source) {
            assert!(text.contains(words) && !text.contains("rightly"), "{text}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_missing_board_is_not_put_on_the_search() {
    let source = altered(
        &wrong("malloc.c"),
        &[("*= 2; }", "*= 2; open = 0; }"), ("b[n - 1 - c][r]", "b[r][c]")],
    );
    if let Some(text) = story("2048", "a.c", &source) {
        assert!(text.contains("is never among them") && !text.contains("search"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn a_board_that_is_reached_too_late_is_put_on_the_search() {
    let each_marble_apart = [
        (
            "if (new_red, new_blue) not in seen",
            "if (0, new_red) not in seen or (1, new_blue) not in seen",
        ),
        ("seen.add((new_red, new_blue))", "seen |= {(0, new_red), (1, new_blue)}"),
        ("{start}", "set(enumerate(start))"),
    ];
    let source = altered(MARBLES_PY, &each_marble_apart);
    if let Some(result) = result("13460", "a.py", &source) {
        assert_eq!(result["watch"]["kind"], "missed-move", "{result}");
        // Here the board before the end is reached, but a tilt late.
        let folder = Folder::new();
        folder.write("late.in", "5 5\n#####\n##R##\n##.O#\n#..B#\n#####\n");
        let result = folder
            .write("a.py", source)
            .run("check 13460 a.py --case late.in --json")
            .exits(1)
            .json();
        assert_eq!(
            [&result["counterexample"]["actual"], &result["watch"]["kind"]],
            ["5", "missed-move"]
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_head_of_a_loop_is_not_said_to_write_the_board() {
    let source = wrong("stale_letters.py");
    if let Some(result) = result("13460", "a.py", &source) {
        let first = result["watch"]["lines"][0].as_u64().unwrap() as usize;
        assert!(!source.lines().nth(first - 1).unwrap().trim().starts_with("for "), "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn boards_are_not_counted_since_a_comprehension_may_show_each_many_times() {
    if let Some(text) = story("2048", "a.py", &wrong("comprehension.py")) {
        assert!(text.starts_with("No board that was read from"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn piles_that_were_not_read_are_neither_drawn_nor_called_right() {
    if let Some(result) = result("17837", "a.py", &wrong("string_piles.py")) {
        let text = result["watch"]["text"].as_str().unwrap();
        assert!(text.contains("piles could not be read") && !text.contains("rightly"), "{text}");
        assert_eq!(result["watch"]["lines"], serde_json::json!([]));
    }
}

#[test]
#[ignore = "slow"]
fn a_table_that_is_wrong_from_the_first_move_is_blamed_there() {
    let finds_what_it_can = ("cells[r][c].index(number)", "(cells[r][c] + [number]).index(number)");
    for stored in ["r, c", "nr, c"] {
        let edit = ("[:2] = nr, nc", &*format!("[:2] = {stored}"));
        if let Some(text) = story("17837", "a.py", &altered(STACK_PY, &[finds_what_it_can, edit])) {
            assert!(
                text.starts_with("In turn 1, ") && text.contains("`pieces` holds 1↓ at row"),
                "{text}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_state_that_is_only_held_in_another_way_is_not_blamed() {
    // A pile on red is stored upside down, and turned back whenever it is used.
    let turn = |cell: &str| format!("            if colour{cell} == 1: cells{cell}.reverse()\n");
    let both = turn("[r][c]") + &turn("[nr][nc]");
    let edits = [
        ("            level =", &*format!("{both}            level =")),
        ("            for other", &format!("{both}            for other")),
        ("1001", "1000"),
    ];
    for (puzzle, source) in [
        ("17837", altered(STACK_PY, &edits)),
        ("2048", wrong("last_move_gaps.py")),
        ("2048", wrong("negative_marks.py")),
    ] {
        if let Some(result) = result(puzzle, "a.py", &source) {
            let text = result["watch"]["text"].as_str().unwrap_or_default();
            assert!(
                result["watch"]["kind"] != "wrong-move" && !text.contains("move 4"),
                "{result}"
            );
            assert!(!text.contains("boards"), "no count is given: {text}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_tilt_too_many_is_seen() {
    if let Some(text) = story("13460", "a.py", &wrong("limit_tested_late.py")) {
        assert!(text.contains("tilt 11 gives the 11"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn a_name_that_the_watch_contradicts_is_dropped() {
    // Five moves are made, and the last is not scored. The answers are those of four moves.
    let unscored = altered(
        &wrong("last_leaf.py"),
        &[
            ("    if d == 5:\n", "    if d == 4: best = max(best, *map(max, b))\n    if d == 5:\n"),
            ("        best = max(map(max, b))", ""),
        ],
    );
    for (source, name) in [(wrong("last_leaf.py"), "plan-ignored"), (unscored, "four-moves")] {
        if let Some(result) = result("2048", "a.py", &source) {
            assert_eq!(result["watch"]["kind"], "wrong-answer", "{result}");
            assert!(
                result["diagnosis"] != name && !result["suspects"].to_string().contains(name),
                "{result}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_reversed_test_is_turned_back_and_not_cancelled() {
    if has("python3") {
        let source = altered(MARBLES_PY, &[("red_steps > blue", "red_steps < blue")]);
        let result = check("a.py", source, "13460 --fix --fix-time 240 --json").exits(1).json();
        assert_eq!(result["patch"]["line"], 31, "{result}");
    }
}

#[test]
fn stray_text_before_a_right_answer_is_only_that() {
    if has("gcc") {
        for stray in ["\\xff\\xfe ", "debug\\n"] {
            let source = altered(TILES_C, &[("printf(\"%d", &format!("printf(\"{stray}%d"))]);
            let report = check("a.c", source, "2048").exits(1).says("stray text");
            assert!(!report.stdout.contains("count of cases"), "{}", report.stdout);
        }
    }
    if has("python3") {
        let source =
            altered(&wrong("prints_nothing.py"), &[("\nsearch()", "\nprint('?')\nsearch()")]);
        assert!(!check("a.py", source, "13460").exits(1).stdout.contains("count of cases"));
        check("a.py", wrong("prints_nothing.py"), "13460").exits(1).says("ended without printing");
    }
}

#[test]
#[ignore = "slow"]
fn the_diff_of_utf_16_is_utf_8() {
    if has("python3") {
        let source = format!("\u{feff}{}", altered(STACK_PY, &[(">= 4", "> 4")]));
        let bytes: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let result = check("a.py", bytes, "17837 --fix --json").exits(1).json();
        assert!(
            result["patch"]["diff"].as_str().unwrap().contains("len(cells[nr][nc]) >= 4"),
            "{result}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_full_temporary_folder_is_called_that() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("a.py", altered(STACK_PY, &[(">= 4", "> 4")]));
        let script = "trap '' XFSZ; ulimit -f 200; exec \"$0\" check 17837 a.py --seed 1";
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_twinboard")]).current_dir(folder.path(""));
        finish(&mut shell, b"").exits(1).says("the temporary folder is full");
    }
}
