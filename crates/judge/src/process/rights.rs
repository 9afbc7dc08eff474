//! What a process may do.

use std::io;

/// What a process may do.
#[derive(Clone, Copy)]
pub enum Rights<'a> {
    /// All that the user may.
    Users,
    /// Write in this folder alone, with no signals and no network. If that cannot be enforced, the
    /// process is not started.
    Confined(&'a std::path::Path),
}

impl Rights<'_> {
    pub fn apply<T: Send>(self, start: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        match self {
            Self::Users => start(),
            #[cfg(target_os = "linux")]
            Self::Confined(folder) => super::unix::confine::confined(folder, start),
            #[cfg(not(target_os = "linux"))]
            Self::Confined(_) => Err(io::Error::other("that is done only on Linux")),
        }
    }
}
