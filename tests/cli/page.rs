//! The replay page, driven in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, finish, has, run};
use crate::{BOUNCE_ONTO_RED, LADDER};

/// Opens `page.html`, runs `script` in it, and returns what that passed to `see`.
fn drive(folder: &Folder, script: &str) -> Value {
    let driver = include_str!("page_driver.js").replace("/* script */", script);
    folder.write(
        "driven.html",
        folder.read("page.html").replace("</body>", &format!("<script>{driver}</script></body>")),
    );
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
        see(board("right"), all("#right .cell.red").length);
        click("next"); press("ArrowRight"); press("ArrowRight"); press("ArrowLeft"); see(board("right"));
        click("difference"); see(board("right"), board("wrong"), all(".board .differs").length);
        slideTo(1); see(text("#position"), board("right"));
        click("start"); click("play"); await wait(9000); see(text("#play"), text("#right .conclusion"));
        navigator.clipboard.writeText = async (copied) => see(copied); click("copy"); await wait(10); see(text("#copy"));
    "##;
    let expected = json!([
        ["2,2=1← 2,3=4← 3,1=3↑ 4,2=2↑", 1],
        ["2,1=1← 2,3=4← 3,1=3↑ 3,2=2↑"],
        ["2,2=4←3↑1→ 3,2=2↑", "2,2=4←1→3↑ 3,2=2↑", 2],
        ["turn 1 of 2", "2,1=1←3↑ 2,2=4← 3,2=2↑"],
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
