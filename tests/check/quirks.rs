//! Source files as people keep them, and toolchains that are missing or object.

use encoding_rs::EUC_KR;

use crate::support::{Folder, finish, has};
use crate::{STACK_JAVA, STACK_PY, TILES_C, altered, check};

#[test]
fn java_with_a_korean_class_a_package_a_local_file_and_cp949() {
    if has("javac") {
        let edits = [
            ("import java.io.*;", "package 백준.gold;\nimport java.io.*;"),
            ("public class Main {", "class Main { int 높이; }\npublic class 새로운게임2 {"),
            ("/*start*/", r#"System.setIn(new FileInputStream("C:\\입력\\input.txt"));"#),
            ("\n", "\r\n"),
        ];
        let ran = check(
            "[BOJ] 17837 새 게임.java",
            EUC_KR.encode(&altered(STACK_JAVA, &edits)).0,
            "17837 --cases 12",
        )
        .exits(0);
        let ran = ran
            .says("CP949")
            .says("class 새로운게임2")
            .says("package 백준.gold")
            .says("reads the local file");
        assert_eq!(ran.notes().len(), 4, "{}", ran.stderr);
    }
}

#[test]
fn python_that_opens_a_file_is_given_the_case_and_not_that_file() {
    if has("python3") {
        let folder = Folder::new();
        let opens = format!(
            "sys.stdin = open(r'{}')  # 입력",
            folder.write("input.txt", "stale").path("input.txt").display()
        );
        let source =
            format!("# -*- coding: cp949 -*-\n{}", altered(STACK_PY, &[("# start", &opens)]));
        check("(골드) 게임.py", EUC_KR.encode(&source).0, "17837 --cases 12")
            .exits(0)
            .says("reads the local file");
        check(
            "bom.py",
            format!("\u{feff}{}", STACK_PY.replace('\n', "\r\n")),
            "17837 --cases 2 --cold",
        )
        .exits(0);
    }
}

#[test]
fn freopen_works_and_is_noted_only_when_the_judge_would_see_it() {
    if has("gcc") {
        let opens = "freopen(\"../in.txt\", \"r\", stdin); freopen(\"out.txt\", \"w\", stdout);";
        check("a b.c", altered(TILES_C, &[("/*start*/", opens)]), "2048 --cases 12")
            .exits(0)
            .says("reads the local file ../in.txt");
        let guarded = format!("\n#ifndef ONLINE_JUDGE\n{opens}\n#endif");
        assert_eq!(
            check("a.c", altered(TILES_C, &[("/*start*/", &guarded)]), "2048 --cases 12")
                .exits(0)
                .notes(),
            [""; 0]
        );
    }
}

#[test]
fn a_compile_error_has_the_users_file_name_and_line() {
    let sources = [
        ("g++", "내 풀이.cpp", "int main() {\n  nothing();\n}", "내 풀이.cpp:2"),
        (
            "javac",
            "내 풀이.java",
            "\u{feff}public class Other {\n  int x = \"\";\n}",
            "내 풀이.java:2",
        ),
        ("python3", "내 풀이.py", "x = 1\nif x\n", "\"내 풀이.py\", line 2"),
        ("rustc", "내 풀이.rs", "fn main() {\n  nothing();\n}", "내 풀이.rs:2"),
    ];
    for (_, name, source, place) in sources.into_iter().filter(|source| has(source.0)) {
        let ran = check(name, source, "2048 --json").exits(2);
        assert_eq!(ran.json()["verdict"], "compile-error");
        assert!(ran.stderr.contains(place) && !ran.stderr.contains("twinboard-"), "{}", ran.stderr);
    }
}

#[test]
fn a_missing_tool_says_what_to_install() {
    let folder = Folder::new();
    let attempt = |name: &str, variable: &str, value: &str| {
        let mut command = folder.write(name, "").command(&format!("check 2048 {name}"));
        for named in ["CC", "CXX", "JAVA_HOME", "PYTHON", "RUSTC"] {
            command.env_remove(named);
        }
        finish(command.env(variable, value), b"").exits(2)
    };
    for name in ["a.c", "a.cpp", "a.java", "a.py", "a.rs", "a.js", "a.kt", "a.go"] {
        attempt(name, "PATH", "").says("on the PATH; install");
    }
    attempt("a.cpp", "CXX", "no-such-compiler").says("CXX is `no-such-compiler`");
    attempt("a.java", "JAVA_HOME", "nowhere").says("JAVA_HOME is nowhere");
    for (name, step) in [
        ("a.swift", "swiftc -O a.swift"),
        ("a.cs", "mono"),
        ("a.ipynb", "nbconvert"),
        ("a.rb", "--cmd"),
    ] {
        attempt(name, "PATH", "").says("--cmd runs anything else").says(step);
    }
    // Windows' stand-in for Python only points to the store.
    #[cfg(unix)]
    attempt("a.py", "PYTHON", "sh -c 'echo Python was not found; exit 49'")
        .says("install Python 3");
}

#[test]
fn a_pasted_character_is_named_with_its_line() {
    if has("gcc") {
        let source = "// a\u{a0}comment\nint main() {\n\u{a0}\u{a0}return 0;\n}";
        check("a.c", source, "2048").exits(2).says("Line 3 has a no-break space (U+00A0)");
    }
}
