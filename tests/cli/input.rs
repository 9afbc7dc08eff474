//! Cases as people save them.

use crate::snapshot::snapshot;
use crate::support::Folder;
use crate::{BOUNCE_ONTO_RED, LADDER, feed};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_answer() {
    for (puzzle, text) in [("2048", LADDER), ("stack-game", BOUNCE_ONTO_RED)] {
        let solve = |bytes: &[u8]| feed(&format!("solve {puzzle}"), bytes).exits(0);
        let answer = solve(text.as_bytes()).stdout;
        let mut variants: Vec<Vec<u8>> =
            ["\t", ",", ", ", "\u{a0}", " \u{200b}", "\u{200b}", "\u{3000}"]
                .map(|gap| text.replace(' ', gap).into())
                .into();
        variants
            .extend(["\r\n", "\r", "\n\n", "  \n", " "].map(|end| text.replace('\n', end).into()));
        let marked = format!("\u{feff}{text}");
        variants.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
        variants.extend([marked.into(), text.trim().into()]);
        for variant in variants {
            let ran = solve(&variant);
            assert_eq!(
                (&ran.stdout, ran.stderr.as_str()),
                (&answer, ""),
                "{}",
                variant.escape_ascii()
            );
        }
        feed(&format!("solve {puzzle}"), utf16(text, u16::to_le_bytes))
            .exits(2)
            .says("UTF-16 without a byte order mark");
        for title in ["예제 입력 1 복사", "1번 반례", "2048 (Easy)", "# 3", "Input:"] {
            let titled = format!("{title}\r\n{text}");
            for bytes in [titled.as_bytes(), &encoding_rs::EUC_KR.encode(&titled).0] {
                assert_eq!(
                    solve(bytes).says(&format!("skipped line 1 as a title: `{title}`")).stdout,
                    answer
                );
            }
        }
    }
}

#[test]
fn errors_name_the_file_the_line_and_what_was_expected() {
    let inputs = [
        ("2048", ""),
        ("2048", "hello\n"),
        ("2048", "21\n"),
        ("2048", "2x\n1\n2\n"),
        ("2048", "2\n2 10\n0 0\n"),
        ("2048", "2\n2 -2\n0 0\n"),
        ("2048", "1\n99999999999999999999\n"),
        ("2048", "2\n2 \x1b[2J\n0 0\n"),
        ("2048", "3\n2 2 2\n4 4\n8 8 8\n"),
        ("2048", "1\n2\n2 4\n"),
        ("stack-game", "2 5\n"),
        ("stack-game", "2 1\n0 3\n0 0\n1 1 1\n"),
        ("stack-game", "2 2\n0 0\n0 0\n1 2 1\n1 2 3\n"),
        ("stack-game", "2 1\n0 0\n0 0\n1 1 5\n"),
        ("stack-game", "2 1\n0 0\n0 0\n0 1 1\n"),
    ];
    let report = |(puzzle, text): (&str, &str)| {
        let ran =
            Folder::new().write("case.in", text).run(&format!("solve {puzzle} case.in")).exits(2);
        assert_eq!(ran.stdout, "");
        format!("{puzzle} {text:?}\n{}", ran.stderr)
    };
    snapshot("input-errors", &inputs.map(report).join("\n"));
}

#[test]
fn a_case_outside_the_statement_is_solved_with_a_warning() {
    let ran = feed("solve 2048", "2 1 1 0 0").exits(0).says("outside the statement's range");
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("2\n", 1));
    assert_eq!(
        feed("solve 17837", "1 1 0 1 1 1").exits(0).says("N is 1, not 4 to 12").stdout,
        "-1\n"
    );
}

