//! One test for each `tests/regressions/PUZZLE/NAME.in`: every engine runs it, and its
//! move-by-move trace is held to a snapshot. `TWINBOARD_REGRESSIONS` names another folder.

mod support;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use support::{Folder, finish, snapshot};

fn main() {
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/regressions");
    let root = std::env::var_os("TWINBOARD_REGRESSIONS").map_or(built_in, PathBuf::from);
    let paths = walkdir::WalkDir::new(&root)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let trial = |path: PathBuf| {
        let stem = path.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<String> =
            stem.iter().map(|part| part.to_string_lossy().into_owned()).collect();
        Trial::test(parts.join("/"), move || {
            replay(&path, &parts);
            Ok(())
        })
    };
    let trials: Vec<Trial> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "in")).map(trial).collect();
    assert!(!trials.is_empty(), "no cases in {}", root.display());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn replay(path: &Path, parts: &[String]) {
    assert!(parts.len() > 1, "move this case into a folder named after its puzzle");
    // From the root and without saving, so that every path in a failure's report exists.
    let (folder, root) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    let path = std::path::absolute(path).unwrap();
    let path = path.strip_prefix(root).unwrap_or(&path);
    let run = |command: &str| {
        finish(folder.command(command).current_dir(root).arg(&parts[0]).arg(path), b"").exits(0)
    };
    run("verify --no-save");
    snapshot(&format!("regression-{}", parts.join("-")), &run("explain").stdout);
}
