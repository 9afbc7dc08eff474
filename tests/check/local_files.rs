//! Right programs that use files and folders of their own.

use crate::support::{Folder, finish, has};
use crate::{STACK_CPP, STACK_PY, altered};

const TABLE: (&str, &str) = (
    "DR, DC, BACK = (0, 0, 0, -1, 1), (0, 1, -1, 0, 0), (0, 2, 1, 4, 3)",
    "DR, DC, BACK = (list(map(int, line.split())) for line in open('dirs.txt'))",
);
const DIRECTIONS: &str = "0 0 0 -1 1\n0 1 -1 0 0\n0 2 1 4 3\n";

#[test]
fn a_file_that_is_not_the_input_stays_what_it_is() {
    if !has("python3") {
        return;
    }
    let streams = "sys.stdin = open('input.txt'); sys.stdout = open('output.txt', 'w')";
    let computed = (TABLE.0, &*TABLE.1.replace("'dirs.txt'", "'txt.srid'[::-1]"));
    for edits in [&[TABLE][..], &[computed], &[TABLE, ("# start", streams)]] {
        let folder = Folder::new();
        folder.write("src/a.py", altered(STACK_PY, edits)).write("src/dirs.txt", DIRECTIONS);
        folder.write("src/input.txt", "the input of another problem").write("src/output.txt", "7");
        folder.run("check 17837 src/a.py --cases 12").exits(0).says("uses your file dirs.txt");
        assert_eq!([folder.read("src/dirs.txt"), folder.read("src/output.txt")], [DIRECTIONS, "7"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_table_at_an_absolute_path_is_read_in_cpp_too() {
    if has("g++") {
        let folder = Folder::new();
        let table = folder.write("limit.txt", "1000").path("limit.txt");
        let reads = format!("fscanf(fopen({table:?}, \"r\"), \"%d\", &limit);");
        let edits =
            [("int n, k,", "int limit, n, k,"), ("<= 1000", "<= limit"), ("/*start*/", &reads)];
        folder
            .write("a.cpp", altered(STACK_CPP, &edits))
            .run("check 17837 a.cpp --cases 30")
            .exits(0);
    }
}

#[test]
fn an_absolute_path_that_is_not_opened_stays_as_it_is() {
    if has("python3") {
        let folder = Folder::new();
        let modules = folder.write("my/lib/steps.py", "LIMIT = 1001").path("my/lib");
        let start =
            format!("sys.path.append({modules:?})\nimport steps\nsys.stdin = open('input.txt')");
        folder.write("a.py", altered(STACK_PY, &[("# start", &start), ("1001", "steps.LIMIT")]));
        folder.run("check 17837 a.py --cases 6").exits(0).says("reads the local file input.txt");
    }
}

#[test]
fn a_module_on_pythonpath_is_found_and_hides_nothing() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("site/steps/__init__.py", "LIMIT = 1001").write("site/copy.py", "");
        let edits = [("# start", "import copy, steps\ncopy.deepcopy"), ("1001", "steps.LIMIT")];
        let mut command =
            folder.write("a.py", altered(STACK_PY, &edits)).command("check 17837 a.py --cases 6");
        finish(command.env("PYTHONPATH", "site"), b"").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_file_in_the_home_folder_is_stood_in_for_and_a_module_there_is_found() {
    let reads = "import os\nmine = os.path.expanduser('~/boj/input.txt')\nif os.path.exists(mine): sys.stdin = open(mine)";
    let imports = "import os\nsys.path.append(os.path.expanduser('~/boj'))\nimport steps";
    for (start, words) in [(reads, "your file ~/boj/input.txt"), (imports, "passed")]
        .into_iter()
        .filter(|_| has("python3"))
    {
        let folder = Folder::new();
        let game = folder.run("gen 17837 --seed 1").stdout;
        folder.write("home/boj/input.txt", &game).write("home/boj/steps.py", "");
        let mut command = folder
            .write("a.py", altered(STACK_PY, &[("# start", start)]))
            .command("check 17837 a.py --cases 20");
        finish(command.env("HOME", folder.path("home")), b"").exits(0).says(words);
        assert_eq!(folder.read("home/boj/input.txt"), game);
    }
}

#[cfg(unix)]
#[test]
fn a_tool_that_is_started_beside_a_read_keeps_its_path() {
    if has("node") {
        let piped = "require('child_process').execFileSync('/bin/cat', { input: require('fs').readFileSync('./input.txt') }).toString()";
        let source = altered(
            include_str!("../programs/game2048.js"),
            &[("require(\"fs\").readFileSync(0, \"utf8\")", piped)],
        );
        Folder::new().write("a.js", source).run("check 2048 a.js --cases 3").exits(0);
    }
}
