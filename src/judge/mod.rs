//! Outside programs: building them, running them under limits, and finding their mistakes.

mod build;
mod diagnosis;
mod hunt;
mod language;
mod process;
mod program;
mod runner;
mod sanitizers;
mod source;
mod tools;
mod verdict;
mod warm;

pub(crate) use build::{Build, build};
pub(crate) use hunt::{Event, Finding, Hunt};
pub(crate) use process::is_interrupted;
pub(crate) use program::{Program, Settings};
