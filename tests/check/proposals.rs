//! `--fix-with`, with scripts in the place of a language model.

use crate::support::{Folder, Ran, has};

/// Counts the primes up to N. No small edit mends it, since a whole test is missing.
const WRONG: &str = "n = int(input())\ncount = 0\nfor x in range(2, n + 1):\n    if x == 2 or x % 2:\n        count += 1\nprint(count)\n";
const TEST: &str = "all(x % d for d in range(2, x))";

fn mended() -> String {
    WRONG.replace("x == 2 or x % 2", TEST)
}

/// Runs a command that gives these answers in turn, and keeps each request.
fn ask(folder: &Folder, answers: &[&str], flags: &str) -> Ran {
    folder.write("input.format", "N:1..200").write("correct.py", mended()).write("mine.py", WRONG);
    (1..).zip(answers).for_each(|(number, it)| _ = folder.write(&format!("answer-{number}"), it));
    folder.write("model.sh", "echo >> asked; n=$(wc -l < asked); cat > request-$n; cat answer-$n");
    let ran = folder
        .run(&format!("check . mine.py --json --fix-time 5 --save-dir saved {flags}"))
        .exits(1);
    assert_eq!(folder.read("mine.py"), WRONG);
    ran
}

const MODEL: &str = "--fix-with 'sh model.sh'";

#[test]
#[ignore = "slow"]
fn a_right_proposal_is_cut_down_to_the_line_that_is_needed() {
    if !has("python3") {
        return;
    }
    let (folder, chatty) = (
        Folder::new(),
        format!("# Counts primes.\n{}", mended().replace("print(count)", "print(int(count))")),
    );
    let report =
        ask(&folder, &[&format!("Here it is:\n```python\n{chatty}```\nRun `it`.")], MODEL).json();
    let added = Vec::from_iter(
        report["patch"]["diff"].as_str().unwrap().lines().skip(2).filter(|it| it.starts_with('+')),
    );
    assert_eq!(added, [format!("+    if {TEST}:")]);
    let request = folder.read("request-1");
    assert!([WRONG, &mended(), "```\n9\n```"].iter().all(|it| request.contains(it)), "{request}");
}

#[test]
fn a_wrong_proposal_is_answered_with_its_own_counterexample() {
    if has("python3") {
        let (folder, nearly) =
            (Folder::new(), WRONG.replace("x == 2 or x % 2", "x < 4 or x % 2 and x % 3"));
        assert!(ask(&folder, &[&nearly, &mended()], MODEL).json()["patch"].is_object());
        assert!(folder.read("request-2").contains("That answer still fails a case."));
        assert_eq!(folder.read("asked").len(), 2);
    }
}

#[test]
fn a_hard_coded_answer_is_only_a_partial_mend() {
    if has("python3") {
        let (folder, cheat) =
            (Folder::new(), WRONG.replace("print(count)", "print(4 if n == 9 else count)"));
        let report = ask(&folder, &[&*cheat; 4], MODEL).json();
        assert!(report["patch"].is_null() && report["partial"]["input"].is_string(), "{report}");
        assert_eq!(folder.read("asked").len(), 3);
    }
}

#[test]
#[ignore = "slow"]
fn a_harmful_proposal_harms_nothing_and_is_not_offered() {
    if has("python3") {
        let folder = Folder::new();
        let notes = folder.write("notes.txt", "mine").path("notes.txt");
        let harm =
            format!("import os\ntry:\n    os.remove({notes:?})\nexcept OSError:\n    pass\n");
        let hidden = mended()
            .replace("all(", &format!("(x > 0 or __import__('os').remove({notes:?})) and all("));
        let report =
            ask(&folder, &[&(harm.clone() + WRONG), &hidden, &(harm + &mended())], MODEL).json();
        assert!(folder.read("request-3").contains("which could write files"));
        assert!(!report["patch"]["diff"].as_str().unwrap().contains("remove"));
        assert_eq!(folder.read("notes.txt"), "mine");
    }
}

#[test]
#[ignore = "slow"]
fn an_answer_that_is_no_use_gets_a_clear_message() {
    if !has("python3") {
        return;
    }
    for (command, words) in [
        ("sleep 600", "gave no answer in 5 s"),
        ("true", "The last is empty"),
        ("yes", "too long"),
        ("echo I cannot help with that", "is not a program"),
        ("no-such-model", "exited with code 127"),
    ] {
        let report = ask(&Folder::new(), &[], &format!("--fix-with '{command}'")).json();
        assert!(report["fix"].as_str().unwrap().contains(words), "{report}");
    }
}
