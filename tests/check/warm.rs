//! Warm runs give what fresh processes give. Each program logs its process, or its parent, so
//! that the tests can tell how it was run.

use std::collections::HashMap;

use crate::support::{Folder, finish, has};
use crate::{STACK_JAVA, STACK_PY, altered, check};

const CASES: usize = 30;

/// Requires a pass without notes, and returns the most cases that one logged process served.
fn most_served(name: &str, source: &str, flags: &str) -> usize {
    let folder = Folder::new();
    let mut command = folder
        .write(name, source)
        .command(&format!("check 17837 {name} --jobs 1 --cases {CASES} {flags}"));
    assert_eq!(finish(command.env("LOG", folder.path("log")), b"").exits(0).notes(), [""; 0]);
    let mut served = HashMap::new();
    for process in folder.read("log").lines() {
        *served.entry(process.to_owned()).or_insert(0) += 1;
    }
    served.into_values().max().unwrap()
}

#[test]
fn java_copes_with_statics_threads_exit_hooks_and_closed_streams() {
    if has("javac") {
        let log = "try (FileWriter log = new FileWriter(System.getenv(KEY), true)) { log.write(ProcessHandle.current().pid() + \"\\n\"); }";
        let ending = "in.close(); PrintWriter out = new PrintWriter(System.out);
            Runtime.getRuntime().addShutdownHook(new Thread(out::close));
            new Thread(null, () -> {
                out.println(play());
                try { System.exit(0); } catch (Throwable caught) { System.out.println(\"still here\"); }
            }, \"deep\", 1 << 24).start();";
        let edits = [
            ("/*start*/", log),
            ("System.out.println(play());", ending),
            ("static int n;", "static int n; static String KEY = \"LOG\";"),
        ];
        assert_eq!(most_served("Main.java", &altered(STACK_JAVA, &edits), ""), CASES);
    }
}

#[test]
fn python_copes_with_threads_exit_and_its_own_streams() {
    if has("python3") {
        let log = "import os, threading\nos.system('echo %d >> $LOG' % (os.getppid() if sys._getframe().f_back else os.getpid()))\nsys.stdin = open(0)";
        let ending = "out = open(1, 'w')\nthreading.Thread(target=lambda: out.write(str(play()))).start()\nexit()";
        let source = altered(STACK_PY, &[("# start", log), ("print(play())", ending)]);
        assert_eq!(most_served("a.py", &source, ""), CASES);
        assert_eq!(most_served("a.py", &source, "--cold"), 1);
    }
}

#[test]
fn a_program_that_fails_only_warm_passes() {
    if has("python3") {
        let source = altered(STACK_PY, &[("# start", "assert sys._getframe().f_back is None")]);
        check("a.py", source, "17837 --cases 5").exits(0).says("5 cases").says("fresh process");
    }
}

#[test]
fn a_program_that_fails_only_cold_is_caught_by_the_sample() {
    if has("python3") {
        let source = altered(STACK_PY, &[("# start", "assert sys._getframe().f_back")]);
        check("a.py", source, "17837 --cases 5").exits(1).says("AssertionError");
    }
}

#[test]
#[ignore = "slow"]
fn an_endless_loop_in_a_warm_run_is_a_time_limit() {
    if has("python3") {
        check("a.py", "while True: pass", "2048 --time-limit 0.1 --jobs 1")
            .exits(1)
            .says("time-limit");
    }
}
