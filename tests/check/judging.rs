//! No false pass, no false blame, and an end to every run.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, finish, has};
use crate::{STACK_CPP, STACK_JAVA, STACK_PY, TILES_C, altered, check};

#[test]
fn a_budget_that_leaves_suite_cases_out_says_so_everywhere() {
    if has("python3") {
        let ran = check("a.py", STACK_PY, "17837 --cases 3").exits(0);
        assert!(
            ran.stdout.lines().next().unwrap().contains("only 3 of the suite's")
                && ran.stderr.contains("only 3 of")
        );
        let result = check("a.py", STACK_PY, "17837 --cases 3 --json").json();
        assert!(result["suite"]["run"] == 3 && result["suite"]["total"].as_u64() > Some(100));
        assert!(result["situations"]["covered"].as_u64() < result["situations"]["total"].as_u64());
        assert!(result["seconds"].as_f64() > Some(0.0));
    }
}

#[test]
#[ignore = "slow"]
fn a_slow_program_meets_the_whole_suite_and_the_largest_case_early() {
    if has("python3") {
        let sleepy = altered(STACK_PY, &[("# start", "import time; time.sleep(0.22)")]);
        let result = check("a.py", &sleepy, "17837 --json").exits(0).says("to go").json();
        assert_eq!(result["suite"]["run"], result["suite"]["total"]);
        let wrong = altered(&sleepy, &[("print(play())", "print(play() + (n * k == 120))")]);
        assert!(
            check("a.py", wrong, "17837 --time 10 --json").exits(1).json()["cases"].as_u64()
                <= Some(10)
        );
    }
}

#[test]
#[ignore = "slow"]
fn slow_is_not_wrong_and_wrong_comes_first() {
    if !has("python3") {
        return;
    }
    let slow =
        altered(STACK_PY, &[("wall = ", "import time; time.sleep(1.3 * (n * k == 120))\nwall = ")]);
    let ran = check("a.py", &slow, "17837 --time-limit 1")
        .exits(1)
        .says("The answer is right, but took 1.");
    assert!(
        ran.says("harder than the judge's")
            .says("--time-limit 3")
            .stdout
            .starts_with("time-limit: stack-game, N=12, 10")
    );
    let also_wrong = altered(&slow, &[("print(play())", "print(play() + (n == 8))")]);
    assert!(
        check("a.py", also_wrong, "17837 --time-limit 1")
            .exits(1)
            .says("also too slow")
            .stdout
            .starts_with("wrong-answer")
    );
}

#[test]
#[ignore = "slow"]
fn a_time_at_the_limit_is_called_that() {
    if has("gcc") {
        let waits = "srand(getpid()); usleep(480000 + rand() % 40000);";
        let source = altered(
            TILES_C,
            &[
                ("<stdio.h>", "<stdio.h>\n#include <stdlib.h>\n#include <unistd.h>"),
                ("/*start*/", waits),
            ],
        );
        let ran =
            check("a.c", source, "2048 --cases 6 --jobs 1 --time-limit 0.5").says("at the limit");
        assert!(!ran.stdout.contains("flaky") && !ran.stderr.contains("while others"), "{ran:?}");
    }
}

#[test]
#[ignore = "slow"]
fn right_answers_out_of_bounds_pass_with_the_line() {
    if has("g++") {
        let source = altered(
            STACK_CPP,
            &[(
                "dir[p]--;",
                "dir[p]--; static struct { volatile char seen[9], spare[9]; } log; log.seen[p] = 1;",
            )],
        );
        check("a.cpp", source, "17837 --cases 12")
            .exits(0)
            .says("warning: the answers are right")
            .says("a.cpp:44: dir[p]--;");
    }
}

#[test]
#[ignore = "slow"]
fn the_stack_is_deep_and_endless_recursion_is_called_that() {
    if has("gcc") {
        let large = "volatile char large[80 << 20]; large[0] = large[sizeof large - 1] = 1;";
        check("a.c", altered(TILES_C, &[("/*start*/", large)]), "2048 --cases 4").exits(0);
        check("a.c", altered(TILES_C, &[("made == 5", "made == -5")]), "2048")
            .exits(1)
            .says("It recursed");
    }
    if has("javac") {
        let source = altered(STACK_JAVA, &[("/*start*/", "main(args);")]);
        check("Main.java", source, "17837")
            .exits(1)
            .says("runtime-error")
            .says("It recursed")
            .says("Main.java:39");
    }
}

