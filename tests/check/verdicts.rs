//! Programs that crash, hang, flood or leave things behind.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, Ran, has, run};
use crate::{STACK_JAVA, STACK_PY, TILES_C, altered, check};

/// A right solution, as a shell command.
const SOLVE: &str = concat!("\"", env!("CARGO_BIN_EXE_twinboard"), "\" solve 2048");

#[track_caller]
fn has_verdict(ran: Ran, verdict: &str) -> Ran {
    assert!(ran.stdout.starts_with(verdict), "{ran:?}");
    ran.exits(1)
}

#[test]
fn a_crash_shows_its_signal_and_the_line_that_the_sanitizers_blame() {
    if has("gcc") {
        let source = altered(TILES_C, &[("/*start*/", "int *volatile nowhere = 0; *nowhere = 1;")]);
        let line = 1 + TILES_C.lines().position(|line| line.contains("/*start*/")).unwrap();
        has_verdict(check("my.c", source, "2048"), "runtime-error")
            .says("SIGSEGV")
            .says(&format!("my.c:{line}: int *volatile nowhere"));
    }
}

#[test]
#[ignore = "slow"]
fn an_exception_is_shown_with_the_users_file() {
    if has("python3") {
        has_verdict(
            check("my.py", altered(STACK_PY, &[("# start", "[][0]")]), "17837"),
            "runtime-error",
        )
        .says("IndexError")
        .says("\"my.py\", line 4");
    }
    if has("javac") {
        let source = altered(STACK_JAVA, &[("r >= n ||", "r > n ||")]);
        has_verdict(check("my.java", source, "17837"), "runtime-error")
            .says("ArrayIndexOutOfBoundsException")
            .says("(my.java:13)");
    }
}

#[test]
#[ignore = "slow"]
fn limits_end_a_runaway_program() {
    has_verdict(run("check 2048 --cmd 'while :; do :; done' --time-limit 0.05"), "time-limit")
        .says("0.05 s");
    has_verdict(run("check 2048 --cmd 'sleep 600' --time-limit 0.05"), "time-limit");
    has_verdict(run("check 2048 --cmd yes --time-limit 30"), "output-limit");
    if has("python3") {
        has_verdict(check("a.py", "while True: pass", "2048 --time-limit 0.1"), "time-limit")
            .says("--pypy");
    }
    if has("gcc") {
        let hog = "#include <stdlib.h>\nint main() { for (int n = 0; n < 50000; n++) *(volatile char *)malloc(4000) = 1; }";
        has_verdict(check("a.c", hog, "2048 --memory-limit 40 --time-limit 30"), "memory-limit")
            .says("40 MB");
        check("a.c", TILES_C, "2048 --memory-limit 2 --cases 5").exits(0);
    }
}

#[test]
fn stray_and_missing_output_are_called_that() {
    let ran = run(&format!(r#"check 2048 --cmd 'printf "\033[2Jdebug\n"; {SOLVE}'"#));
    let ran =
        has_verdict(ran, "wrong-answer").says("remove the debug output").says("\\u{1b}[2Jdebug");
    assert!(!ran.stdout.contains("mistake:"));
    has_verdict(run("check 2048 --cmd true"), "wrong-answer").says("ended without printing");
    run(&format!("check 2048 --cases 5 --cmd 'echo debug >&2; echo; {SOLVE}; echo \" \"'"))
        .exits(0);
    run("check 2048 --cmd no-such-program").exits(2).says("cannot run --cmd");
}

#[test]
fn a_result_that_changes_is_flaky() {
    let wrong_once =
        format!("check 2048 --jobs 1 --cmd 'if mkdir seen; then echo 0; else {SOLVE}; fi'");
    has_verdict(run(&wrong_once), "flaky").says("gave 0 (wrong-answer), and then 2 (passed)");
}

#[test]
fn a_slow_run_that_does_not_repeat_is_no_verdict() {
    let slow_once = format!(
        "check 2048 --jobs 1 --cases 4 --time-limit 0.3 --cmd 'mkdir seen && sleep 600; {SOLVE}'"
    );
    run(&slow_once).exits(0).says("4 cases").says("going on");
}

fn is_running(pid: &str) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -0 {pid}")])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_a_program_leaves_are_killed() {
    let folder = Folder::new();
    folder.run(&format!("check 2048 --cases 4 --cmd 'sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; {SOLVE}'")).exits(0);
    assert_eq!(folder.read("pids").lines().map(is_running).collect::<Vec<_>>(), [false; 8]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process_and_no_folder() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command(
        "check 2048 --jobs 1 --time-limit 600 --cmd 'sleep 600 & echo $! > new; mv new pid; wait'",
    );
    let mut twinboard = command.env("TMPDIR", folder.path("tmp")).spawn().unwrap();
    while !folder.path("pid").exists() && twinboard.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(folder.count_files("tmp"), 1);
    Command::new("sh").args(["-c", &format!("kill -INT {}", twinboard.id())]).status().unwrap();
    assert_eq!(twinboard.wait().unwrap().code(), Some(130));
    assert!(!is_running(folder.read("pid").trim()));
    assert_eq!(folder.count_files("tmp"), 0);
}
