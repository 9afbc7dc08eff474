//! `check --fix`: searches small edits of a source for one that passes the whole hunt.

mod bench;
mod brief;
mod candidate;
mod consent;
mod edits;
mod patch;
mod ranking;
mod search;
mod tokens;
mod trials;

pub(crate) use brief::{Brief, Repair};
pub(crate) use patch::Patch;
pub(crate) use search::repair;
