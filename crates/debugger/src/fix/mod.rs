//! `check --fix`: searches small edits of a source for one that passes the whole search.

pub(crate) mod batch;
mod edits;
mod hunks;
pub(crate) mod leaves;
mod patch;
mod pool;
mod proposal;
mod ranking;
mod request;
pub(crate) mod scopes;
mod search;
mod summary;
mod trials;
mod vetting;
mod worker;

pub use patch::Patch;
pub use pool::Pool;
pub use request::{Partial, Repair, Request};
pub use search::repair;
