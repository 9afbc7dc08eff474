//! Watching a program play. `.ci/run` runs the slow ones.

use serde_json::Value;

use crate::support::{Folder, finish, has};
use crate::{
    LEARNERS, STACK_CPP, STACK_JAVA, STACK_PY, TILES_C, altered, altered_last, can_run, check,
};

const FLAT_PY: &str = include_str!("../programs/shapes/flat.py");
const TURNED_CPP: &str = include_str!("../programs/shapes/turned.cpp");
const PHASES_CPP: &str = include_str!("../programs/shapes/phases.cpp");
const RETRIES_PY: &str = include_str!("../programs/shapes/retries.py");
const SLOTS_C: &str = include_str!("../programs/shapes/slots.c");
const MARBLES_PY: &str = include_str!("../programs/marbles.py");
const BY_CELL_PY: &str = include_str!("../../docs/wrong.py");
const TILES_PY: &str = LEARNERS[2].2;

/// Requires the kind of account, and that one of its lines is at or beside `line`.
fn watched(puzzle: &str, name: &str, source: &str, kind: &str, line: u64) -> Value {
    let watch = check(name, source, &format!("{puzzle} --json")).exits(1).json()["watch"].take();
    assert_eq!(watch["kind"], kind, "{name}: {watch}");
    let lines = watch["lines"].as_array().unwrap();
    let is_near = |other: &Value| other.as_u64().unwrap().abs_diff(line) <= 1;
    assert!(lines.len() <= 3 && lines.iter().any(is_near), "{name}:{line}: {watch}");
    watch
}

/// A puzzle, a file's name and text, a piece of it and its replacement, a kind and a line.
type Bug<'a> = (&'a str, &'a str, &'a str, [&'a str; 2], &'a str, u64);

fn all_are_seen(bugs: &[Bug]) {
    for &(puzzle, name, source, [old, new], kind, line) in bugs.iter().filter(|it| can_run(it.1)) {
        watched(puzzle, name, &altered_last(source, old, new), kind, line);
    }
}

#[test]
fn a_wrong_move_is_shown_with_its_variable_and_line() {
    if has("python3") {
        let source = altered(STACK_PY, &[("carried[::-1] if", "carried if")]);
        let watch = watched("17837", "a.py", &source, "wrong-move", 28);
        assert_eq!((&watch["variable"], &watch["lines"][0]), (&"cells".into(), &28.into()));
    }
}

#[test]
#[ignore = "slow"]
fn no_watch_leaves_the_rest_of_the_result_as_it_is() {
    if has("python3") {
        let [mut with, mut without] = ["", "--no-watch"]
            .map(|flag| check("a.py", BY_CELL_PY, &format!("17837 --json {flag}")).exits(1).json());
        assert_eq!(with["watch"].take()["variable"], "stacks");
        assert_eq!(without.get("watch"), Some(&Value::Null));
        for result in [&mut with, &mut without] {
            result["seconds"].take();
            result["cut_short"].take();
        }
        assert_eq!(with, without);
    }
}

#[test]
#[ignore = "slow"]
fn a_wrong_move_is_seen_in_each_shape_and_language() {
    const KIND: &str = "wrong-move";
    all_are_seen(&[
        ("17837", "a.cpp", STACK_CPP, ["== 1) reverse", "== 1 && !bounced) reverse"], KIND, 22),
        ("17837", "Main.java", STACK_JAVA, ["? from.size() - 1 :", "? level :"], KIND, 23),
        ("17837", "a.c", SLOTS_C, ["{0, 2, 1, 4, 3}", "{0, 2, 1, 4, 4}"], KIND, 12),
        ("2048", "a.cpp", LEARNERS[0].2, ["b[p][j] = t * 2", "b[j][p] = t * 2"], KIND, 81),
        ("2048", "Main.java", LEARNERS[1].2, ["*= 2", "*= 4"], KIND, 75),
        ("2048", "a.py", TILES_PY, ["t * 2\n                    p -= 1", "t * 2"], KIND, 72),
        ("2048", "a.c", TILES_C, ["held = 0;\n            }", "held *= 2;\n}"], KIND, 21),
        ("marbles", "a.py", MARBLES_PY, ["red_steps > blue", "red_steps < blue"], KIND, 31),
    ]);
}

