//! Right programs that the judge's own flags would not build or run. Each takes several builds,
//! so `.ci/run` runs these.

use crate::support::{Folder, has};
use crate::{STACK_CPP, STACK_JAVA, STACK_PY, TILES_C, TILES_RS, altered, check, check_with};

const FEW: &str = "17837 --cases 6";

#[test]
#[ignore = "slow"]
fn other_standards_are_tried_in_turn_or_given() {
    if !has("g++") {
        return;
    }
    let ranges =
        altered(STACK_CPP, &[("find(from.begin(), from.end(), p)", "ranges::find(from, p)")]);
    check("a.cpp", &ranges, FEW).exits(0).says("does as C++20");
    check("a.cpp", &ranges, "17837 --std c++17").exits(2).says("ranges");
    check("a.cpp", &ranges, "17837 --cases 6 --std 20").exits(0).says("-std=gnu++20");
    check_with("CXX", "g++ -std=gnu++20", "a.cpp", &ranges, FEW).exits(0).says("-std=gnu++20");
    check("a.cpp", altered(STACK_CPP, &[("colour", "data")]), FEW).exits(0).says("does as C++14");
    check_with("RUSTC", "rustc --edition 2024", "a.rs", TILES_RS, "2048 --cases 4").exits(0);
}

#[test]
#[ignore = "slow"]
fn visual_studio_habits_pass_with_a_note() {
    if !has("g++") {
        return;
    }
    let habits = [
        ("scanf(", "scanf_s("),
        ("int main()", "void main()"),
        ("#include <algorithm>", "#include \"stdafx.h\"\n#include <algorithm>"),
    ];
    for habit in habits {
        check("a.cpp", altered(STACK_CPP, &[habit]), FEW).exits(0).says("the judge would refuse");
    }
    check("a.c", STACK_CPP, FEW).exits(0).says("is C++ though it is named .c");
    let in_c = altered(
        TILES_C,
        &[habits[0], ("int main(void)", "void main(void)"), ("    return 0;\n", "")],
    );
    check("a.c", in_c, "2048 --cases 6").exits(0).says("scanf_s").says("void main");
}

#[test]
#[ignore = "slow"]
fn other_toolchains_build_what_the_judge_did() {
    if has("clang++") {
        let everything =
            altered(STACK_CPP, &[("#include <algorithm>", "#include <bits/stdc++.h>")]);
        check_with("CXX", "clang++ -stdlib=libc++", "a.cpp", &everything, FEW).exits(0);
        let bare_return = altered(TILES_C, &[("void search", "int search")]);
        for compiler in ["clang", "gcc -Werror=implicit-function-declaration"] {
            let source = altered(&bare_return, &[("#include <stdio.h>", "")]);
            check_with("CC", compiler, "a.c", &source, "2048 --cases 6").exits(0);
        }
    }
    if has("gcc") {
        // GCC 14 makes this an error by default.
        let strict = "gcc -Werror=implicit-function-declaration";
        let bare = altered(TILES_C, &[("#include <stdio.h>", "")]);
        check_with("CC", strict, "a.c", &bare, "2048 --cases 6")
            .exits(0)
            .says("a.c:")
            .says("implicit declaration");
    }
    match std::env::var("TWINBOARD_JDK_8") {
        Ok(home) => assert_eq!(
            check_with("JAVA_HOME", &home, "Main.java", STACK_JAVA, FEW).exits(0).notes(),
            [""; 0]
        ),
        Err(_) => assert!(!has("the JDK that TWINBOARD_JDK_8 names")),
    }
}

#[test]
#[ignore = "slow"]
fn javascript_kotlin_and_go_run_like_the_others() {
    let programs = [
        ("node", "a.js", include_str!("../programs/game2048.js")),
        ("kotlinc-jvm", "a.kt", include_str!("../programs/game2048.kt")),
        ("go", "a.go", include_str!("../programs/game2048.go")),
    ];
    for (_, name, source) in programs.into_iter().filter(|program| has(program.0)) {
        check(name, source, "2048 --cases 12").exits(0);
        check(name, altered(source, &[(", 5)", ", 4)")]), "2048")
            .exits(1)
            .says("mistake:  four-moves");
    }
    if has("node") {
        let module = altered(programs[0].2, &[("require(\"fs\")", "(await import(\"fs\"))")]);
        check("a.mjs", module, "2048 --cases 6").exits(0);
        let local = altered(programs[0].2, &[("readFileSync(0", "readFileSync(\"./input.txt\"")]);
        check("a.js", &local, "2048 --cases 6").exits(0).says("reads the local file ./input.txt");
        let folder = Folder::new();
        folder.write("a.js", local).write("input.txt", "3\n2 2 2\n4 4 4\n8 8 8\n");
        folder.run("check 2048 --cmd 'node a.js'").exits(1).says("never changes with the input");
    }
}

#[test]
#[ignore = "slow"]
fn files_beside_the_source_are_found_and_hide_nothing() {
    let folder = Folder::new();
    if has("python3") {
        let source = altered(
            STACK_PY,
            &[("# start", "import copy, steps\ncopy.deepcopy"), ("range(1, 1001)", "steps.TURNS")],
        );
        folder
            .write("src/a.py", source)
            .write("src/steps.py", "TURNS = range(1, 1001)")
            .write("src/copy.py", "");
        folder
            .run("check 17837 src/a.py --cases 6")
            .exits(0)
            .says("the module steps, which lies beside it");
        assert_eq!(folder.count_files("src"), 3);
    }
    if has("g++") {
        let source = altered(
            STACK_CPP,
            &[("using namespace", "#include \"limit.h\"\nusing namespace"), ("1000", "LIMIT")],
        );
        folder.write("src/a.cpp", source).write("src/limit.h", "#define LIMIT 1000");
        folder
            .run("check 17837 src/a.cpp --cases 6")
            .exits(0)
            .says("limit.h, which lies beside it");
    }
    if has("javac") {
        folder.write("src/Main.java", altered(STACK_JAVA, &[("1000", "Limit.TURNS")]));
        folder.write("src/Limit.java", "class Limit { static int TURNS = 1000; }");
        folder.run("check 17837 src/Main.java --cases 6").exits(0).says("lies beside it");
    }
}

#[test]
#[ignore = "slow"]
fn a_linker_error_gets_one_sentence_first() {
    let sources = [
        ("int solve() { return 0; }", "no `main` function"),
        ("// int main() {}", "all of it is commented out"),
        ("int a[1000000000], b[1000000000]; int main() { return a[5] + b[5]; }", "far too large"),
    ];
    for (source, sentence) in sources.into_iter().filter(|_| has("g++")) {
        let ran = check("a.cpp", source, "2048").exits(2);
        assert!(ran.stderr.lines().nth(1).unwrap().contains(sentence), "{}", ran.stderr);
    }
}
