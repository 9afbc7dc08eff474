//! Problems that have no engines: one for each way of giving one.

use crate::support::{Folder, Ran, finish, has};

/// The largest sum of some neighbours in a list.
const RIGHT: &str = "input()\nbest = run = -10**9\nfor x in map(int, input().split()):\n    run = max(run, 0) + x\n    best = max(best, run)\nprint(best)\n";
const FORMAT: &str = "N:1..1000\na[N]:-100..100\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(2, 12)\nprint(n)\nprint(*(random.randint(-100, 30) for _ in range(n)))\n";
const VALIDATOR: &str = "n, a = int(input()), list(map(int, input().split()))\nassert 1 <= n == len(a) and all(abs(x) <= 100 for x in a)\n";

/// With `wrong.py`, which never prints less than 0.
fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("right.py", RIGHT).write("wrong.py", RIGHT.replace("-10**9", "0"));
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

fn input_of(ran: Ran) -> String {
    ran.exits(1).json()["counterexample"]["input"].as_str().unwrap().to_owned()
}

#[test]
fn a_format_and_a_reference_give_the_smallest_case() {
    if !has("python3") {
        return;
    }
    let folder = folder(&[("p/input.format", FORMAT), ("p/correct.py", RIGHT)]);
    folder.run("check p right.py --cases 40").exits(0).says("with p/correct.py, word by word");
    let report = folder.run("check p wrong.py --html page.html").exits(1);
    let report = report
        .says("input:\n1\n-1\nexpected: -1\nactual:   0\n")
        .says("This input keeps to p/input.format.");
    assert_eq!(folder.read("twinboard-cases/p/case-001.out"), "-1\n");
    assert!(folder.read("page.html").contains("id=\"input\""));
    folder.paste(&report, "fix:").exits(1).says("edits tried");
    folder
        .write("least.py", RIGHT.replace("best = max", "best = min"))
        .run("check p least.py --fix")
        .exits(1)
        .says("Change line");
    assert_eq!(folder.feed("solve p", "2\n-5 -3").exits(0).stdout, "-3\n");
    folder.run("gen p --seed 1 --size 9 --out pack").exits(0);
    folder
        .write("big.in", "4\n-9 -8 -70 -6")
        .run("minimize p big.in --program wrong.py")
        .exits(1)
        .says("input:\n1\n-1\n");
}

#[test]
#[ignore = "slow"]
fn without_a_validator_a_case_stays_like_the_generated_ones() {
    if !has("python3") {
        return;
    }
    let folder = folder(&[("gen.py", GENERATOR), ("check_input.py", VALIDATOR)]);
    let check = "check . wrong.py --reference right.py --generator gen.py --json --save-dir saved";
    let alike = folder.run(check).exits(1).json();
    assert_eq!(
        (&alike["vouched_by"], &alike["counterexample"]["input"]),
        (&"likeness".into(), &"2\n-1 -1\n".into())
    );
    let saved = alike["counterexample"]["saved"].as_str().unwrap();
    assert_eq!(
        folder.read(&saved.replace(".in", ".original.in")),
        alike["counterexample"]["original"]
    );
    assert_eq!(input_of(folder.run(&format!("{check} --validator check_input.py"))), "1\n-1\n");
}

#[test]
fn a_shipped_format_needs_only_a_reference() {
    if !has("python3") {
        return;
    }
    let right = "input()\na = list(map(int, input().split()))\nb, c = map(int, input().split())\nprint(sum(1 + (max(x - b, 0) + c - 1) // c for x in a))\n";
    let folder =
        folder(&[("blog.py", right), ("mine.py", &right.replace("max(x - b, 0)", "x - b"))]);
    assert_eq!(
        input_of(folder.run("check 13458 mine.py --reference blog.py --json")),
        "1\n1\n2 1\n"
    );
    let unknown =
        folder.run("check 17144 mine.py").exits(2).says("check 17144 SOURCE --reference FILE");
    assert!(!unknown.stderr.contains("similar") && !unknown.stderr.contains("--generator"));
    folder.run("check 1000 mine.py --reference blog.py").exits(2).says("init FOLDER");
    folder.run("explain 17143").exits(2).says("check 17143 SOURCE --reference FILE");
    assert!(!folder.run("check --help").exits(0).stdout.contains("20055"));
}

#[test]
fn a_bad_reference_blames_nobody() {
    if !has("python3") {
        return;
    }
    let crashing = RIGHT.replace("print(best)", "print(best // (best > 0))");
    let folder = folder(&[
        ("input.format", FORMAT),
        ("crashing.py", &crashing),
        ("rare.py", &RIGHT.replace("print(best)", "print(best // (best != 1 or run != 1))")),
    ]);
    let check = |flags: &str| folder.run(&format!("check . right.py --cases 200 {flags}"));
    check("--reference crashing.py")
        .exits(2)
        .says("since the reference failed")
        .says("ZeroDivisionError");
    check("--reference wrong.py --reference right.py").exits(2).says("the references differ");
    assert_eq!(
        check("--reference rare.py --json").exits(0).json()["dropped"][0]["cause"],
        "the reference failed"
    );
    folder.write("test/1.in", "1\n-4\n").write("test/1.out", "-4\n");
    check("--reference wrong.py").exits(2).says("the reference wrong.py fails ./test/1.in");
}

#[test]
fn a_slow_reference_is_not_the_programs_time() {
    if has("python3") {
        let folder = folder(&[
            ("input.format", FORMAT),
            ("slow.py", &format!("import time\ntime.sleep(1.2)\n{RIGHT}")),
        ]);
        folder.run("check . right.py --reference slow.py --time-limit 1 --cases 2").exits(0);
    }
}

