//! `check --fix`: searches small edits of a source for one that passes the whole hunt.

mod bench;
mod brief;
mod edits;
mod patch;
mod ranking;
mod search;
mod summary;
mod trials;
mod vetting;
mod workshop;

pub(crate) use brief::{Brief, Repair};
pub(crate) use patch::Patch;
pub(crate) use search::repair;
pub(crate) use workshop::Workshop;
