//! The replay page, driven in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, finish, has, run};
use crate::{BOUNCE_ONTO_RED, LADDER, MAZE};

fn drive(folder: &Folder, script: &str) -> Value {
    drive_at(folder, &[1280], script)
}

/// Opens `page.html` at each width, runs `script` in it, and returns what that passed to `see`.
pub(crate) fn drive_at(folder: &Folder, widths: &[u32], script: &str) -> Value {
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
fn a_maze_keeps_its_two_sides_and_its_marbles_roll_and_fall() {
    if has("chromium") {
        let folder = Folder::new();
        folder.feed("explain marbles --html page.html", MAZE).exits(0);
        let script = r##"
            const tops = all("#right .cell").map((cell) => cell.getBoundingClientRect().top);
            see(new Set(tops).size, tops.length, all("#right .wall").length, all("#right .hole").length);
            see(board("right")); click("next"); see(board("right")); click("end"); see(board("right"));
        "##;
        let expected = json!([[4, 24, 19, 1], ["2,2=R 2,5=B"], ["2,3=R 2,5=B"], ["2,5=B"]]);
        assert_eq!(drive(&folder, script), expected);
    }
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
        Object.assign(all("#round-field")[0], { value: 5 }).dispatchEvent(new Event("input")); see(all("#round")[0].value, isVisible("#cycle"));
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

fn page_of(arguments: &str, case: &str) -> Folder {
    let folder = Folder::new();
    folder.feed(&format!("explain {arguments} --html page.html"), case).exits(0);
    folder
}

#[test]
#[ignore = "slow"]
fn both_boards_follow_the_move_on_a_phone() {
    if !has("chromium") {
        return;
    }
    let corners = "12 12 2  1 1 1  12 1 1  1 12 2";
    let pages = [
        ("17837 --fault riders-turn-too", format!("12 4 {} {corners}", "0 ".repeat(144))),
        ("2048 --fault merges-twice", format!("20 2 2 {} 256 256 512", "0 ".repeat(395))),
    ];
    let script = r##"
        const scrollers = all(".scroller");
        const areTogether = () => new Set(scrollers.map((part) => `${part.scrollLeft},${part.scrollTop}`)).size === 1;
        const follows = () => areTogether() && all("#right .board .focus").every(isInView);
        const flaws = [];
        click("start"); scrollers[1].scrollTo(999, 999); scrollers[1].dispatchEvent(new Event("scroll"));
        if (!areTogether()) flaws.push("by hand");
        for (let step = 1; step <= 4; step++) { click("next"); if (!follows()) flaws.push(`next ${step}`); }
        click("start"); click("play"); await wait(100);
        for (let step = 1; step <= 4; step++) { await wait(600); if (!follows()) flaws.push(`play ${step}`); }
        see(flaws);
    "##;
    for (arguments, case) in pages {
        assert_eq!(
            drive_at(&page_of(arguments, &case), &[390], script),
            json!([[[]]]),
            "{arguments}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_slider_is_steady_and_the_field_replaces_follows_and_lets_go() {
    if !has("chromium") {
        return;
    }
    let endless = "4 4  2 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  2 2 1  3 2 1  4 2 1";
    let script = r##"
        const place = () => JSON.stringify(all("#round")[0].getBoundingClientRect());
        const before = [place(), isVisible("#cycle")]; slideTo(4);
        see(before[1], isVisible("#cycle"), before[0] === place());
    "##;
    let steady = json!([false, true, true]);
    assert_eq!(drive_at(&page_of("17837", endless), &[390, 1280], script), json!([steady, steady]));

    let long = run("gen stack-game --answer 1000 --size 7 --pieces 4 --seed 1").stdout;
    let script = r##"
        const field = all("#round-field")[0], shown = () => see(field.value, all("#round")[0].value);
        click("end"); field.focus(); field.click(); type("500"); shown();
        type("0"); shown();
        field.click(); type("7"); press("ArrowRight", { shiftKey: true }, field); shown();
        see(document.activeElement === field);
        all("#copy")[0].focus(); see(press(" ", {}, all("#copy")[0]), text("#play"));
    "##;
    let expected = json!([["500", "500"], ["1000", "1000"], ["8", "8"], [false], [true, "Play"]]);
    assert_eq!(drive(&page_of("17837", &long), script), expected);
}

#[test]
#[ignore = "slow"]
fn a_page_without_moves_has_no_player_and_the_winning_merge_stands_out() {
    if !has("chromium") {
        return;
    }
    let script = r##"see(isVisible("nav"), isVisible(".keys"), isVisible("#outcome"));"##;
    assert_eq!(drive(&page_of("2048", "2  2 4  8 16"), script), json!([[false, false, true]]));
    let board = format!("20 2 2 {} 256 256", "0 ".repeat(396));
    let script = r##"
        click("end"); const colours = all(".board .marked b").map((tile) => getComputedStyle(tile).backgroundColor);
        see(text("#right .sentence"), all(".board .focus").map((cell) => cell.textContent), new Set(colours).size);
    "##;
    let expected =
        json!([["push left: 2 merges, the largest makes 512 at row 20, column 1", ["512"], 2]]);
    assert_eq!(drive(&page_of("2048", &board), script), expected);
}

#[test]
#[ignore = "slow"]
#[cfg(unix)]
fn the_patch_is_marked_and_its_download_applies() {
    if !has("chromium") || !has("python3") {
        return;
    }
    for ending in ["\n", "\r\n"] {
        let (folder, right) =
            (Folder::new(), include_str!("../programs/stack_game.py").replace('\n', ending));
        folder.write("my game.py", right.replace(">= 4", "> 4"));
        folder.run("check 17837 'my game.py' --fix --no-save --html page.html").exits(1);
        let script = r##"
            const link = all("#download")[0], colour = (kind) => getComputedStyle(all(`#patch .${kind}`)[0]).backgroundColor;
            see(isVisible("#download"), new Set(["added", "removed", "same"].map(colour)).size, text("#patch .added").trim());
            see(link.download, decodeURIComponent(link.href.split(",")[1]), text("#apply"));
        "##;
        let seen = drive(&folder, script);
        assert_eq!(seen[0], json!([true, 3, "+            if len(cells[nr][nc]) >= 4:"]));
        let [file, patch, command] = [0, 1, 2].map(|at| seen[1][at].as_str().unwrap());
        finish(
            Command::new("sh")
                .args(["-c", command])
                .current_dir(folder.write(file, patch).path("")),
            b"",
        )
        .exits(0);
        assert_eq!(folder.read("my game.py"), right);
    }
}
