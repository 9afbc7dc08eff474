//! Every stage ends on time and within its memory.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::support::{Folder, has};
use crate::{STACK_CPP, STACK_PY, altered, check};

#[test]
fn a_source_far_beyond_any_solution_is_refused() {
    let literals = format!("open('a'); x = [{}]", "'abc', ".repeat(120_000));
    check("a.py", literals, "17837").exits(2).says("at most 512 KB");
    check("a.py", format!("\nx = {}1", "1 + ".repeat(20_000)), "17837 --fix")
        .exits(2)
        .says("line 2 is nested");
}

#[test]
#[ignore = "slow"]
fn a_source_just_within_the_limits_is_checked() {
    if has("python3") {
        let literals = format!("def unused(): open('a'); return [{}]", "'/a.txt', ".repeat(45_000));
        check("a.py", altered(STACK_PY, &[("# start", &literals)]), "17837 --cases 3").exits(0);
    }
    if has("g++") {
        let locals: String = (0..9000).map(|it| format!("int local{it} = n;\n")).collect();
        check("a.cpp", altered(STACK_CPP, &[("/*start*/", &locals), (">= 4", "> 4")]), "17837")
            .exits(1)
            .says("a copy with probes took too much time or memory to build");
    }
}

#[test]
#[ignore = "slow"]
fn the_check_of_a_patch_ends_with_the_search() {
    if has("python3") {
        // Only the mended program comes this far, and only when it is checked in full.
        let stalls = "answer = play()\nif answer == int('256'): __import__('time').sleep(int('500'))\nprint(answer)";
        let source = altered(STACK_PY, &[(">= 4", "> 4"), ("print(play())", stalls)]);
        let result = check("a.py", source, "17837 --fix --fix-time 20 --time-limit 1000 --json")
            .exits(1)
            .json();
        let text = result["fix"].as_str().unwrap();
        assert!(text.contains("the time ran out before all were run"), "{text}");
    }
}

#[test]
fn ctrl_c_gives_the_seed_and_the_count() {
    if has("python3") {
        let folder = Folder::new();
        let source = altered(STACK_PY, &[("# start", "sys.stdin = open('input.txt')")]);
        let mut command =
            folder.write("a.py", source).command("check 17837 a.py --time 600 --seed 77");
        let mut twinboard = command.stderr(Stdio::piped()).spawn().unwrap();
        let (mut notes, mut text) =
            (BufReader::new(twinboard.stderr.take().unwrap()), String::new());
        // The note on the file comes as the search begins.
        notes.read_line(&mut text).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", twinboard.id())]).status().unwrap();
        notes.read_to_string(&mut text).unwrap();
        assert_eq!(twinboard.wait().unwrap().code(), Some(130));
        assert!(text.contains("had passed, with --seed 77"), "{text}");
    }
}
