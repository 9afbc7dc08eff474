//! `explain` in the terminal. The regression cases have snapshots of ordinary games.

use crate::snapshot::snapshot;
use crate::support::{Folder, finish, run};
use crate::{BOUNCE_ONTO_RED, LADDER, MAZE, feed};

const ENDLESS: &str = "4 4\n0 0 2 0\n0 0 2 0\n2 2 2 2\n2 0 2 2\n1 1 1\n2 2 1\n4 2 3\n1 4 3\n";
const ENDS_ON_1000: &str = "4 4\n0 0 0 0\n0 2 0 0\n2 0 0 0\n0 0 0 0\n3 2 3\n4 1 2\n1 2 3\n3 4 4\n";

#[test]
fn explanations_read_well_and_fit_the_screen() {
    let shown = [
        ("explain-2048", "2048", LADDER),
        ("explain-2048-slide-fault", "2048 --fault merges-twice", "3\n2 2 4\n0 0 0\n0 0 0\n"),
        ("explain-2048-search-fault", "2048 --fault stops-when-nothing-merges", "2\n2 0\n0 2\n"),
        (
            "explain-stack-game-fault",
            "stack-game --fault ignores-red-after-bounce",
            BOUNCE_ONTO_RED,
        ),
        ("explain-stack-game-endless", "stack-game", ENDLESS),
        ("explain-stack-game-long", "stack-game", ENDS_ON_1000),
        ("explain-marbles", "marbles", MAZE),
        (
            "explain-marbles-fault",
            "13460 --fault pushes-back-wrong-marble",
            "3 7\n#######\n#O#.RB#\n#######\n",
        ),
    ];
    for (name, arguments, case) in shown {
        let text = feed(&format!("explain {arguments}"), case).exits(0).stdout;
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        snapshot(name, &text);
    }
}

#[test]
#[cfg(unix)]
fn a_failure_without_a_name_shows_the_right_play() {
    let folder = Folder::new();
    folder.write("twinboard-cases/2048/mine.in", LADDER);
    let (ladder, twinboard) = (LADDER.trim_end(), env!("CARGO_BIN_EXE_twinboard"));
    let program = format!(
        r#"case=$(cat); [ "$case" = "{ladder}" ] && echo 8 || echo "$case" | "{twinboard}" solve 2048"#
    );
    let command =
        format!("check 2048 --cases 1 --verbose --cmd {}", shlex::try_quote(&program).unwrap());
    let report = folder.run(&command).exits(1).stdout;
    // Only a busy machine adds that line.
    snapshot(
        "check-2048-unnamed",
        &report
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("stopped:"))
            .collect::<String>(),
    );
}

#[test]
fn all_shows_every_turn() {
    assert_eq!(
        feed("explain stack-game --all", ENDS_ON_1000).stdout.matches("\nTurn ").count(),
        1000
    );
}

#[test]
fn a_trace_is_plain_lines() {
    let lines = "0 start 2 2 0 0\n1 left 4 0 0 0\n";
    assert_eq!(feed("explain 2048 --trace", "2 2 2 0 0").exits(0).stdout, lines);
    let lines = "0 start 2,2 2,5\n1 right 2,3 2,5\n2 down 3,3 2,5\n3 right - 2,5\n";
    assert_eq!(feed("explain marbles --trace", MAZE).exits(0).stdout, lines);
    let trace = feed("explain stack-game --trace", BOUNCE_ONTO_RED).exits(0).stdout;
    assert!(
        trace.starts_with(
            "0 0 2,2,2,0 4,2,3,0 3,1,3,0 2,3,2,0\n1 1 2,1,2,0 4,2,3,0 3,1,3,0 2,3,2,0\n"
        ),
        "{trace}"
    );
    assert_ne!(
        feed("explain stack-game --trace --fault ignores-red-after-bounce", BOUNCE_ONTO_RED).stdout,
        trace
    );
}

#[test]
fn colour_follows_the_environment() {
    let folder = Folder::new();
    let explain = |variables: &[(&str, &str)]| {
        finish(
            folder.command("explain stack-game").envs(variables.iter().copied()),
            BOUNCE_ONTO_RED.as_bytes(),
        )
        .stdout
    };
    assert!(explain(&[("CLICOLOR_FORCE", "1")]).contains("\x1b[41m"));
    assert_eq!(explain(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), explain(&[]));
    assert!(!explain(&[]).contains('\x1b'));
}

#[test]
fn every_fault_is_shown_to_differ_on_its_witness() {
    for puzzle in ["2048", "stack-game"] {
        let suite = run(&format!("gen {puzzle} --suite")).stdout;
        for fault in run(&format!("faults {puzzle} --json")).json().as_array().unwrap() {
            let name = fault["name"].as_str().unwrap();
            // A witness that is also another's, or a boundary case, is listed under that name.
            let own = suite.split_once(&format!("# {name} ")).map(|(_, rest)| rest);
            let blocks = own.map_or(&*suite, |rest| rest.split('#').next().unwrap()).split('#');
            let shows_it = |case: &str| {
                let text = feed(&format!("explain {puzzle} --fault {name}"), case).exits(0).stdout;
                text.contains("The first difference") || text.contains("only the answers differ")
            };
            let mut cases = blocks.filter_map(|block| Some(block.split_once('\n')?.1));
            assert!(cases.any(shows_it), "{name}");
        }
    }
}

#[test]
fn the_moves_that_are_asked_for_are_played() {
    let trace = feed("explain 2048 --moves dLu --trace", "2  2 0  0 2").exits(0).stdout;
    assert_eq!(trace, "0 start 2 0 0 2\n1 down 0 0 2 2\n2 left 0 0 4 0\n3 up 4 0 0 0\n");
    feed("explain 2048 --moves D", LADDER)
        .exits(0)
        .says("The moves shown make 8; other moves make the best tile, 16");
    feed("explain 2048 --moves DX", LADDER).exits(2).says("found `X`");
    feed("explain 2048 --moves DDDDDD", LADDER).exits(2).says("expected 1 to 5");
    feed("explain 17837 --moves D", BOUNCE_ONTO_RED).exits(2).says("has no moves to choose");
}

#[test]
fn a_blocked_rider_is_not_said_to_sit_out() {
    let game = "4 4  0 0 0 0  0 2 0 0  0 0 0 0  0 2 0 0  4 1 4  2 3 1  3 4 3  3 1 2";
    let text = feed("explain 17837 --fault keeps-direction-when-blocked", game)
        .exits(0)
        .says("still facing")
        .stdout;
    assert!(!text.contains("bottom and"), "{text}");
}
