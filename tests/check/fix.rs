//! `check --fix`. `.ci/run` runs these.

use std::process::Command;

use encoding_rs::EUC_KR;

use crate::support::{Folder, finish, has};
use crate::{LEARNERS, STACK_CPP, STACK_JAVA, STACK_PY, TILES_C, altered, altered_last, check};

/// The file after the patch in the JSON has been applied to it.
fn patched(name: &str, source: &[u8], puzzle: &str) -> Vec<u8> {
    let result =
        check(name, source, &format!("{puzzle} --fix --fix-time 240 --json")).exits(1).json();
    let diff = result["patch"]["diff"].as_str().unwrap_or_else(|| panic!("{result}"));
    let folder = Folder::new();
    finish(
        Command::new("patch").arg("--binary").arg(folder.write(name, source).path(name)),
        diff.as_bytes(),
    )
    .exits(0);
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
#[ignore = "slow"]
fn a_bug_is_undone_in_each_language() {
    let bugs: [_; LEARNERS.len()] = [
        ("b[p][j] = t * 2", "b[j][p] = t * 2"),
        ("                    open = false;\n", ""),
        ("t * 2", "t * 4"),
    ];
    for ((_, name, source), (old, new)) in
        LEARNERS.into_iter().zip(bugs).filter(|(program, _)| has(program.0))
    {
        assert_eq!(
            String::from_utf8(patched(name, altered_last(source, old, new).as_bytes(), "2048"))
                .unwrap(),
            source
        );
    }
    if has("gcc") {
        let wrong = altered(TILES_C, &[("== 0) continue", "== 0) break")]);
        assert_eq!(patched("a.c", wrong.as_bytes(), "2048"), TILES_C.as_bytes());
    }
}

#[test]
#[ignore = "slow"]
fn a_patch_fits_the_users_own_bytes() {
    if has("python3") {
        let saved = |source: &str| {
            EUC_KR
                .encode(&source.replace("return turn", "return turn  # 끝").replace('\n', "\r\n"))
                .0
                .into_owned()
        };
        assert_eq!(
            patched("a.py", &saved(&altered(STACK_PY, &[(">= 4", "> 4")])), "17837"),
            saved(STACK_PY)
        );
    }
}

#[test]
#[ignore = "slow"]
fn ten_wrong_turn_limits_are_patched() {
    const C_LOOP: &str = "for (int turn = 1; turn <= 1000; turn++)";
    const PYTHON_LOOP: &str = "for turn in range(1, 1001):";
    type Edits<'a> = &'a [(&'a str, &'a str)];
    let programs: [(&str, &str, Edits); 10] = [
        ("a.cpp", STACK_CPP, &[("<= 1000", "< 1000")]),
        ("a.cpp", STACK_CPP, &[(C_LOOP, "int turn = 0;\n    while (turn++ <= 1000)")]),
        (
            "a.cpp",
            STACK_CPP,
            &[
                (C_LOOP, "for (int turn = 0; turn <= 1000; turn++)"),
                ("return turn;", "return turn + 1;"),
            ],
        ),
        ("Main.java", STACK_JAVA, &[("<= 1000", "<= 1001")]),
        ("Main.java", STACK_JAVA, &[(C_LOOP, "int turn = 0;\n        while (++turn != 1000)")]),
        ("a.py", STACK_PY, &[("1001", "1000")]),
        (
            "a.py",
            STACK_PY,
            &[(PYTHON_LOOP, "for turn in range(1001):"), ("return turn", "return turn + 1")],
        ),
        (
            "a.py",
            STACK_PY,
            &[(PYTHON_LOOP, "turn = 0\n    while turn <= 1000:\n        turn += 1")],
        ),
        (
            "a.py",
            STACK_PY,
            &[(
                PYTHON_LOOP,
                "turn = 0\n    while True:\n        turn += 1\n        if turn >= 1000:\n            break",
            )],
        ),
        (
            "a.py",
            STACK_PY,
            &[
                (PYTHON_LOOP, "for turn in range(1, 9999):"),
                ("    return -1", "        if turn > 1000:\n            return -1"),
            ],
        ),
    ];
    for (name, source, edits) in
        programs.into_iter().filter(|_| has("g++") && has("javac") && has("python3"))
    {
        check(name, patched(name, altered(source, edits).as_bytes(), "17837"), "17837 --cases 400")
            .exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn two_bugs_are_mended_one_on_top_of_the_other() {
    if has("python3") {
        let wrong = altered(STACK_PY, &[("1001", "1000"), (">= 4", "== 4")]);
        check("a.py", patched("a.py", wrong.as_bytes(), "17837"), "17837 --cases 400").exits(0);
    }
}

/// Requires a patch whose added lines, without their margins, are `added`.
fn adds(puzzle: &str, name: &str, source: &str, added: &[&str]) {
    let after = String::from_utf8(patched(name, source.as_bytes(), puzzle)).unwrap();
    let new = after.lines().filter(|line| !source.lines().any(|old| old == *line));
    assert_eq!(new.map(str::trim).collect::<Vec<_>>(), added);
}

#[test]
#[ignore = "slow"]
fn a_named_mistake_is_mended_in_the_programs_own_variables() {
    if has("g++") {
        let reversal = "    if (colour[r][c] == 1) reverse(carried.begin(), carried.end());\n";
        let wrong = altered(STACK_CPP, &[(reversal, "")]);
        assert_eq!(patched("a.cpp", wrong.as_bytes(), "17837"), STACK_CPP.as_bytes());
    }
    if has("python3") {
        for edit in [("[row[:] for row in b]", "b[:]"), ("max(map(max, b))", "max(max(b))")] {
            let wrong = altered(LEARNERS[2].2, &[edit]);
            assert_eq!(patched("a.py", wrong.as_bytes(), "2048"), LEARNERS[2].2.as_bytes());
        }
    }
}

#[test]
#[ignore = "slow"]
fn one_edit_is_made_in_every_branch_that_needs_it() {
    if has("g++") {
        let wrong = LEARNERS[0].2.replace("t * 2", "t * 4");
        let after = patched("a.cpp", wrong.as_bytes(), "2048");
        assert_eq!(String::from_utf8(after).unwrap(), LEARNERS[0].2);
        // The same edit would do no harm to a like line of another branch, and is not wanted there.
        let wrong = LEARNERS[0].2.replacen("int i = 0; i < n", "int i = 1; i < n", 1);
        let after = patched("a.cpp", wrong.as_bytes(), "2048");
        assert_eq!(String::from_utf8(after).unwrap(), LEARNERS[0].2);
    }
}

#[test]
#[ignore = "slow"]
fn branches_that_differ_in_the_name_of_a_direction_are_edited_together() {
    if has("python3") {
        let (head, tail) = LEARNERS[2].2.split_once("    for move in").unwrap();
        let tail = &tail[tail.find("    return best").unwrap()..];
        let with = |board: &str| {
            let calls = ["left", "right", "up", "down"]
                .map(|it| format!("    best = max(best, search(move_{it}({board}), depth + 1))\n"));
            [head, &calls.concat(), tail].concat()
        };
        let after = patched("a.py", with("b").as_bytes(), "2048");
        assert_eq!(String::from_utf8(after).unwrap(), with("[row[:] for row in b]"));
    }
}

#[test]
#[ignore = "slow"]
fn a_result_that_is_dropped_is_used_as_it_is_elsewhere() {
    if has("g++") {
        let edit =
            ("if (go(p)) return turn;", "if (p % 2) {\n go(p);\n } else if (go(p)) return turn;");
        adds("17837", "a.cpp", &altered(STACK_CPP, &[edit]), &["if (go(p)) return turn;"]);
    }
}

#[test]
#[ignore = "slow"]
fn two_statements_are_swapped_in_every_branch() {
    if has("python3") {
        let right = LEARNERS[2].2;
        let mut lines: Vec<&str> = right.lines().collect();
        let steps = (1..lines.len())
            .filter(|&at| lines[at - 1].trim() == "else:" && lines[at].trim().starts_with("p "));
        let steps: Vec<usize> = steps.collect();
        assert!(steps.len() > 1);
        steps.into_iter().for_each(|at| lines.swap(at, at + 1));
        assert_eq!(patched("a.py", (lines.join("\n") + "\n").as_bytes(), "2048"), right.as_bytes());
    }
}

#[test]
#[ignore = "slow"]
fn a_false_shortcut_is_removed_and_a_limit_is_moved_to_where_it_holds() {
    if has("python3") {
        let shortcut = "        if turn == 50 and number == k - 1 > len(pieces) - 2:\n            print(-1)\n            exit()\n";
        let wrong =
            altered(STACK_PY, &[("    return -1\n", &format!("{shortcut}    return -1\n"))]);
        assert_eq!(
            String::from_utf8(patched("a.py", wrong.as_bytes(), "17837")).unwrap(),
            STACK_PY
        );
        let head = "turn = 0\n    while True:\n        if turn > 1000:\n            return -1\n        \
            if ended:\n            return turn\n        turn += 1";
        let edits = [
            ("# start", "ended = []"),
            (
                "                return turn\n",
                "                ended.append(1)\n                if colour[nr][nc]:\n                    return turn\n",
            ),
            ("for turn in range(1, 1001):", head),
        ];
        adds("17837", "a.py", &altered(STACK_PY, &edits), &["if turn >= 1000: return -1"]);
    }
}

#[test]
#[ignore = "slow"]
fn all_debug_output_goes_at_once() {
    if has("python3") {
        let edits = [
            ("            level =", "            print(r, c)\n            level ="),
            ("print(play())", "for row in cells:\n    print(row)\nprint(play())"),
        ];
        let after = patched("a.py", altered(STACK_PY, &edits).as_bytes(), "17837");
        assert_eq!(String::from_utf8(after).unwrap(), STACK_PY);
    }
}

#[test]
#[ignore = "slow"]
fn an_answers_print_that_is_never_reached_is_not_taken_for_debug_output() {
    if has("python3") {
        let exit = |test: &str| {
            format!("            if {test}:\n                print(turn)\n                exit()\n")
        };
        let level = "            level =";
        let right = altered(
            STACK_PY,
            &[
                (level, &(exit("len(cells[r][c]) >= 4") + level)),
                ("return turn", "print(turn)\n                exit()"),
            ],
        );
        let wrong = altered(&right, &[("range(1, 1001):", "range(1, 1001):\n        print(turn)")]);
        assert_eq!(String::from_utf8(patched("a.py", wrong.as_bytes(), "17837")).unwrap(), right);
    }
}

#[test]
#[ignore = "slow"]
fn a_limit_that_stands_twice_is_changed_in_both_places() {
    if has("python3") {
        let edits = [
            ("for turn in range(1, 1001):", "turn = 0\n    while turn < 1001:\n        turn += 1"),
            ("    return -1", "    if turn == 1001:\n        return -1"),
        ];
        let added = ["while turn < 1000:", "if turn == 1000:"];
        adds("17837", "a.py", &altered(STACK_PY, &edits), &added);
    }
}

#[test]
#[ignore = "slow"]
fn an_array_that_is_too_small_is_enlarged_though_only_the_optimised_build_fails() {
    if has("g++") {
        let (head, tail) = LEARNERS[0].2.split_once("void search").unwrap();
        let search = "int ways[4];

void search(Board b, int depth) {
    if (depth == 5) {
        for (int k = 0; k < 5; k++) {
            if (ways[k] == 0) b = moveLeft(b);
            if (ways[k] == 1) b = moveRight(b);
            if (ways[k] == 2) b = moveUp(b);
            if (ways[k] == 3) b = moveDown(b);
        }
        for (auto &row : b)
            for (int tile : row) best = max(best, tile);
        return;
    }
    for (int way = 0; way < 4; way++) {
        ways[depth] = way;
        search(b, depth + 1);
    }
}

";
        let source = [head, search, &tail[tail.find("int main").unwrap()..]].concat();
        adds("2048", "a.cpp", &source, &["int ways[5];"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_program_near_its_time_limit_is_mended() {
    if has("python3") {
        let edits = [("# start", "import time; time.sleep(float('0.09'))"), (">= 4", "> 4")];
        let flags = "17837 --time-limit 0.2 --fix --fix-time 240";
        check("a.py", altered(STACK_PY, &edits), flags).exits(1).says("Change line 31");
    }
}

#[test]
#[ignore = "slow"]
fn java_that_no_launcher_can_run_is_mended_cold() {
    if has("javac") {
        let edits =
            [("System.in", "new FileInputStream(FileDescriptor.in)"), ("<= 1000", "< 1000")];
        check("Main.java", altered(STACK_JAVA, &edits), "17837 --fix --fix-time 240")
            .says("Change line 32");
    }
}

#[test]
#[ignore = "slow"]
fn a_source_of_five_thousand_lines_is_searched() {
    if has("python3") {
        let helper = |n| {
            format!(
                "def helper{n}(a, b):\n    c = a + {n}\n    b[c] = b[a] - 1\n    return c < a\n\n"
            )
        };
        let source =
            (0..1000).map(helper).collect::<String>() + &altered(STACK_PY, &[("1001", "1000")]);
        check("a.py", source, "17837 --fix --fix-time 120").exits(1).says("Change line 5017");
    }
}
