//! The page about a watched program, by what is visible in the browser.

use serde_json::json;

use crate::page::drive_at;
use crate::support::{Folder, has};

#[test]
#[ignore = "slow"]
fn the_difference_comes_first_and_the_controls_stay_put() {
    if !has("chromium") || !has("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("a.py", include_str!("../../docs/wrong.py"));
    folder.run("check 17837 a.py --fix --no-save --html page.html").exits(1);
    let script = r##"
        const box = (selector) => all(selector)[0].getBoundingClientRect();
        const isOnScreen = (part) => {
            const { left, top, height } = part.getBoundingClientRect();
            return part.contains(document.elementFromPoint(left + 3, top + Math.min(height / 2, 8)));
        };
        const words = () => all("main h2, main .sentence").filter((it) => it.checkVisibility()).every(isOnScreen);
        see(scrollY, isOnScreen(all("#watch")[0]), all("main .differs").every(isOnScreen), words());

        const place = JSON.stringify(box("#back"));
        click("back"); click("back"); click("next");
        see(place === JSON.stringify(box("#back")), isOnScreen(all("#back")[0]), words());

        click("end");
        const last = Number(text("#expected"));
        see(all("#round-field")[0].value == last, text("#position") === `of ${last}`);
        see(document.body.innerText.includes("`"), all(".legend .blamed").length === all("#source .blamed").length);

        const steps = () => text("#right .sentence"), before = steps();
        see(["#source", "#patch"].every((it) => press("ArrowLeft", {}, all(it)[0])), before === steps());
        const line = all(all(".jump")[0].hash)[0];
        line.scrollIntoView();
        see(isOnScreen(line));
    "##;
    let seen = json!([
        [0, true, true, true],
        [true, true, true],
        [true, true],
        [false, true],
        [true, true],
        [true]
    ]);
    for width in [390, 1280] {
        assert_eq!(drive_at(&folder, &[width], script), seen, "{width}");
    }
}
