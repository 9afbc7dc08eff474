//! The replay page, driven in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, finish, has, run};
use crate::{BOUNCE_ONTO_RED, LADDER};

fn drive(folder: &Folder, script: &str) -> Value {
    drive_at(folder, &[1280], script)
}

/// Opens `page.html` at each width, runs `script` in it, and returns what that passed to `see`.
fn drive_at(folder: &Folder, widths: &[u32], script: &str) -> Value {
    let driver = include_str!("page_driver.js").replace("/* script */", script);
    folder.write(
        "inner.html",
        folder.read("page.html").replace("</body>", &format!("<script>{driver}</script></body>")),
    );
    // A headless window cannot be as narrow as a phone, and a frame can.
    let frames: String = widths
        .iter()
        .map(|width| format!("<iframe src=inner.html width={width} height=800></iframe>"))
        .collect();
    let collect = "const seen = []; onmessage = ({ data }) => { seen.push(...data);
        document.getElementById('seen').textContent = JSON.stringify(seen).replaceAll('<', '\\\\u003c'); };";
    folder.write("driven.html", format!(r#"<script id="seen" type="application/json"></script><script>{collect}</script>{frames}"#));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--virtual-time-budget=20000",
        "--dump-dom",
    ]);
    // Chromium cannot use its sandbox as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.path("page.html").metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(folder.path("driven.html"));
    let dom = finish(&mut chromium, b"").exits(0).stdout;
    let seen = dom
        .split_once("<script id=\"seen\" type=\"application/json\">")
        .unwrap_or_else(|| panic!("{dom}"))
        .1;
    serde_json::from_str(seen.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_stack_game_is_stepped_played_and_compared() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::new();
    folder
        .feed(
            "explain stack-game --fault ignores-red-after-bounce --html page.html",
            BOUNCE_ONTO_RED,
        )
        .exits(0);
    let script = r##"
        see(text("#comparison"), board("wrong")); click("start");
        see(board("right"), all("#right .cell.red").length);
        click("next"); press("ArrowRight"); press("ArrowRight"); press("ArrowLeft"); see(board("right"));
        click("difference"); see(board("right"), board("wrong"), all(".board .differs").length);
        slideTo(1); see(all("#round-field")[0].value + " " + text("#position"), board("right"));
        click("start"); click("play"); await wait(9000); see(text("#play"), text("#outcome .conclusion"));
        navigator.clipboard.writeText = async (copied) => see(copied); click("copy"); await wait(10); see(text("#copy"));
    "##;
    let expected = json!([
        ["The first difference is in turn 2.", "2,2=4←1→3↑ 3,2=2↑"],
        ["2,2=1← 2,3=4← 3,1=3↑ 4,2=2↑", 1],
        ["2,1=1← 2,3=4← 3,1=3↑ 3,2=2↑"],
        ["2,2=4←3↑1→ 3,2=2↑", "2,2=4←1→3↑ 3,2=2↑", 2],
        ["1 of 2", "2,1=1←3↑ 2,2=4← 3,2=2↑"],
        ["Play", "The game ends on turn 2."],
        [BOUNCE_ONTO_RED],
        ["Copied"],
    ]);
    assert_eq!(drive(&folder, script), expected);
}

#[test]
fn tiles_are_shown_and_outside_text_stays_text() {
    if !has("chromium") || !cfg!(unix) {
        return;
    }
    let folder = Folder::new();
    let markup = "</script><img src=x><b>&amp;";
    folder.write("twinboard-cases/2048/mine.in", LADDER).write("output", markup);
    folder
        .run("check 2048 --cmd 'grep -q 8 && cat output # <img src=y>' --cases 1 --html page.html")
        .exits(1);
    let seen = drive(&folder, r##"see(all("img").length, text("#subject"), text("#actual"));"##);
    assert_eq!(seen, json!([[0, "grep -q 8 && cat output # <img src=y>", markup]]));

    folder.feed("explain 2048 --html page.html", LADDER).exits(0);
    let seen = drive(
        &folder,
        r##"press("End"); see(all("#right .marked b")[0].textContent, all("#wrong").length); press("Home"); see(board("right"));"##,
    );
    assert_eq!(seen, json!([["16", 0], ["1,1=2 1,2=2 1,3=4 2,3=8"]]));
}

#[test]
fn the_longest_game_makes_a_small_page_that_needs_no_network() {
    let folder = Folder::new();
    let game = run("gen stack-game --answer 1000 --size 12 --pieces 10 --seed 1").stdout;
    folder.feed("explain stack-game --fault stops-at-turn-999 --html page.html", game).exits(0);
    let page = folder.read("page.html");
    assert!(page.len() < 2_000_000, "{}", page.len());
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("src="));
}

