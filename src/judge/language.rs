//! The languages, and the judge's allowance for each.

use std::path::Path;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_ascii_lowercase().as_str() {
            // As for GCC, a capital C means C++.
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub(super) fn allowed_time(self, stated: Duration) -> Duration {
        match self {
            Self::Java => stated * 2 + Duration::from_secs(1),
            Self::Python => stated * 3 + Duration::from_secs(2),
            _ => stated,
        }
    }

    pub(super) fn allowed_memory_mb(self, stated: u64) -> u64 {
        match self {
            Self::Java => stated * 2 + 16,
            Self::Python => stated * 2 + 32,
            _ => stated,
        }
    }
}
