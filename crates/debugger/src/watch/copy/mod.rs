//! A copy of a program that reports its variables as it runs.

mod build;
mod c_types;
mod insert;
mod plan;

pub(super) use build::Probed;
pub(super) use plan::ProbePlan;