#[test]
fn a_mebibyte_is_the_most_that_is_read() {
    let padded = |length: usize| format!("1 2{}", " ".repeat(length - 3));
    assert_eq!(feed("solve 2048", padded(1 << 20)).exits(0).stdout, "2\n");
    feed("solve 2048", padded((1 << 20) + 1)).exits(2).says("more than 1 MiB");
    if cfg!(unix) {
        feed("solve 2048 /dev/zero", "").exits(2).says("more than 1 MiB");
    }
}

#[test]
fn every_engine_can_be_chosen() {
    for engine in ["array", "stack", "packed", "packed-portable"] {
        assert_eq!(
            feed(&format!("solve 12100 - --engine {engine}"), LADDER).exits(0).stdout,
            "16\n"
        );
    }
    for engine in ["sublist", "index", "packed"] {
        assert_eq!(
            feed(&format!("solve stack-game --engine {engine}"), BOUNCE_ONTO_RED).exits(0).stdout,
            "2\n"
        );
    }
}

const CLEAN: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";

#[test]
fn a_case_as_people_paste_it_gives_the_clean_answer() {
    let pasted = [
        format!("```text\n{CLEAN}```\n"),
        format!("입력: {CLEAN}"),
        format!("Input:\n```\n{CLEAN}```\nOutput:\n```\n16\n```\n"),
        "3 # N\n2 2 2 // top: 3 tiles\n# 4 next\n4 4 4\n8 8 8".to_owned(),
        "３\n２ ２ ２\n４ ４ ４\n８　８　８".to_owned(),
        "3\n[[2, 2, 2], [4, 4, 4], [8, 8, 8]]".to_owned(),
        "3\n[2, 2, 2]\n[4, 4, 4]\n[8, 8, 8]".to_owned(),
        "[[2, 2, 2],\n [4, 4, 4],\n [8, 8, 8]]".to_owned(),
        "N = 3\nboard = [\n  [2, 2, 2],\n  [4, 4, 4],\n  [8, 8, 8],\n]".to_owned(),
        "board = [\n  [2, 2, 2],\n  [4, 4, 4],\n  [8, 8, 8],\n]".to_owned(),
        format!("{CLEAN}예제 출력 1"),
    ];
    for text in pasted {
        assert_eq!(feed("solve 2048", &text).exits(0).stdout, "16\n", "{text}");
        feed("verify 2048 -", &text).exits(0);
    }
    for label in ["\n예제 출력 1 복사\n", "답: ", "answer = ", "정답 "] {
        feed("verify 2048 -", format!("예제 입력 1\n{CLEAN}{label}16"))
            .exits(0)
            .says("1 with a stored answer");
        feed("verify 2048 -", format!("{CLEAN}{label}32")).exits(1).says("says 32");
    }
}

#[test]
fn an_answer_below_a_case_never_fills_a_gap_in_it() {
    let misfits = [
        (
            "2048",
            "4 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 8\n\n8",
            "line 1: found 4 rows of 4 numbers, expected N above them",
        ),
        ("2048", "3\n2 2 2\n4 4 4\n8 8\n\n16", "line 4: found 2 numbers where 3 belong"),
        ("2048", "3\n2 2\n4 4 4\n8 8 8\n16", "line 2: found 2 numbers where 3 belong"),
        ("2048", "3\n2 2 2\n4 4 4\n8 8\n답: 16", "found the end of the input"),
        ("17837", "2 2\n0 0\n0 0\n1 1 1\n2 2\n\n3", "line 5: found 2 numbers where 3 belong"),
        ("17837", "2 1\n0 0\n0 0\n2 2\n\n3", "line 4: found 2 numbers where 3 belong"),
    ];
    for (puzzle, text, cause) in misfits {
        feed(&format!("solve {puzzle}"), text).exits(2).says(cause);
    }
    for wrapped in ["3\n2 2\n2\n4 4\n4\n8 8\n8", "2\n4\n4\n4\n4", "3 2 2 2 4 4 4 8 8\n8"] {
        assert_eq!(feed("solve 2048", wrapped).exits(0).stdout, "16\n");
    }
}
