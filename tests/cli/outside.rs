//! A puzzle that has only what it must have: `examples/volume.rs`.

use crate::snapshot::snapshot;
use crate::support::{Folder, Ran, finish, has};

fn volume(folder: &Folder, arguments: &str, input: &str) -> Ran {
    finish(&mut folder.example("volume", arguments), input.as_bytes())
}

#[test]
fn it_gets_every_command() {
    let folder = Folder::new();
    let run = |arguments: &str, input: &str| volume(&folder, arguments, input);
    assert_eq!(
        run("solve volume --engine sums", "예제 입력\n3 5 10\n5, 3, 7").exits(0).stdout,
        "10\n"
    );
    run("solve volume", "1 9 5\n3").exits(2).says("S is 9, not 0 to 5");
    run("gen volume --size 7 --answer -1 --count 3 --out pack --seed 1", "").exits(0);
    run("verify volume pack", "").exits(0).says("3 cases (3 with a stored answer), N=7");
    run("verify --cases 70 --seed 1", "").exits(0).says("every step of sums, flags");
    run("minimize volume -", "1 0 1\n1").exits(0);
    run("explain volume --moves ud --html page.html", "3 5 10\n5 3 7")
        .exits(0)
        .says("(2, Some(7))");
    run("faults", "").exits(0).says("names no mistakes");
    run("prove", "").exits(2).says("`volume verify volume` tests it");
    assert!(!run("check --help", "").exits(0).stdout.contains("2048"));
    snapshot("explain-plain", &run("explain volume", "3 5 10\n5 3 7").exits(0).stdout);
}

#[test]
fn a_wrong_solution_is_caught_and_shrunk() {
    if has("python3") {
        let folder = Folder::new();
        let source = "n, s, m = map(int, input().split())\nnow = {s}\nfor v in map(int, input().split()):\n    \
                      now = {x + d for x in now for d in (v, -v) if 0 < x + d <= m}\nprint(max(now, default=-1))\n";
        let report = volume(folder.write("a.py", source), "check volume a.py", "").exits(1);
        report
            .says("input:\n1 1 1\n1\nexpected: 0\nactual:   -1")
            .says("fix:      volume check volume a.py");
    }
}

#[test]
fn a_simulation_is_verified_and_drawn_as_a_board() {
    let folder = Folder::new();
    let snake = |arguments: &str, input: &str| {
        finish(&mut folder.example("snake", arguments), input.as_bytes())
    };
    assert!(snake("verify --cases 300 --seed 1 --json", "").exits(0).json()["weak"].is_null());
    folder.write("a.in", "3\n1\n1 2\n1\n1 D\n").write("a.steps", "2\n");
    snapshot("explain-simulation", &snake("explain snake a.in", "").exits(0).stdout);
}
