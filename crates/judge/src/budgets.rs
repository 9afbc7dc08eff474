//! How much work each stage of a command may do, counted as in the core's budgets.

use std::time::Duration;

use twinboard_core::budgets::{Allowance, Effort, effort, runs};

pub struct Stages {
    /// What a suite may cost, in runs of its costliest case.
    pub suite_runs: u64,
    /// One seed's search for a planted fault.
    pub scoring: Allowance,
    /// A fault's model is quicker than any program, so it can be asked much more.
    pub shrink_model: Effort,
    pub shrink_compiled: Effort,
    pub shrink_interpreted: Effort,
    /// Each run that stays slow takes twice as long as the limit.
    pub shrink_at_a_limit: Effort,
    /// Generating cases to learn a format from, and trying those for a smaller failure.
    pub examples: Allowance,
    /// The generated cases that a pass needs, where there is no suite.
    pub least_search: Allowance,
    /// A compiler, on the user's source and then on any other build of it.
    pub build: Duration,
    pub extra_build: Duration,
    /// How far past the limit a slow run goes, so that its answer is known.
    pub overtime: Duration,
    /// A quick failure is repeated, since a flaky program may agree with itself once.
    pub confirming: Allowance,
    /// Looking for a wrong answer in a program that is too slow.
    pub past_slowness: Allowance,
    /// The sanitizers after a pass, and on a failure.
    pub sanitizing: Allowance,
    pub inspecting: Allowance,
    /// The small cases that a name rests on, all later questions, and one round of those.
    pub naming_first: Allowance,
    pub naming_later: Allowance,
    pub naming_round: Allowance,
    /// Each of gathering answers and testing clues: for a compiled program, and for another.
    pub pointers: [Allowance; 2],
    /// Holding the models to those answers.
    pub suspecting: Allowance,
    /// Watching: all of it, the copy's build, one run of it, the trace of that run in C++, and the search for
    /// a case that shows a wrong move sooner.
    pub watching: Duration,
    pub watched_build: Duration,
    pub watched_run: Duration,
    pub trace_bytes: usize,
    pub shrink_watched: Effort,
    /// The generated cases that a patched program meets, after the suite.
    pub patch_check: Allowance,
}

pub const STAGES: Stages = Stages {
    suite_runs: 65,
    scoring: runs(20_000, 10_000),
    shrink_model: effort(runs(100_000, 2000), 20_000),
    shrink_compiled: effort(runs(3000, 10_000), 600),
    shrink_interpreted: effort(runs(3000, 10_000), 60),
    shrink_at_a_limit: effort(runs(60, 5000), 0),
    examples: runs(200, 2000),
    least_search: runs(300, 30_000),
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
