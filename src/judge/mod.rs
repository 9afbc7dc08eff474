//! Outside programs: building them, running them under limits, and finding their mistakes.

mod build;
pub(crate) mod case_files;
mod confinement;
mod diagnosis;
mod fix;
mod hunt;
mod inspection;
mod language;
mod launch;
mod process;
mod program;
mod runner;
mod source;
mod tools;
mod verdict;
mod warm;
mod watch;

pub(crate) use build::{Build, build};
pub(crate) use diagnosis::{Clue, Suspect};
pub(crate) use fix::{Brief, Patch, Repair, Workshop, repair};
pub(crate) use hunt::{Event, Extremes, Finding, Hunt};
pub(crate) use process::{EXIT_INTERRUPTED, is_interrupted, within};
pub(crate) use program::{Program, Settings};
pub(crate) use verdict::is_at_the_limit;
pub(crate) use watch::{Account, Story, Watched, watch, watch_by_force};