#[test]
fn an_answer_that_a_fault_leaves_right_is_not_marked_wrong() {
    let folder = Folder::new();
    for (case, class) in [(LADDER, "right"), ("2  2 0  0 2", "wrong")] {
        folder
            .feed("explain 2048 --fault stops-when-nothing-merges --html page.html", case)
            .exits(0);
        assert!(folder.read("page.html").contains(&format!(r#"id="actual" class="{class}""#)));
    }
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = Folder::new();
    folder
        .write("Main.java", "mine")
        .feed("explain 2048 --html Main.java", LADDER)
        .exits(2)
        .says("not a twinboard page");
    assert_eq!(folder.read("Main.java"), "mine");
}

#[test]
#[ignore = "slow"]
fn nothing_is_covered_or_cut_off_on_a_phone_or_a_desktop() {
    if !has("chromium") {
        return;
    }
    let white = "0 ".repeat(144);
    let bottom_row = format!(
        "12 10 {white} 12 9 1  12 10 1  12 11 1  1 1 1  2 1 1  3 1 1  4 1 1  5 1 1  11 3 1  12 12 2"
    );
    let full = format!("20 {}", "1024 ".repeat(400));
    let pages = [
        ("17837 --fault checks-height-after-turn", &bottom_row),
        ("2048-hard", &full),
        ("2048 --fault merges-twice", &format!("20 {} 256 256 512", "0 ".repeat(397))),
    ];
    for (arguments, case) in pages {
        let folder = Folder::new();
        folder.feed(&format!("explain {arguments} --html page.html"), case).exits(0);
        let script = r#"
            const tops = () => all(".scroller").map((part) => part.getBoundingClientRect().top + scrollY).join();
            const first = tops();
            press("d"); const inView = all("main section").every((part) => isInView(part.querySelector(".differs")));
            const flaws = [...illegible()]; press("End"); flaws.push(...illegible());
            see(flaws.slice(0, 3), inView, first === tops());
        "#;
        assert_eq!(
            drive_at(&folder, &[390, 1280], script),
            json!([[[], true, true], [[], true, true]]),
            "{arguments}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_outcome_is_on_top_and_the_controls_keep_in_step() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::new();
    let endless = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  2 1 1  3 1 1  4 1 1";
    folder.feed("explain 17837 --fault riders-turn-too --html page.html", endless).exits(0);
    let script = r##"
        see(text("#comparison"), all("#difference")[0].hidden, text("#outcome").includes("never ends"), text("#right h2"));
        click("next"); all("#next")[0].focus(); see(press(" ", {}, all("#next")[0]), text("#play")); press(" ");
        press("ArrowRight", { shiftKey: true }); see(all("#round")[0].value, text("#right .sentence").slice(0, 7));
        Object.assign(all("#round-field")[0], { value: 5 }).dispatchEvent(new Event("input")); see(all("#round")[0].value, text("#position").includes("cycle"));
        all("#round")[0].value = 2; dispatchEvent(new Event("pageshow")); see(all("#round")[0].value);
    "##;
    let expected = json!([
        ["The mistake changes nothing in this case.", true, true, "✓ The right play"],
        [false, "Pause"],
        ["1", "piece 4"],
        ["5", true],
        ["5"]
    ]);
    assert_eq!(drive(&folder, script), expected);
}
