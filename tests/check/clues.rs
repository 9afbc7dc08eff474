//! Suspects and clues, for bugs that have no name. `.ci/run` runs these.

use serde_json::{Value, json};

use crate::support::has;
use crate::{LEARNERS, STACK_CPP, STACK_PY, TILES_C, altered, altered_last, check};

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
fn a_slip_in_one_direction_gets_that_direction() {
    let slips = [
        ("b[p][j] = t * 2", "b[j][p] = t * 2"),
        ("r >= 0", "r > 0"),
        ("b[p][c] = t * 2", "b[p][c] = t"),
    ];
    for ((_, name, source), (old, new)) in
        LEARNERS.into_iter().zip(slips).filter(|(program, _)| has(program.0))
    {
        let result = check(name, altered_last(source, old, new), "2048 --json").exits(1).json();
        assert_eq!(facts(&result)[0], "direction=down", "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn a_stack_game_bug_gets_its_situation() {
    let slips = [
        (("carried.end());", "carried.end() - (dir[p] == 3));"), &["direction=down"][..]),
        (
            ("carried.end());", "carried.end() - (carried.size() == 3));"),
            &["moving=three-pieces", "enters=red"],
        ),
        (("size() >= 4", "size() >= 4 + (n > 10)"), &["n>=11"]),
    ];
    for (edit, expected) in slips.into_iter().filter(|_| has("g++")) {
        let result = check("a.cpp", altered(STACK_CPP, &[edit]), "17837 --json").exits(1).json();
        assert!(expected.iter().all(|fact| facts(&result).contains(fact)), "{result}");
        assert_eq!(result["suspects"], json!([]));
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
        .says("wrong answers");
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
            .says("The four first moves");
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
