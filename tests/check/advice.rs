//! Every printed command, pasted, does what it says.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use encoding_rs::EUC_KR;

use crate::support::{Folder, finish, has};
use crate::{STACK_PY, TILES_C, altered};

fn too_high() -> String {
    altered(STACK_PY, &[(">= 4", "> 4")])
}

#[test]
#[ignore = "slow"]
fn the_fix_line_meets_the_same_failure() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let game = format!("5 4\n{}1 1 1\n2 2 1\n3 3 1\n5 5 3\n", "2 2 2 2 2\n".repeat(5));
    let rare = "print(play() + (pieces[3][:2] == [5, 5] and sum(map(sum, colour)) == 98))";
    folder
        .write("my cases/stack-game/mine.in", &game)
        .write("a.py", altered(STACK_PY, &[("print(play())", rare)]));
    for flags in ["", "--no-save"] {
        let report = folder
            .run(&format!("check 17837 a.py --save-dir 'my cases' --seed 4 {flags}"))
            .exits(1);
        folder
            .paste(&report.says("--seed 4"), "fix:")
            .exits(1)
            .says("wrong-answer: stack-game, N=5");
    }
}

#[test]
#[ignore = "slow"]
fn a_name_that_cannot_be_shown_can_be_pasted() {
    for name in [&b"\xb0\xd4 100%.py"[..], "\u{200e}it's.py".as_bytes()] {
        if has("python3") {
            let (folder, name) = (Folder::new(), OsStr::from_bytes(name));
            std::fs::write(folder.path("").join(name), too_high()).unwrap();
            let report = finish(folder.command("check 17837").arg(name), b"").exits(1);
            folder.paste(&folder.paste(&report, "fix:").exits(1), "apply:").exits(0);
            assert_eq!(std::fs::read_to_string(folder.path("").join(name)).unwrap(), STACK_PY);
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_next_line_shows_the_form_that_the_program_matched() {
    if has("gcc") {
        let folder = Folder::new();
        folder.write(
            "a.c",
            altered(TILES_C, &[("                held = 0;", "held = dir == 3 ? 2 * tile : 0;")]),
        );
        let report = folder.run("check 2048 a.c --verbose").exits(1);
        let shown = folder.paste(&report, "next:").exits(0).stdout;
        assert!(shown.contains("Wrong: push down"), "{shown}");
        folder
            .feed("explain 2048 --fault four-moves --form 2", "1 2")
            .exits(2)
            .says("expected 1 to 1");
    }
}

#[test]
#[ignore = "slow"]
fn a_patch_applies_in_any_encoding_and_changes_no_other_byte() {
    if !has("python3") {
        return;
    }
    let commented = |source: &str, words: &str| {
        let lines = source.lines().map(|line| format!("{line}  # {words}\r\n"));
        lines.collect::<String>()
    };
    type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savers: [Saver; 4] = [
        &|source| {
            format!("# coding: latin-1\n{}", commented(source, "é, ça"))
                .chars()
                .map(|c| c as u8)
                .collect()
        },
        &|source| EUC_KR.encode(&commented(source, "끝")).0.into_owned(),
        &|source| {
            format!("\u{feff}{}", commented(source, "끝"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        &|source| format!("\u{feff}{}", source.trim_end()).into_bytes(),
    ];
    for saved in savers {
        let folder = Folder::new();
        let report =
            folder.write("a.py", saved(&too_high())).run("check 17837 a.py --fix").exits(1);
        folder.paste(&report, "apply:").exits(0);
        assert_eq!(std::fs::read(folder.path("a.py")).unwrap(), saved(STACK_PY));
        assert_eq!(folder.count_files(""), 2);
    }
    let folder = Folder::new();
    let result =
        folder.write("a.py", savers[1](&too_high())).run("check 17837 a.py --fix --json").json();
    let file = result["patch"]["file"].as_str().unwrap();
    finish(
        Command::new("patch").args(["--binary", "a.py", file]).current_dir(folder.path("")),
        b"",
    )
    .exits(0);
    assert_eq!(std::fs::read(folder.path("a.py")).unwrap(), savers[1](STACK_PY));
}

#[test]
#[ignore = "slow"]
fn git_and_patch_both_apply_the_diff_of_a_source_in_a_subfolder() {
    if has("python3") && has("git") {
        let folder = Folder::new();
        let result =
            folder.write("boj/a.py", too_high()).run("check 17837 boj/a.py --fix --json").json();
        for tool in ["git apply", "patch -p0", "patch -p1"] {
            let mut shell = Command::new("sh");
            shell.args(["-c", tool]).current_dir(folder.write("boj/a.py", too_high()).path(""));
            finish(&mut shell, result["patch"]["diff"].as_str().unwrap().as_bytes()).exits(0);
            assert_eq!(folder.read("boj/a.py"), STACK_PY, "{tool}");
        }
    }
}
