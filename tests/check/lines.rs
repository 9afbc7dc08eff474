//! The report fits one screen, and its lines hold the bug.

use crate::{can_run, check, wrong};

#[test]
#[ignore = "slow"]
fn the_lines_are_where_the_wrong_value_came_from() {
    for (puzzle, name, words, lines) in [
        ("2048", "scratch_is_backup.cpp", "not restored", &[39, 11, 16][..]),
        ("2048", "merge_not_a_change.cpp", "not restored", &[43, 45, 23]),
        ("2048", "merge_keeps_source.py", "`b`", &[11]),
        ("13460", "stale_letters.py", "no tilt gives", &[13]),
        ("13460", "limit_tested_late.py", "tilt 11", &[39]),
        ("17837", "stale_copy.py", "`load`", &[21]),
    ] {
        if can_run(name) {
            let result = check(name, wrong(name), &format!("{puzzle} --json")).exits(1).json();
            let (text, shown) = (&result["watch"]["text"], &result["watch"]["lines"]);
            assert!(text.as_str().unwrap().contains(words), "{result}");
            let is_near = |line: &u64| {
                shown.as_array().unwrap().iter().any(|it| it.as_u64().unwrap().abs_diff(*line) <= 1)
            };
            assert!(lines.iter().all(is_near), "{result}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_search_that_is_one_move_too_deep_is_not_said_to_lose_its_board() {
    if can_run("a.cpp") {
        let restored = (
            "memcpy(field, kept, sizeof field);\n        }",
            "} memcpy(field, kept, sizeof field);",
        );
        let edits = [restored, ("if (to != at) changed", "changed"), ("explore(5)", "explore(6)")];
        let source = crate::altered(&wrong("merge_not_a_change.cpp"), &edits);
        let report = check("a.cpp", source, "2048").exits(1).says("more than 5 moves");
        assert!(!report.stdout.contains("restored"), "{report:?}");
    }
}

#[test]
fn a_failure_fits_one_screen_and_editors_can_jump_to_its_line() {
    if can_run("wrong.py") {
        let source = include_str!("../../docs/wrong.py");
        let report = check("wrong.py", source, "17837").exits(1).says("--> wrong.py:").stdout;
        assert!(report.lines().count() <= 40, "{report}");
        assert_eq!(report.matches("input:").count(), 1, "{report}");
    }
}