#[test]
fn input_is_a_regular_file_and_names_are_supplied_not_rewritten() {
    if !has("python3") {
        return;
    }
    let whole = "import io, os; sys.stdin = io.StringIO(os.read(0, os.fstat(0).st_size).decode())";
    let own_path = "class Path(str): pass\nassert Path('RLUD') == 'RL' + 'UD'";
    let source = altered(STACK_PY, &[("# start", &format!("{whole}\n{own_path}"))]);
    assert_eq!(check("a.py", source, "17837 --cases 3").exits(0).notes(), [""; 0]);
    for opens in
        ["(pathlib.Path(__file__).parent / 'input.txt').open()", "open(__file__[:-2] + 'txt')"]
    {
        let source =
            altered(STACK_PY, &[("# start", &format!("import pathlib; sys.stdin = {opens}"))]);
        check("a.py", source, "17837 --cases 3").exits(0).says("reads the local file");
    }
}

#[test]
fn our_environment_changes_no_verdict() {
    if has("python3") {
        let folder = Folder::new();
        folder.write(
            "a.py",
            altered(STACK_PY, &[("print(play())", "print(play()); import os; os._exit(0)")]),
        );
        finish(folder.command("check 17837 a.py").env("PYTHONUNBUFFERED", "1"), b"")
            .exits(1)
            .says("ended without printing");
    }
}

#[test]
fn a_program_for_many_cases_is_told_that_there_is_one() {
    if has("python3") {
        let source =
            altered(STACK_PY, &[("# start", "input()"), ("print(play())", "print('#1', play())")]);
        check("a.py", source, "17837").exits(1).says("The input has no count");
        let source = altered(STACK_PY, &[("print(play())", "print('#1', play())")]);
        check("a.py", source, "17837").exits(1).says("no prefix");
    }
}

#[test]
fn a_dangling_link_costs_no_saved_case() {
    let folder = Folder::new();
    folder.write("twinboard-cases/2048/mine.in", "1 512");
    std::os::unix::fs::symlink("nowhere", folder.path("twinboard-cases/2048/.#mine.in")).unwrap();
    let ran = folder.run("check 2048 --cmd 'tail -n 1 | grep -vx 512' --cases 1 --no-save");
    ran.exits(1).says("skipped twinboard-cases/2048/.#mine.in");
}

fn until(is_done: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    while !is_done() && started.elapsed() < Duration::from_secs(30) {
        std::thread::sleep(Duration::from_millis(10));
    }
    is_done()
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_sigkill_and_nohup_outlives_sighup() {
    for signal in ["KILL", "QUIT"] {
        let folder = Folder::new();
        std::fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = Command::new("nohup");
        command.args([
            env!("CARGO_BIN_EXE_twinboard"),
            "check",
            "2048",
            "--jobs",
            "1",
            "--time-limit",
            "600",
            "--cmd",
        ]);
        command
            .arg("setsid sleep 600 & echo $! > new; mv new pid; wait")
            .current_dir(folder.path(""));
        let mut twinboard =
            command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).spawn().unwrap();
        assert!(until(|| folder.path("pid").exists()));
        let send = |signal: &str| {
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", twinboard.id())])
                .status()
                .unwrap()
        };
        let state = || {
            std::fs::read(format!("/proc/{}/cmdline", folder.read("pid").trim()))
                .unwrap_or_default()
        };
        send("HUP");
        std::thread::sleep(Duration::from_millis(100));
        assert!(!state().is_empty());
        send(signal);
        // A shell may have started the tests with SIGQUIT ignored.
        send("KILL");
        assert_eq!(twinboard.wait().unwrap().code(), None);
        assert!(until(|| state().is_empty() && folder.count_files("tmp") == 0));
    }
}

#[test]
#[ignore = "slow"]
fn an_index_that_the_library_refuses_is_called_that() {
    if has("g++") {
        let source = include_str!("../programs/wrong/vector_minus_one.cpp");
        check("a.cpp", source, "2048 --cases 12").says("index out of range").says("a.cpp:29");
    }
}

#[test]
fn a_program_that_answers_and_does_not_end_is_not_said_to_have_no_answer() {
    let ran = Folder::new().run("check 2048 --cmd 'echo 2; sleep 600' --time-limit 0.05 --cases 1");
    ran.exits(1).says("had printed that and was still running");
}
