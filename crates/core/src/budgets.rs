//! How much work each stage may do. It is counted in runs and steps, so that a result repeats.
//! The clock is only a backstop, and a result that it cut short says so.

use std::time::{Duration, Instant};

/// The most runs that a stage makes, and when the clock stops it.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Allowance {
    pub runs: u64,
    pub backstop: Duration,
}

pub const fn runs(runs: u64, milliseconds: u64) -> Allowance {
    Allowance { runs, backstop: Duration::from_millis(milliseconds) }
}

/// An allowance for shrinking, with how many cases one search pass may propose in a row.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    pub allowance: Allowance,
    pub(crate) fresh_cases: usize,
}

pub const fn effort(allowance: Allowance, fresh_cases: usize) -> Effort {
    Effort { allowance, fresh_cases }
}

pub struct Budgets {
    /// What starting an interpreter costs, in the unit of `Solver::cost`.
    /// Hundreds of models can play a case that costs no more.
    pub start_up_cost: u64,
    /// Up to this cost, the references' own searches are run too.
    pub plain_search_cost: u64,
    /// Above this cost, a case is used only where it must be.
    pub costly: u64,
    /// Steps compared on a costly case before it is explained.
    pub brief_steps: usize,
    /// Steps in which a fault's first difference is sought.
    pub difference_steps: usize,
    /// A default that leads to more steps than this in one case says so.
    pub quiet_steps: usize,
    /// Cases drawn in search of one that the statement allows, or of one with a given answer.
    pub draws: u64,
    /// One call of an engine, beyond what its work allows for: processor time, and memory. The
    /// memory is well below the 2,048 MB at which libFuzzer stops a run.
    pub call_seconds: f64,
    pub call_megabytes: f64,
    /// The stack of each thread that calls engines: that of a main thread.
    pub stack_bytes: usize,
    /// Saying more of a stall, in a process that cannot go on.
    pub crash_handler: Duration,
    /// Leaving out the earlier cases that a failure does not need.
    pub thinning: Allowance,
    pub shrink_engines: Effort,
    /// Looking for a case of the same size that differs sooner.
    pub hastening: Allowance,
    /// Each run is a process of its own.
    pub shrink_in_workers: Effort,
    /// Proptest counts the runs itself.
    pub shrink_proptest: Effort,
}

pub const BUDGETS: Budgets = Budgets {
    start_up_cost: 130_000,
    plain_search_cost: 50_000,
    costly: 60_000_000,
    brief_steps: 5000,
    difference_steps: 20_000,
    quiet_steps: 200_000,
    draws: 5000,
    call_seconds: 5.0,
    call_megabytes: 768.0,
    stack_bytes: 8 << 20,
    crash_handler: Duration::from_secs(120),
    thinning: runs(2000, 10_000),
    shrink_engines: effort(runs(100_000, 20_000), 20_000),
    hastening: runs(20_000, 3000),
    shrink_in_workers: effort(runs(3000, 10_000), 300),
    shrink_proptest: effort(runs(u64::MAX, 0), 3000),
};

/// What is left of an allowance.
#[derive(Debug, Clone, Copy)]
pub struct Meter {
    left: u64,
    deadline: Instant,
}

impl Allowance {
    pub fn start(self) -> Meter {
        Meter { left: self.runs, deadline: Instant::now() + self.backstop }
    }
}

impl Meter {
    pub fn spend(&mut self, runs: u64) {
        self.left = self.left.saturating_sub(runs);
    }

    /// Whether run number `run` from here may be made.
    pub fn allows(&self, run: u64) -> bool {
        run < self.left && !self.is_late()
    }

    pub fn has_room(&self) -> bool {
        self.allows(0)
    }

    pub fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
