//! How much work each stage may do. It is counted in runs and steps, so that a result repeats.
//! The clock is only a backstop, and a result that it cut short says so.

use std::time::{Duration, Instant};

/// The most runs that a stage makes, and when the clock stops it.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Allowance {
    pub(crate) runs: u64,
    pub(crate) backstop: Duration,
}

const fn runs(runs: u64, milliseconds: u64) -> Allowance {
    Allowance { runs, backstop: Duration::from_millis(milliseconds) }
}

/// An allowance for shrinking, with how many cases one search pass may propose in a row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) allowance: Allowance,
    pub(crate) fresh_cases: usize,
}

const fn effort(allowance: Allowance, fresh_cases: usize) -> Effort {
    Effort { allowance, fresh_cases }
}

pub(crate) struct Budgets {
    /// What starting an interpreter costs, in the unit of [`Spec::cost`](crate::Spec::cost).
    /// Hundreds of models can play a case that costs no more.
    pub(crate) start_up_cost: u64,
    /// Up to this cost, the references' own searches are run too.
    pub(crate) plain_search_cost: u64,
    /// Above this cost, a case is used only where it must be.
    pub(crate) costly: u64,
    /// What a suite may cost, in runs of its costliest case.
    pub(crate) suite_runs: u64,
    /// Steps compared on a costly case before it is explained.
    pub(crate) brief_steps: usize,
    /// Steps in which a fault's first difference is sought.
    pub(crate) difference_steps: usize,
    /// A default that leads to more steps than this in one case says so.
    pub(crate) quiet_steps: usize,
    /// Cases drawn in search of one that the statement allows, or of one with a given answer.
    pub(crate) draws: u64,
    /// One seed's search for a planted fault.
    pub(crate) scoring: Allowance,

    /// One call of an engine, beyond what its work allows for: processor time, and memory. The
    /// memory is well below the 2,048 MB at which libFuzzer stops a run.
    pub(crate) call_seconds: f64,
    pub(crate) call_megabytes: f64,
    /// The stack of each thread that calls engines: that of a main thread.
    pub(crate) stack_bytes: usize,
    /// Saying more of a stall, in a process that cannot go on.
    pub(crate) crash_handler: Duration,
    /// Leaving out the earlier cases that a failure does not need.
    pub(crate) thinning: Allowance,

    pub(crate) shrink_engines: Effort,
    /// Each run is a process of its own.
    pub(crate) shrink_in_workers: Effort,
    /// Proptest counts the runs itself.
    pub(crate) shrink_proptest: Effort,
    /// A fault's model is quicker than any program, so it can be asked much more.
    pub(crate) shrink_model: Effort,
    pub(crate) shrink_compiled: Effort,
    pub(crate) shrink_interpreted: Effort,
    /// Each run that stays slow takes twice as long as the limit.
    pub(crate) shrink_at_a_limit: Effort,

    /// A compiler, on the user's source and then on any other build of it.
    pub(crate) build: Duration,
    pub(crate) extra_build: Duration,
    /// How far past the limit a slow run goes, so that its answer is known.
    pub(crate) overtime: Duration,
    /// A quick failure is repeated, since a flaky program may agree with itself once.
    pub(crate) confirming: Allowance,
    /// Looking for a wrong answer in a program that is too slow.
    pub(crate) past_slowness: Allowance,
    /// The sanitizers after a pass, and on a failure.
    pub(crate) sanitizing: Allowance,
    pub(crate) inspecting: Allowance,
    /// The small cases that a name rests on, all later questions, and one round of those.
    pub(crate) naming_first: Allowance,
    pub(crate) naming_later: Allowance,
    pub(crate) naming_round: Allowance,
    /// Each of gathering answers and testing clues: for a compiled program, and for another.
    pub(crate) pointers: [Allowance; 2],
    /// Holding the models to those answers.
    pub(crate) suspecting: Allowance,
    /// Watching: all of it, the copy's build, one run of it, the trace of that run in C++, and the search for
    /// a case that shows a wrong move sooner.
    pub(crate) watching: Duration,
    pub(crate) watched_build: Duration,
    pub(crate) watched_run: Duration,
    pub(crate) trace_bytes: usize,
    pub(crate) shrink_watched: Effort,
    /// The generated cases that a patched program meets, after the suite.
    pub(crate) patch_check: Allowance,
}

pub(crate) const BUDGETS: Budgets = Budgets {
    start_up_cost: 130_000,
    plain_search_cost: 50_000,
    costly: 60_000_000,
    suite_runs: 65,
    brief_steps: 5000,
    difference_steps: 20_000,
    quiet_steps: 200_000,
    draws: 5000,
    scoring: runs(20_000, 10_000),

    call_seconds: 5.0,
    call_megabytes: 768.0,
    stack_bytes: 8 << 20,
    crash_handler: Duration::from_secs(120),
    thinning: runs(2000, 10_000),

    shrink_engines: effort(runs(100_000, 20_000), 20_000),
    shrink_in_workers: effort(runs(3000, 10_000), 300),
    shrink_proptest: effort(runs(u64::MAX, 0), 3000),
    shrink_model: effort(runs(100_000, 2000), 20_000),
    shrink_compiled: effort(runs(3000, 10_000), 600),
    shrink_interpreted: effort(runs(3000, 10_000), 60),
    shrink_at_a_limit: effort(runs(60, 5000), 0),

    build: Duration::from_secs(180),
    extra_build: Duration::from_secs(30),
    overtime: Duration::from_secs(8),
    confirming: runs(8, 300),
    past_slowness: runs(1000, 20_000),
    sanitizing: runs(1000, 8000),
    inspecting: runs(1, 5000),
    naming_first: runs(400, 75_000),
    naming_later: runs(1000, 20_000),
    naming_round: runs(300, 700),
    pointers: [runs(700, 1500), runs(500, 3000)],
    suspecting: runs(u64::MAX, 2000),
    watching: Duration::from_secs(40),
    watched_build: Duration::from_secs(10),
    watched_run: Duration::from_secs(3),
    trace_bytes: 24 << 20,
    shrink_watched: effort(runs(60, 1200), 0),
    patch_check: runs(3000, 3000),
};

/// What is left of an allowance.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Meter {
    left: u64,
    deadline: Instant,
}

impl Allowance {
    pub(crate) fn start(self) -> Meter {
        Meter { left: self.runs, deadline: Instant::now() + self.backstop }
    }
}

impl Meter {
    pub(crate) fn spend(&mut self, runs: u64) {
        self.left = self.left.saturating_sub(runs);
    }

    /// Whether run number `run` from here may be made.
    pub(crate) fn allows(&self, run: u64) -> bool {
        run < self.left && !self.is_late()
    }

    pub(crate) fn has_room(&self) -> bool {
        self.allows(0)
    }

    pub(crate) fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
