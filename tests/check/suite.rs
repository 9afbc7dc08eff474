//! Wrong programs that hide well. The suite alone must catch each.

use crate::support::{Folder, has, run};
use crate::{STACK_PY, altered, can_run, check, wrong};

fn fails_the_suite(puzzle: &str, name: &str, source: &str) {
    let cases = run(&format!("gen {puzzle} --suite"))
        .stdout
        .lines()
        .filter(|it| it.starts_with("# "))
        .count();
    if can_run(name) {
        check(name, source, &format!("{puzzle} --cases {cases} --no-watch --time-limit 20"))
            .exits(1)
            .says("wrong-answer");
    }
}

#[test]
#[ignore = "slow"]
fn a_wrong_state_that_seldom_reaches_the_answer() {
    fails_the_suite("17837", "a.py", &wrong("blue_then_edge.py"));
}

#[test]
#[ignore = "slow"]
fn a_boundary_that_only_some_search_orders_reach() {
    let source = wrong("eleventh_tilt.py");
    let opposites_first = ("(0, 1), (-1, 0), (0, -1), (1, 0)", "(-1, 0), (1, 0), (0, -1), (0, 1)");
    fails_the_suite("13460", "a.py", &source);
    fails_the_suite("13460", "a.py", &altered(&source, &[opposites_first]));
}

#[test]
#[ignore = "slow"]
fn a_best_play_with_a_long_quiet_stretch() {
    fails_the_suite("12094", "a.c", &altered(&wrong("dry_prune.c"), &[("DRY 5", "DRY 8")]));
}

#[test]
fn saved_cases_come_on_top_of_the_count() {
    if has("python3") {
        let folder = Folder::new();
        folder.run("gen 17837 --count 9 --seed 1 --out twinboard-cases/stack-game").exits(0);
        let result =
            folder.write("a.py", STACK_PY).run("check 17837 a.py --cases 5 --json").exits(0).json();
        assert_eq!([&result["cases"], &result["suite"]["run"]], [14, 5]);
    }
}
