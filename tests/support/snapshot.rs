//! Snapshots, which are kept in one folder for all tests.

use std::path::Path;

/// Compares `text` with `snapshots/NAME.snap`.
pub(crate) fn snapshot(name: &str, text: &str) {
    let root =
        std::env::var_os("INSTA_WORKSPACE_ROOT").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(&root).join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}
