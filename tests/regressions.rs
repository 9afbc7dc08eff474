//! One test for each `tests/regressions/PUZZLE/NAME.in`: every engine runs it, and its
//! move-by-move trace is held to a snapshot. `TWINBOARD_REGRESSIONS` names another folder.

#[path = "support/snapshot.rs"]
mod snapshot;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use twinboard::regressions::{Stored, stored};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = std::env::var_os("TWINBOARD_REGRESSIONS");
    let folder = folder.map_or(root.join("tests/regressions"), PathBuf::from);
    let trial = |case: Stored| {
        Trial::test(case.names.join("/"), move || {
            let explanation = case.replay(env!("CARGO_BIN_EXE_twinboard"), root)?;
            snapshot::snapshot(&case.snapshot_name(), &explanation);
            Ok(())
        })
    };
    let trials: Vec<Trial> = stored(&folder).into_iter().map(trial).collect();
    assert!(!trials.is_empty(), "no cases in {}", folder.display());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
