//! What Linux says that a thread or the process has used. Elsewhere all of it is zero.

use std::fs;
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Whether it wants a processor.
    pub(super) is_running: bool,
    /// How long it has had one.
    pub(super) time: Duration,
    /// How often it has touched a new page of memory.
    pub(super) faults: u64,
    /// The resident memory of the whole process.
    pub(super) megabytes: u64,
}

impl Usage {
    /// From a folder under `/proc`.
    pub(super) fn of(folder: &Path) -> Option<Self> {
        let status = fs::read_to_string(folder.join("status")).ok()?;
        let fields = stat_fields(folder.join("stat"));
        let number = |at: usize| fields.get(at)?.parse::<u64>().ok();
        let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(Self {
            is_running: fields.first()? == "R",
            time: Duration::from_millis(10 * (number(11)? + number(12)?)),
            faults: number(7)?,
            megabytes: kilobytes.parse::<u64>().ok()? / 1024,
        })
    }

    pub(super) fn of_process() -> Self {
        Self::of(Path::new("/proc/self")).unwrap_or_default()
    }
}

/// The fields of a `stat` file from the state on. The name before them may hold anything.
pub fn stat_fields(path: impl AsRef<Path>) -> Vec<String> {
    let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
    text.rsplit_once(')')
        .map_or("", |parts| parts.1)
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}
