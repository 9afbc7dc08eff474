//! Suspects and clues, for bugs that have no name. `.ci/run` runs these.

use serde_json::{Value, json};

use crate::support::{Ran, has};
use crate::{LEARNERS, STACK_CPP, STACK_PY, TILES_C, altered, altered_last};

/// These are about what answers alone show.
fn check(name: &str, source: impl AsRef<[u8]>, arguments: &str) -> Ran {
    crate::check(name, source, &format!("{arguments} --no-watch"))
}

fn facts(result: &Value) -> Vec<&str> {
    let clues = result["clues"].as_array().unwrap();
    clues
        .iter()
        .flat_map(|clue| clue["facts"].as_array().unwrap())
        .map(|fact| fact.as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_bug_in_one_direction_gets_that_direction() {
    let bugs = [
        ("b[p][j] = t * 2", "b[j][p] = t * 2"),
        ("r >= 0", "r > 0"),
        ("b[p][c] = t * 2", "b[p][c] = t"),
    ];
    for ((_, name, source), (old, new)) in
        LEARNERS.into_iter().zip(bugs).filter(|(program, _)| has(program.0))
    {
        let result = check(name, altered_last(source, old, new), "2048 --json").exits(1).json();
        assert_eq!(facts(&result)[0], "direction=down", "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn a_stack_game_bug_gets_its_size_and_no_situation() {
    let bugs = [
        (("carried.end());", "carried.end() - (dir[p] == 3));"), &[][..]),
        (("carried.end());", "carried.end() - (carried.size() == 3));"), &[]),
        (("size() >= 4", "size() >= 4 + (n > 10)"), &["n>=11"]),
    ];
    for (edit, expected) in bugs.into_iter().filter(|_| has("g++")) {
        let result = check("a.cpp", altered(STACK_CPP, &[edit]), "17837 --json").exits(1).json();
        let mut facts = facts(&result);
        facts.retain(|fact| !fact.starts_with("answer="));
        assert_eq!((&facts[..], &result["suspects"]), (expected, &json!([])), "{result}");
    }
}

const TURNS: &str = "for (int turn = 1; turn <= 1000; turn++)";
const ENDS: &str = "if (go(p)) return turn;";
const LEAF: &str = "if (made == 5) return;";
const BRANCHES: &str = "for (int dir = 0; dir < 4; dir++) search";

/// Mistakes in limits, counters, output and the order of the search: the edit, and all that may
/// truly be said of it.
const NOT_IN_A_MOVE: [(&str, (&str, &str), &str); 32] = [
    (STACK_CPP, ("<= 1000", "<= 500"), "answer=misses-the-end"),
    (STACK_CPP, ("<= 1000", "<= 100"), "answer=misses-the-end"),
    (STACK_CPP, ("<= 1000", "<= 998"), "answer=misses-the-end"),
    (STACK_CPP, ("<= 1000", "<= 1002"), "answer=not-minus-one"),
    (STACK_CPP, ("<= 1000", "<= 10000"), "answer=not-minus-one"),
    (STACK_CPP, ("turn <= 1000", "turn * k <= 1000"), "answer=misses-the-end"),
    (STACK_CPP, ("turn <= 1000", "turn <= n * n"), "answer=misses-the-end"),
    (STACK_CPP, (TURNS, "for (int turn = 0; turn < 1000; turn++)"), "answer=one-too-low"),
    (STACK_CPP, (TURNS, "for (int turn = 1; turn <= 1000; turn += 2)"), ""),
    (STACK_CPP, ("return turn;", "return turn + (turn > 50);"), "answer=one-too-high"),
    (STACK_CPP, ("return turn;", "return turn + 1;"), "answer=one-too-high"),
    (STACK_CPP, ("return turn;", "return turn + (p == k - 1);"), "answer=one-too-high"),
    (STACK_CPP, ("return turn;", "return (turn - 1) * k + p + 1;"), "answer=too-high"),
    (STACK_CPP, ("return turn;", "return (unsigned char) turn;"), "answer=too-low"),
    (STACK_CPP, ("return turn;", "return turn == 1 ? 0 : turn;"), "answer=one-too-low"),
    (STACK_CPP, (ENDS, "if (go(p)) return p + 1;"), ""),
    (STACK_CPP, ("return -1;", "return 1001;"), "answer=not-minus-one"),
    (STACK_CPP, ("return -1;", "return 0;"), "answer=not-minus-one"),
    (STACK_CPP, ("return -1;", "return 1000;"), "answer=not-minus-one"),
    (
        TILES_C,
        (LEAF, "static int calls; if (made == 5 || ++calls > 256) return;"),
        "answer=too-low direction=down",
    ),
    (TILES_C, (LEAF, "static int calls; if (made == 5 || ++calls > 20) return;"), "answer=too-low"),
    (TILES_C, (LEAF, "if (made == 3) return;"), "answer=too-low"),
    (TILES_C, (LEAF, "if (made == 1) return;"), "answer=too-low"),
    (TILES_C, (LEAF, "if (made == 7) return;"), "answer=too-high too-many-moves"),
    (TILES_C, (LEAF, "if (made == 5 || made == n) return;"), "answer=too-low"),
    (TILES_C, (LEAF, "if (made == 5 || best >= 2048) return;"), "answer=too-low"),
    (
        TILES_C,
        (BRANCHES, "for (int dir = last < 0 ? 0 : last; dir < 4; dir++) search"),
        "answer=too-low",
    ),
    (
        TILES_C,
        (BRANCHES, "for (int dir = 0; dir < 4; dir++) if (last < 0 || dir == last) search"),
        "answer=too-low",
    ),
    (
        TILES_C,
        (BRANCHES, "for (int dir = 0; dir < 4; dir++) if (made > 0 || dir == 0) search"),
        "answer=too-low",
    ),
    (TILES_C, ("int n, best;", "int n, best = 4;"), "answer=too-high"),
    (TILES_C, ("\", best);", "\", best > 2048 ? 2048 : best);"), "answer=too-low"),
    (TILES_C, ("\", best);", "\", best * 2);"), "answer=too-high"),
];

#[test]
#[ignore = "slow"]
fn a_mistake_that_is_in_no_move_gets_no_false_pointer() {
    let mut false_pointers = Vec::new();
    for (source, edit, truths) in NOT_IN_A_MOVE.into_iter().filter(|_| has("g++")) {
        let (name, puzzle) = if source == TILES_C { ("a.c", 2048) } else { ("a.cpp", 17837) };
        let result =
            check(name, altered(source, &[edit]), &format!("{puzzle} --json")).exits(1).json();
        let names = result["suspects"].as_array().unwrap().iter().chain([&result["diagnosis"]]);
        let said: Vec<&str> = names.filter_map(Value::as_str).chain(facts(&result)).collect();
        println!("{}: {said:?}", edit.1);
        let untrue =
            said.into_iter().filter(|pointer| !truths.split(' ').any(|truth| truth == *pointer));
        false_pointers.extend(untrue.map(|pointer| format!("{}: {pointer}", edit.1)));
    }
    assert_eq!(false_pointers, [""; 0]);
}

#[test]
#[ignore = "slow"]
fn clues_claim_no_more_than_they_show() {
    if has("g++") {
        check("a.c", altered(TILES_C, &[NOT_IN_A_MOVE[19].1]), "2048")
            .says("in the move down, or in how the search reaches it");
        check("a.cpp", altered(STACK_CPP, &[NOT_IN_A_MOVE[10].1]), "17837").says("are one more");
    }
}

#[test]
#[ignore = "slow"]
fn two_mistakes_are_both_suspected() {
    if !has("g++") {
        return;
    }
    let both = altered(
        TILES_C,
        &[("made == 5", "made == 4"), ("                held = 0;", "held = 2 * tile;")],
    );
    check("a.c", both, "2048")
        .exits(1)
        .says("suspect:  merges-twice")
        .says("suspect:  four-moves")
        .says("failures");
    let both = altered(STACK_CPP, &[("<= 1000", "<= 1001"), ("size() >= 4", "size() == 4")]);
    let mut suspects =
        check("a.cpp", both, "17837 --json").json()["suspects"].as_array().unwrap().clone();
    suspects.sort_by_key(ToString::to_string);
    assert_eq!(suspects, ["height-exactly-four", "plays-turn-1001"]);
}

#[test]
#[ignore = "slow"]
fn an_answer_that_is_too_high_is_refuted() {
    if has("gcc") {
        check("a.c", altered(TILES_C, &[("2 * tile", "4 * tile")]), "2048")
            .exits(1)
            .says("8 cannot be reached: the tiles add up to only 4")
            .says("Each first move");
        check("a.c", altered(TILES_C, &[("made == 5", "made == 6")]), "2048")
            .says("it takes 6 moves");
    }
}

#[test]
#[ignore = "slow"]
fn a_bug_that_makes_long_games_endless_is_no_misreading() {
    if has("python3") {
        let forgets = altered(STACK_PY, &[("piece[2] = d = ", "d = ")]);
        let ran = check("a.py", forgets, "17837").exits(1).says("mistake:  forgets-new-direction");
        assert!(!ran.stdout.contains("never changes"), "{ran:?}");
    }
}
