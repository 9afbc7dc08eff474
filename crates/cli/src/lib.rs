//! The command line: wiring and exit codes.

mod arguments;
mod check;
mod engines;
mod explain;
mod faults;
mod generate;
mod init;
mod minimize;
mod output;
mod problems;
mod prove;
mod registry;
pub(crate) mod report;
mod reporting;
mod run;
mod solve;
pub mod suite;
mod triage;
mod verify;
mod worker;

pub use crate::run::Cli;
