//! Outside programs: building them, running them under limits, and finding their mistakes.

pub mod budgets;
pub mod build;
pub mod campaign;
pub mod case_files;
pub mod confinement;
pub mod diagnosis;
mod inspection;
pub mod language;
pub mod launch;
pub mod output;
pub mod problem;
pub mod process;
pub mod program;
pub mod puzzle;
pub mod runner;
pub mod search;
pub mod source;
mod tools;
pub mod verdict;
pub mod warm;
