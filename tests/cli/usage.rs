//! Help, typos and closed pipes.

use std::process::Stdio;

use crate::support::{Folder, run};

#[test]
fn every_command_has_an_example() {
    for command in
        ["check", "explain", "solve", "gen", "minimize", "verify", "faults", "prove", "completions"]
    {
        let help = run(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.split_once("Example").unwrap().1.contains(&format!("twinboard {command}")),
            "{help}"
        );
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let typos = [
        ("solve stak-game", "stack-game"),
        ("solve 2048 --engine aray", "array"),
        ("verify --fault merge-twice", "merges-twice"),
    ];
    for (typed, meant) in typos {
        run(typed).exits(2).says(&format!("a similar value exists: '{meant}'"));
    }
}

#[test]
fn a_request_that_cannot_be_met_exits_with_2() {
    let requests = [
        ("solve 2048 --engine index", "it has array, stack, packed"),
        ("verify 2048 --fault riders-turn-too", "a fault of stack-game"),
        ("verify --time 0", "above 0"),
        ("verify --time nan", "above 0"),
        ("verify --jobs 0", "not in 1"),
        ("verify --cases 5 --time 5", "cannot be used with"),
        ("solve 2048 missing.in", "missing.in"),
        ("gen 2048 --pieces 4", "has no pieces"),
        ("gen stack-game --size 13", "expected 4 to 12"),
        ("gen 2048 --answer 48", "a power of two"),
        ("gen stack-game --answer 1001", "from 1 to 1000, or -1"),
        ("minimize 2048 - --artifact stack_game", "not a fuzz target of 2048"),
        ("check 2048", "required"),
    ];
    for (request, reason) in requests {
        assert_eq!(run(request).exits(2).says(reason).stdout, "");
    }
}

#[test]
fn completions_know_the_puzzles_and_faults() {
    run("completions bash").exits(0).says("stack-game-bottom").says("merges-twice");
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    for (arguments, code) in [
        ("gen 2048 --count 100000000", 0),
        ("faults", 0),
        ("completions zsh", 0),
        ("verify --fault merges-past-blocker --seed 1", 1),
        ("solve 2048", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::new();
        let status = folder
            .command(arguments)
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}
