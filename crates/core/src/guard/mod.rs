//! Notices an engine that hangs, crashes or eats memory.
//!
//! Such a *stall* cannot be returned from, so it is reported and ends the process. To outlive one,
//! a program starts itself again as a [`worker`], and leaves the engines to that.

pub mod panics;

#[cfg(not(target_os = "linux"))]
mod portable;
mod scope;
#[cfg(target_os = "linux")]
mod signals;
mod slot;
mod stall;
mod usage;
mod watchdog;
pub mod worker;

pub(crate) use scope::{begin_task, watch, with_crash_handler};
pub use scope::{exit_on_stall, watched};
pub(crate) use slot::{Call, Moment, calling};
pub use stall::Stall;
pub use usage::stat_fields;
pub use watchdog::Pace;
pub(crate) use watchdog::Work;
