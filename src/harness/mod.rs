//! Campaigns, minimization and case files, for any puzzle.

pub(crate) mod campaign;
pub(crate) mod case_files;
pub(crate) mod minimize;
pub(crate) mod parallel;
pub(crate) mod score;
pub(crate) mod suite;
pub(crate) mod verdict;
