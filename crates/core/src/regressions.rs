//! What [`regressions!`](crate::regressions!) expands to. It is not part of the library's interface.

use std::path::{Path, PathBuf};
use std::process::Command;

/// A test of every `tests/regressions/PUZZLE/NAME.in`, for a crate whose binary runs a
/// `Cli`: each is verified on all engines, and its explanation is held to a file in
/// `snapshots/`. Put `twinboard::regressions!();` in a file of `tests/`. The crate needs `insta`.
#[macro_export]
macro_rules! regressions {
    () => {
        #[test]
        fn regressions() {
            let root = ::std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
            let binary = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
            let mut settings = ::insta::Settings::clone_current();
            settings.set_snapshot_path(root.join("snapshots"));
            settings.set_prepend_module_to_snapshot(false);
            settings.set_omit_expression(true);
            for case in $crate::regressions::stored(&root.join("tests/regressions")) {
                let text = case.replay(binary, root).unwrap_or_else(|report| panic!("{report}"));
                settings.bind(|| ::insta::assert_snapshot!(case.snapshot_name(), text));
            }
        }
    };
}

/// A stored case.
pub struct Stored {
    /// The folders below the root, of which the first is the puzzle's name, and then its stem.
    pub names: Vec<String>,
    path: PathBuf,
}

/// Every `.in` file below `root`, in the order of their names.
pub fn stored(root: &Path) -> Vec<Stored> {
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
    let paths = entries.filter(|_| root.exists()).map(|entry| match entry {
        Ok(entry) => entry.into_path(),
        Err(error) => panic!("{error}"),
    });
    let case = |path: PathBuf| {
        let stem = path.strip_prefix(root).unwrap_or(&path).with_extension("");
        Stored { names: stem.iter().map(|name| name.to_string_lossy().into()).collect(), path }
    };
    paths.filter(|path| path.extension().is_some_and(|it| it == "in")).map(case).collect()
}

impl Stored {
    /// The name of its file in `snapshots/`.
    pub fn snapshot_name(&self) -> String {
        format!("regression-{}", self.names.join("-"))
    }

    /// Verifies the case with `binary`, and returns its explanation. It runs in `folder` and saves
    /// nothing, so that every path in a failure's report exists.
    ///
    /// # Errors
    /// That report.
    pub fn replay(&self, binary: &str, folder: &Path) -> Result<String, String> {
        let [puzzle, _, ..] = &self.names[..] else {
            return Err(format!(
                "move {} into a folder named after its puzzle",
                self.path.display()
            ));
        };
        let path = std::path::absolute(&self.path).map_err(|error| error.to_string())?;
        let run = |arguments: &[&str]| {
            let mut command = Command::new(binary);
            command.args(arguments).arg(puzzle).arg(path.strip_prefix(folder).unwrap_or(&path));
            let ran = command.current_dir(folder).env_remove("CLICOLOR_FORCE").output();
            let ran = ran.map_err(|error| format!("cannot run {binary}: {error}"))?;
            let [stdout, stderr] = [&ran.stdout, &ran.stderr].map(|it| String::from_utf8_lossy(it));
            if ran.status.success() {
                Ok(stdout.into())
            } else {
                Err(format!("\n{stdout}{stderr}"))
            }
        };
        run(&["verify", "--no-save"])?;
        run(&["explain"])
    }
}
