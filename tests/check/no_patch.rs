//! What `check --fix` says when it has no whole patch. `.ci/run` runs these.

use crate::support::has;
use crate::{STACK_PY, altered, check};

#[test]
#[ignore = "slow"]
fn a_partial_mend_is_told_of_and_is_no_patch() {
    if has("python3") {
        // No edit reaches the second mistake, which is inside a string. So is the rest, so that
        // single edits run out at once, on any machine.
        let hidden = altered(STACK_PY, &[("print(play())", "")]);
        let source =
            format!("exec('''{hidden}''')\nprint('start')\nprint(eval('min(play(), 500)'))\n");
        let result = check("a.py", source, "17837 --fix --fix-time 120 --json").exits(1).json();
        let text = result["fix"].as_str().unwrap();
        assert!(result["patch"].is_null() && text.contains("removes the debug output"), "{text}");
        let partial = ["diff", "input"].map(|it| result["partial"][it].as_str().unwrap());
        assert!(
            partial[0].contains("\n-print('start')") && partial[1].lines().count() > 8,
            "{result}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn what_no_small_edit_mends_gets_no_patch() {
    if has("python3") {
        let source =
            "n = int(input())\nprint(max(max(map(int, input().split())) for _ in range(n)))\n";
        check("a.py", source, "2048")
            .exits(1)
            .says("fix:      twinboard check 2048 a.py --seed 1 --fix");
        check("a.py", source, "2048 --fix --fix-time 5")
            .exits(1)
            .says("No patch: ")
            .says("edits tried");
        assert!(
            check("a.py", source, "2048 --fix --fix-time 1 --json")
                .exits(1)
                .json()
                .get("patch")
                .unwrap()
                .is_null()
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_search_without_a_patch_gives_its_true_reason() {
    if !has("python3") {
        return;
    }
    let missing_module = altered(STACK_PY, &[("# start", "import no_such_module")]);
    let result = check("a.py", missing_module, "17837 --fix --fix-time 3 --json").exits(1).json();
    assert!(result["fix"].as_str().unwrap().contains("None of them printed an answer"), "{result}");
    let flaky = altered(
        STACK_PY,
        &[("print(play())", "import random; print(play() + random.randrange(9999))")],
    );
    check("a.py", flaky, "17837 --fix").exits(1).says("flaky").says("No edit was tried");
}
