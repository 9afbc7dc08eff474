//! Survives an engine that hangs, crashes or eats memory.
//!
//! Such a *stall* cannot be returned from. So work is done [`apart`], in a copy of the process that
//! tells of a stall and ends; elsewhere a stall is reported, and ends the process itself. Copies
//! are made on Linux only.

#[cfg(target_os = "linux")]
mod fork;
#[cfg(not(target_os = "linux"))]
mod portable;
mod post;
mod scope;
#[cfg(target_os = "linux")]
mod signals;
mod stall;
mod watchdog;

#[cfg(target_os = "linux")]
pub(crate) use fork::{Fork, Standby};
#[cfg(not(target_os = "linux"))]
pub(crate) use portable::{Fork, Standby};
pub(crate) use post::{Call, Moment, calling};
pub use scope::watched;
pub(crate) use scope::{begin_task, exit_on_stall, watch, with_last_words};
pub(crate) use stall::Stall;
pub(crate) use watchdog::{Pace, Work};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Runs `work` in a copy of the process, so that it leaves no trace here. Where no copy can be
/// made, it runs here.
pub(crate) fn apart<T: Serialize + DeserializeOwned>(
    pace: Pace,
    mut work: impl FnMut() -> T,
) -> Result<T, Stall> {
    match Fork::start(pace, &mut |()| work()) {
        Some(fork) => fork.ask(&()),
        None => Ok(work()),
    }
}
