//! Notices an engine that hangs, crashes or eats memory.
//!
//! Such a *stall* cannot be returned from, so it is reported and ends the process. To outlive one,
//! a program starts itself again as a [`worker`], and leaves the engines to that.

#[cfg(not(target_os = "linux"))]
mod portable;
mod scope;
#[cfg(target_os = "linux")]
mod signals;
mod slot;
mod stall;
mod usage;
mod watchdog;
pub(crate) mod worker;

pub use scope::watched;
pub(crate) use scope::{begin_task, exit_on_stall, watch, with_crash_handler};
pub(crate) use slot::{Call, Moment, calling};
pub(crate) use stall::Stall;
pub(crate) use watchdog::{Pace, Work};
