//! What the fuzz targets share.

use std::sync::LazyLock;

use twinboard::fuzz::Engines;

/// The real engines, or the fault that `TWINBOARD_FAULT` names. Targets call this once before
/// fuzzing starts, so that a mistyped name is an error and not a crash with an artifact.
pub fn engines() -> Engines {
    static ENGINES: LazyLock<Engines> = LazyLock::new(|| {
        let name = std::env::var("TWINBOARD_FAULT").unwrap_or_default();
        if name.is_empty() {
            return Engines::default();
        }
        let engines = name.parse().unwrap_or_else(|error| {
            eprintln!("error: TWINBOARD_FAULT: {error}");
            std::process::exit(2)
        });
        eprintln!("note: the fault {name} is planted in its puzzle's targets");
        engines
    });
    *ENGINES
}