/// The first is too wrong for its board to be found, and the line of the second is missed.
#[test]
#[ignore = "slow"]
fn a_hard_wrong_move_gets_that_account_or_none() {
    for (name, source, old, new) in [
        ("a.py", FLAT_PY, " + tiles.pop(0)", " * 2"),
        ("a.cpp", TURNED_CPP, "  may_merge = false;", ""),
    ] {
        if can_run(name) {
            let result = check(name, altered_last(source, old, new), "2048 --json").exits(1).json();
            let watch = &result["watch"];
            assert!(
                watch["kind"] == "wrong-move" || (name == "a.py" && watch.is_null()),
                "{watch}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn right_moves_leave_the_search_the_end_or_the_answer() {
    all_are_seen(&[
        ("2048", "a.c", TILES_C, ["dir++) s", "dir++)\nif (dir != last) s"], "missed-move", 36),
        ("2048", "a.py", TILES_PY, ["depth == 5", "depth == 4"], "missed-move", 81),
        ("2048", "a.cpp", LEARNERS[0].2, ["depth == 5", "depth == 6"], "wrong-end", 93),
        ("2048", "a.cpp", LEARNERS[0].2, ["max(best, b[i][j])", "b[i][j]"], "wrong-answer", 95),
        ("17837", "a.cpp", STACK_CPP, [">= 4", "> 4"], "wrong-end", 27),
        ("17837", "Main.java", STACK_JAVA, ["<= 1000", "< 1000"], "wrong-end", 32),
        ("17837", "a.py", STACK_PY, ["return turn", "return turn + 1"], "wrong-answer", 32),
    ]);
}

#[test]
#[ignore = "slow"]
fn a_printing_line_that_changes_the_answer_is_blamed() {
    const KIND: &str = "wrong-answer";
    all_are_seen(&[
        ("2048", "a.py", TILES_PY, ["start, 0))", "start, 0) // 2)"], KIND, 89),
        ("2048", "a.cpp", LEARNERS[0].2, ["<< best <<", "<< (n > 1 ? best : 0) <<"], KIND, 110),
        ("2048", "Main.java", LEARNERS[1].2, ["println(best)", "println(best / 2)"], KIND, 106),
    ]);
}

#[test]
#[ignore = "slow"]
fn an_account_claims_no_more_than_was_seen() {
    let bugs = [
        (["start, 0))", "start, 0) if n > 1 else 0)"], "wrong-answer", 89, "and this one gives"),
        (["b[r][p] = t * 2", "b[r][p] = t * 4"], "wrong-move", 18, "belongs."),
    ];
    for ([old, new], kind, line, words) in bugs.into_iter().filter(|_| has("python3")) {
        let watch = watched("2048", "a.py", &TILES_PY.replacen(old, new, 1), kind, line);
        assert!(watch["text"].as_str().unwrap().contains(words), "{watch}");
    }
}

/// Here the rules leave a piece where it is, and the program moves it. The next move is right.
#[test]
#[ignore = "slow"]
fn a_move_made_in_an_idle_step_is_not_put_on_a_later_one() {
    let scans = altered(
        STACK_PY,
        &[
            ("            level = cells[r][c].index(number)\n", ""),
            (
                "= piece\n",
                "= piece\n            for level, other in enumerate(cells[r][c]):\n                \
                 if other == number: break\n",
            ),
        ],
    );
    for source in [&scans, RETRIES_PY].into_iter().filter(|_| has("python3")) {
        let result = check("a.py", source, "17780 --json").exits(1).json();
        let text = result["watch"]["text"].as_str().unwrap();
        assert!(text.contains("is not at the bottom and stays"), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn a_wrong_limit_brings_no_other_line() {
    for limit in ["1000", "1002"].into_iter().filter(|_| has("python3")) {
        let watch =
            watched("17837", "a.py", &altered(STACK_PY, &[("1001", limit)]), "wrong-end", 17);
        assert_eq!(watch["lines"], serde_json::json!([17]), "{watch}");
    }
}

#[test]
#[ignore = "slow"]
fn a_number_in_a_function_that_never_runs_is_no_limit() {
    let unused = "int unused(int a) {\n  return a + 999;\n}\n";
    let java = format!("class Spare {{ {unused}}}\n");
    let python = "def unused(a):\n    return a + 999\n";
    let programs = [
        ("a.py", altered(STACK_PY, &[("1001", "1000")]), python),
        ("a.cpp", altered(STACK_CPP, &[("<= 1000", "< 1000")]), unused),
        ("Main.java", altered(STACK_JAVA, &[("<= 1000", "< 1000")]), &java),
    ];
    for (name, source, spare) in programs.iter().filter(|it| can_run(it.0)) {
        let ran = check(name, format!("{source}\n\n{spare}"), "17837");
        let report = ran.exits(1).says("look here first");
        assert!(!report.stdout.contains("a + 999"), "{}", report.stdout);
    }
}

#[test]
#[ignore = "slow"]
fn a_crash_and_an_endless_loop_get_the_move_in_progress() {
    let stuck = "while colour[nr][nc] == 1 and level: pass\n            del cells";
    let bugs = [
        (
            "a.py",
            altered(
                STACK_PY,
                &[
                    ("[level:]\n            del", "[level:][level]\n            del"),
                    ("carried = ", "carried = cells[r][c][level:]; _ = "),
                ],
            ),
            "crashes at line 26",
            26,
        ),
        ("a.py", altered(STACK_PY, &[("del cells", stuck)]), "never gets further", 27),
    ];
    for (name, source, words, line) in bugs.iter().filter(|it| can_run(it.0)) {
        let watch = watched("17837 --time-limit 0.3", name, source, "wrong-move", *line);
        let text = watch["text"].as_str().unwrap();
        assert!(text.starts_with("In turn ") && text.contains(words), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn a_piece_that_is_sought_where_it_was_is_put_on_the_move_that_left_it_there() {
    let crashes = altered(STACK_PY, &[("in carried:", "in carried[:1]:")]);
    let seeks = "0\n            while cells[r][c][level : level + 1] != [number]: level += 1";
    let hangs = altered(&crashes, &[("cells[r][c].index(number)", seeks)]);
    let java = altered(STACK_JAVA, &[("q[0] = r", "p[0] = r"), ("q[1] = c", "p[1] = c")]);
    let bugs = [("a.py", crashes, 29), ("a.py", hangs, 30), ("Main.java", java, 24)];
    for (name, source, line) in bugs.iter().filter(|it| can_run(it.0)) {
        let watch = watched("17837 --time-limit 0.3", name, source, "wrong-move", *line);
        let text = watch["text"].as_str().unwrap();
        assert!(text.contains(" carries ") && text.contains("where nothing belongs"), "{text}");
    }
}

#[test]
fn a_crash_after_the_answer_is_put_in_no_move() {
    if has("python3") {
        let source = altered(STACK_PY, &[("print(play())", "print(play())\ninput()")]);
        let result = check("a.py", source, "17837 --json").exits(1).json();
        let text = result["watch"]["text"].as_str().unwrap();
        assert!(text.contains("and then it crashes"), "{text}");
    }
}

/// On the smallest counterexample the wrong move changes nothing, as if it had not been tried.
#[test]
#[ignore = "slow"]
fn a_move_that_does_too_little_is_not_blamed_on_the_search() {
    if has("g++") {
        let head = "void close_columns(int from, int step) {";
        let source = altered(PHASES_CPP, &[(head, &format!("{head} if (step < 0) return;"))]);
        let watch = watched("2048", "a.cpp", &source, "wrong-move", 42);
        assert_eq!(watch["sooner"]["moves"], 1, "{watch}");
        let folder = Folder::new();
        let ran =
            folder.write("a.cpp", source).run("check 2048 a.cpp --seed 1 --json --html page.html");
        let input = ran.exits(1).json()["watch"]["sooner"]["input"].take();
        let page = std::fs::read_to_string(folder.path("page.html")).unwrap();
        assert!(
            page.contains(&format!(
                "<pre id=\"replayed\" tabindex=\"0\">{}",
                input.as_str().unwrap()
            ))
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_late_wrong_move_is_shown_sooner_on_another_input() {
    if has("g++") {
        let source = altered(STACK_CPP, &[("== 1) reverse", "== 1 && !bounced) reverse")]);
        let result = check("a.cpp", source, "17837 --json").exits(1).json();
        let sooner = &result["watch"]["sooner"];
        assert!(sooner["moves"].as_u64().unwrap() <= 2, "{result}");
        assert_ne!(sooner["input"], result["counterexample"]["input"]);
    }
}

#[test]
#[ignore = "slow"]
fn no_move_of_a_right_program_is_blamed() {
    let bottom_only = altered(
        STACK_PY,
        &[("= piece\n", "= piece\n            if cells[r][c][0] != number: continue\n")],
    );
    let exponents = altered(
        FLAT_PY,
        &[
            ("int(word) for", "max(int(word).bit_length() - 1, 0) for"),
            ("tiles.pop(0) + tiles.pop(0)", "max(tiles.pop(0), tiles.pop(0)) + 1"),
            ("print(max(", "print(1 << max("),
        ],
    );
    let programs = [
        ("2048", "a.py", exponents.as_str(), "board child"),
        ("2048", "a.cpp", PHASES_CPP, "grid"),
        ("17837", "a.py", STACK_PY, "cells pieces"),
        ("17837", "a.py", RETRIES_PY, "cells pieces"),
        ("17837", "a.cpp", STACK_CPP, "cell row"),
        ("17837", "Main.java", STACK_JAVA, "cells pieces"),
        ("17837", "a.c", SLOTS_C, "cells pieces"),
        ("17780", "a.py", &bottom_only, "cells pieces"),
        ("2048", "a.py", FLAT_PY, "board child"),
        ("2048", "a.cpp", TURNED_CPP, "grid"),
        ("2048", "a.c", TILES_C, "b"),
        ("2048", "a.cpp", include_str!("../programs/shapes/layers.cpp"), "boards"),
    ];
    for (puzzle, name, source, board) in programs.into_iter().filter(|it| can_run(it.1)) {
        let folder = Folder::new();
        let mut command =
            folder.write(name, source).command(&format!("check {puzzle} {name} --cases 20"));
        let notes = finish(command.env("TWINBOARD_WATCH_PASSES", "1"), b"").exits(0).stderr;
        let is_in = |it| notes.contains(&format!("the board is in `{it}`, and no move is blamed"));
        assert!(board.split(' ').any(is_in), "{name}: {notes}");
    }
}

#[test]
#[ignore = "slow"]
fn a_search_too_long_to_see_whole_has_no_unfinished_move_blamed() {
    if has("g++") {
        let source = include_str!("../programs/wrong/deep_layers.cpp");
        let result = check("a.cpp", source, "2048 --json").exits(1).json();
        assert_ne!(result["watch"]["kind"], "wrong-move", "{result}");
        assert_eq!(result["verdict"], "wrong-answer");
    }
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_watched_gets_one_line() {
    let no_board =
        "n = int(input())\nprint(max(max(map(int, input().split())) for _ in range(n)))\n";
    let knows_it_is_watched =
        altered(STACK_PY, &[("print(play())", "print(play() + 1 + bool(sys.gettrace()))")]);
    for (puzzle, source, reason) in [
        ("2048", no_board, "the board was not found"),
        ("17837", &knows_it_is_watched, "a copy with probes behaves differently"),
    ] {
        if has("python3") {
            check("a.py", source, puzzle).exits(1).says(&format!("watch:    {reason}"));
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_page_marks_the_lines_and_keeps_the_source_as_text() {
    if has("python3") {
        let folder = Folder::new();
        let source = BY_CELL_PY.replace("# A stack", "# </pre><script>alert(1)</script>");
        folder.write("a.py", source).run("check 17837 a.py --seed 1 --html a.html").exits(1);
        let page = folder.read("a.html");
        assert!(page.contains("class=\"blamed first\"") && page.contains("&lt;script&gt;alert"));
        assert!(!page.contains("<script>alert"));
    }
}
