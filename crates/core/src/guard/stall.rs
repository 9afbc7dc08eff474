//! What is known of a call that will not return.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::compare::verdict::Verdict;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stall {
    pub(crate) verdict: Verdict,
    /// The engine, or the helper.
    pub(crate) culprit: String,
    /// What it did, such as "aborted".
    pub(crate) deed: String,
    /// Such as "step 7".
    pub(crate) moment: String,
    pub case: Option<String>,
    /// The number that its thread last gave to `begin_task`.
    pub task: u64,
}

impl fmt::Display for Stall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { verdict, culprit, deed, moment, case, .. } = self;
        write!(f, "{verdict}: {culprit} {deed}")?;
        case.iter()
            .try_for_each(|case| write!(f, ", at {moment} of this case:\n{}", case.trim_end()))
    }
}

impl std::error::Error for Stall {}
