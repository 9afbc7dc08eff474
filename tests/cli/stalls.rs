//! Engines that hang, crash, remember or are outvoted: `tests/outside/faulty.rs`.

use crate::support::{Folder, Ran, finish};

fn faulty(folder: &Folder, bug: &str, arguments: &str) -> Ran {
    let mut command = folder.example("faulty", arguments);
    command.env("BUG", bug).env("TWINBOARD_CALL_SECS", "0.5").env("TWINBOARD_CALL_MB", "100");
    finish(&mut command, b"")
}

#[test]
fn a_call_that_never_returns_is_shrunk_and_saved() {
    let stalls = [
        ("spins", "time-limit"),
        ("eats", "memory-limit"),
        ("aborts", "runtime-error"),
        ("recurses", "runtime-error"),
    ];
    for (bug, verdict) in stalls {
        let folder = Folder::new();
        let result = faulty(&folder, bug, "verify --seed 1 --json").exits(1).json();
        let found = &result["counterexample"];
        assert_eq!([&result["verdict"], &found["engine"]], [verdict, "faulty"], "{result}");
        assert!(found["input"].as_str().unwrap().starts_with("3\n"), "{result}");
        let again = format!("verify sum {}", found["saved"]);
        faulty(&folder, bug, &again).exits(1).says(verdict);
        faulty(&folder, "", &again).exits(0);
    }
}

#[test]
fn in_the_library_a_stall_ends_the_process_with_the_engine_and_the_way_to_shrink_it() {
    let folder = Folder::new();
    for (bug, deed) in
        [("spins", "faulty hung"), ("eats", "faulty took over"), ("aborts", "faulty aborted")]
    {
        let report = faulty(&folder, bug, "library").exits(-1).says(deed);
        let (_, line) = report.stderr.split_once("echo '").unwrap();
        let (case, arguments) = line.split_once("' | cargo run -- ").unwrap();
        let mut command = folder.example("faulty", arguments.lines().next().unwrap());
        command.env("BUG", bug).env("TWINBOARD_CALL_SECS", "0.5").env("TWINBOARD_CALL_MB", "100");
        finish(&mut command, case.as_bytes()).exits(1).says("input:\n3\n");
    }
    faulty(&folder, "", "library").exits(0);
}

#[test]
fn a_crash_still_reaches_the_handler_that_was_there_before() {
    let report = faulty(&Folder::new(), "recurses", "library").exits(-1);
    report.says("faulty overflowed its stack").says("fatal runtime error: stack overflow");
}

#[test]
fn an_engine_is_not_blamed_for_another_threads_memory() {
    let folder = Folder::new();
    let mut command = folder.example("faulty", "library");
    command.env("BUG", "is-slow-beside-a-glutton").env("TWINBOARD_CALL_MB", "100");
    finish(&mut command, b"").exits(0);
}

#[test]
fn a_failure_that_needs_an_earlier_case_is_saved_with_it() {
    let folder = Folder::new();
    let result = faulty(&folder, "remembers", "verify --seed 1 --json").exits(1).json();
    let found = &result["counterexample"];
    assert_eq!(found["input"], "1\n1\n");
    assert_eq!(found["earlier"], serde_json::json!(["6\n1 1 1 1 1 1\n"]));
    for command in ["verify", "minimize"] {
        let again = format!("{command} sum {}", found["saved"]);
        faulty(&folder, "remembers", &again).exits(1).says("6\n1 1 1 1 1 1\n");
        faulty(&folder, "", &again).exits(0);
    }
}

#[test]
fn three_engines_outvote_the_first_and_two_only_differ() {
    let result = faulty(&Folder::new(), "adds-one", "verify --seed 1 --json").exits(1).json();
    let found = &result["counterexample"];
    let numbers = found["input"].as_str().unwrap().split_whitespace().skip(1);
    let sum: i64 = numbers.map(|number| number.parse::<i64>().unwrap()).sum();
    assert_eq!([&found["engine"], &found["expected"]], ["faulty", &sum.to_string()]);
    faulty(&Folder::new(), "adds-one-of-two", "verify --seed 1").exits(1).says("no majority");
}

#[test]
fn an_answer_that_no_majority_backs_is_not_stored() {
    let folder = Folder::new();
    for (bug, is_stored) in [("adds-one", true), ("adds-one-of-two", false)] {
        let result = faulty(&Folder::new(), bug, "verify --seed 1 --json").exits(1).json();
        folder.write("found.in", result["counterexample"]["input"].as_str().unwrap());
        faulty(&folder, bug, &format!("minimize sum found.in --save {bug}")).exits(1);
        assert_eq!(folder.path(&format!("{bug}.out")).exists(), is_stored, "{bug}");
        faulty(&folder, bug, &format!("verify sum {bug}.in")).exits(1);
        faulty(&folder, "", &format!("verify sum {bug}.in")).exits(0);
    }
}
