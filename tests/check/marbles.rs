//! `check` on a puzzle whose answer is the least, and whose input is letters.

use crate::support::has;
use crate::{altered, check};

const MARBLES_PY: &str = include_str!("../programs/marbles.py");

#[test]
fn a_right_solution_passes_at_both_sides_of_the_range() {
    if has("python3") {
        let result = check("a.py", MARBLES_PY, "13460 --cases 300 --json").exits(0).json();
        let sizes = &result["sizes"]["marbles"];
        assert_eq!([&sizes["n"], &sizes["m"]], [&serde_json::json!([3, 10]); 2]);
    }
}

#[test]
#[ignore = "slow"]
fn its_common_mistakes_are_named_and_a_mixed_up_side_is_not() {
    for (edit, name) in [
        (("tilts == 10", "tilts == 9"), Some("nine-tilts")),
        (("tilts == 10", "tilts == 11"), Some("eleven-tilts")),
        (("if new_blue == hole:", "if new_blue == hole != new_red:"), Some("counts-both-falling")),
        (("red_steps > blue_steps", "red_steps < blue_steps"), Some("pushes-back-wrong-marble")),
        (
            ("(new_red, new_blue) not in seen", "all(new_red != old[0] for old in seen)"),
            Some("marks-only-red"),
        ),
        (("while maze[r][c]", "while steps < m - 2 and maze[r][c]"), None),
    ] {
        if has("python3") {
            let result =
                check("a.py", altered(MARBLES_PY, &[edit]), "marbles --json").exits(1).json();
            assert_eq!(
                (result["diagnosis"].as_str(), &result["suspects"]),
                (name, &serde_json::json!([]))
            );
        }
    }
}
