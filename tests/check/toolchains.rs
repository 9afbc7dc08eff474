//! Compilers and runtimes other than the judge's.

use crate::support::has;
use crate::{STACK_CPP, altered, check, check_with, wrong};

#[test]
#[ignore = "slow"]
fn c_is_watched_and_mended_as_c() {
    for (compiler, name) in
        [("gcc", "vla.c"), ("clang", "malloc.c")].into_iter().filter(|it| has(it.0))
    {
        let result = check_with("CC", compiler, name, &wrong(name), "2048 --json").json();
        assert!(result["watch"]["kind"] == "wrong-move", "{result}");
        let too_deep = [("*= 2; }", "*= 2; open = 0; }"), ("depth == 5", "depth == 6")];
        let source = altered(&wrong(name), &too_deep);
        let result =
            check_with("CC", compiler, name, &source, "2048 --fix --fix-time 240 --json").json();
        assert!(result["patch"].is_object(), "{result}");
    }
}

/// `.ci/install` provides a GCC of version 15 or later.
#[test]
#[ignore = "slow"]
fn a_copy_has_no_checks_that_the_judges_build_lacks() {
    let recent = std::env::var("TWINBOARD_RECENT_GXX").unwrap_or("g++-15".to_owned());
    if has(&recent) {
        let result = check_with(
            "CXX",
            &recent,
            "a.cpp",
            &wrong("stale_read.cpp"),
            "17837 --fix --fix-time 240 --json",
        )
        .json();
        assert!(result["watch"]["kind"] == "wrong-move" && result["patch"].is_object(), "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn the_users_flags_are_used() {
    if has("g++") {
        let source = altered(STACK_CPP, &[("<= 1000", "<= TURNS")]);
        check_with("CXXFLAGS", "-DTURNS='999 + 1'", "a.cpp", &source, "17837 --cases 30")
            .exits(0)
            .says("building with CXXFLAGS");
    }
}

#[test]
fn an_error_in_node_is_shown_with_the_users_line() {
    if has("node") {
        check("a.js", "const board = [];\nboard[0].length;\n", "2048")
            .exits(1)
            .says("TypeError: Cannot read")
            .says("a.js:2");
    }
}