#[test]
fn weak_cases_are_said_to_be_weak() {
    if has("python3") {
        let folder = folder(&[("input.format", "N:1..9\na[N]:0..0"), ("correct.py", RIGHT)]);
        folder
            .run("check . wrong.py --cases 40")
            .exits(0)
            .says("weak:     40 of 40 cases had the same answer");
    }
}

#[test]
#[ignore = "slow"]
fn a_grid_is_marked_and_decimals_and_checkers_have_their_say() {
    if !has("python3") {
        return;
    }
    let table = "n = int(input())\nfor r in range(n):\n    print(*(r * c for c in range(n)))\n";
    let folder = folder(&[
        ("input.format", "N:1..9"),
        ("table.py", table),
        ("off.py", &table.replace("r * c", "r * c + (r * c == 4)")),
        ("third.py", "print(int(input()) / 3)"),
        ("rounded.py", "print('%.7f' % (int(input()) / 3))"),
        ("split.py", "print(0, input())"),
        ("other.py", "print(input(), 0)"),
        (
            "adds_up.py",
            "import sys\nn, out = (open(f).read().split() for f in sys.argv[1:3])\nif sum(map(int, out)) != int(n[0]): sys.exit('another sum')\n",
        ),
    ]);
    let check = |flags: &str| folder.run(&format!("check . --no-save --cases 20 {flags}"));
    check("off.py --reference table.py")
        .exits(1)
        .says("Line 3, word 3 is `5`, and should be `4`.")
        .says("3 | 0 2 [4]")
        .says("3 | 0 2 [5]");
    check("rounded.py --reference third.py").exits(0).says("decimals within 1e-6");
    check("rounded.py --reference third.py --tolerance 1e-9").exits(1);
    check("other.py --reference split.py --checker adds_up.py").exits(0);
    check("table.py --reference split.py --checker adds_up.py")
        .exits(1)
        .says("adds_up.py refuses it: another sum");
    folder.write("metadata.yaml", "isSpecialJudge: true\n");
    check("other.py --reference split.py").exits(2).says("several right ones");
}

#[test]
#[ignore = "slow"]
fn a_folder_is_built_once_and_says_what_it_lacks() {
    if !has("python3") || !has("g++") {
        return;
    }
    let generator = "#include \"testlib.h\"\nint main(int, char **words) { printf(\"1\\n%d\\n\", atoi(words[1]) % 100); }\n";
    let folder = folder(&[
        ("all/p/correct_1.py", RIGHT),
        ("all/p/generator_1.cpp", generator),
        ("all/p/validator.py", VALIDATOR),
        ("all/p/singlegen_1.py", "print(3)\nprint(-7, -8, -9)"),
        ("all/p/metadata.yaml", "title: \"A\"\ntimeLimitMs: 3000\nmemoryLimitMb: 256\n"),
        ("counting-g++", "#!/bin/sh\necho >> \"$0.log\"\nexec g++ \"$@\"\n"),
    ]);
    folder.run("check all/p right.py").exits(2).says("needs testlib.h");
    folder.write("all/testlib.h", "#include <stdio.h>\n#include <stdlib.h>\n");
    let compiler = folder.path("counting-g++");
    std::fs::set_permissions(&compiler, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    let check = |source: &str| {
        let mut command = folder.command(&format!("check all/p {source} --cases 9 --json"));
        finish(command.env("CXX", &compiler).env("XDG_CACHE_HOME", folder.path("cache")), b"")
    };
    assert_eq!(check("right.py").exits(0).json()["vouched_by"], "validator");
    let builds = folder.read("counting-g++.log");
    assert_eq!(input_of(check("wrong.py")), "1\n-1\n");
    assert_eq!(folder.read("counting-g++.log"), builds);
    folder
        .write("all/p/interactor.cpp", "")
        .run("check all/p right.py")
        .exits(2)
        .says("interactive");
}

#[test]
#[cfg(target_os = "linux")]
fn a_reference_cannot_harm_the_users_files() {
    if has("python3") {
        let folder = folder(&[("input.format", FORMAT), ("notes.txt", "mine")]);
        folder.write(
            "blog.py",
            format!("open({:?} [:], 'w')\n{RIGHT}", folder.path("notes.txt"))
                .replace("open(", "import os; os.truncate(")
                .replace(" [:], 'w'", ", 0"),
        );
        folder
            .run("check . right.py --reference blog.py --cases 5")
            .exits(2)
            .says("the reference failed");
        assert_eq!(folder.read("notes.txt"), "mine");
    }
}

#[test]
fn init_drafts_a_format_and_case_runs_one_input() {
    if !has("python3") {
        return;
    }
    let folder = folder(&[
        ("1.in", "\u{feff}3\r\n5 -2 7 \r\n\r\n"),
        ("1.out", "10\r\n"),
        ("2.in", "2\n-1 4"),
        ("loud.py", &format!("import sys\nprint('hello', file=sys.stderr)\n{RIGHT}")),
    ]);
    folder.run("check . wrong.py --reference right.py").exits(2).says("`twinboard init .`");
    folder
        .run("check . loud.py --reference right.py --case 2.in")
        .exits(0)
        .says("standard error:\nhello");
    folder.run("init").exits(0).says("a[N]:-2..7").says("# guess");
    folder.run("init").exits(2).says("already exists");
    folder.run("check . wrong.py --reference right.py").exits(1).says("still has guesses");
    folder
        .write("input.format", "N:1..9\na[M]:1..9")
        .run("gen .")
        .exits(2)
        .says("input.format: line 2, column 3: no field is named `M`");
}
