//! Watches a running process against its limits.
//!
//! The time charged is processor time plus time spent asleep. Time spent waiting for a
//! processor is free, so a busy machine does not cause a time-limit verdict.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::process::limits::{Exit, Limits, TICK};

pub(super) struct Gauge {
    pid: Pid,
    limits: Limits,
    started: Instant,
    last_look: Instant,
    /// The processor time at the last look. A server has used some before it is first seen.
    last_cpu: Option<Duration>,
    pub(super) busy: Duration,
    pub(super) asleep: Duration,
}

struct Vitals {
    cpu: Duration,
    resident_bytes: u64,
    is_runnable: bool,
}

impl Gauge {
    pub fn start(pid: Pid, limits: Limits) -> Self {
        let now = Instant::now();
        Self {
            pid,
            limits,
            started: now,
            last_look: now,
            last_cpu: None,
            busy: Duration::ZERO,
            asleep: Duration::ZERO,
        }
    }

    /// The limit that has been passed, if any. It looks at most once a tick.
    pub fn check(&mut self) -> Option<Exit> {
        let waited = self.last_look.elapsed();
        if waited < TICK {
            return None;
        }
        self.last_look = Instant::now();
        let Some(reading) = read(self.pid) else {
            // Only the clock is known here; the exact figures come when the process is reaped.
            return (self.started.elapsed() > 2 * self.limits.time).then_some(Exit::OverTime);
        };
        let worked =
            reading.cpu.saturating_sub(self.last_cpu.replace(reading.cpu).unwrap_or(reading.cpu));
        self.busy += worked;
        if !reading.is_runnable {
            // A late look means that we were kept waiting ourselves, and saw nothing meanwhile.
            self.asleep += waited.min(3 * TICK).saturating_sub(worked);
        }
        let hopeless = self.started.elapsed() > 30 * self.limits.time + Duration::from_secs(10);
        if reading.resident_bytes > self.limits.memory_bytes {
            return Some(Exit::OverMemory);
        }
        (self.busy + self.asleep > self.limits.time || hopeless).then_some(Exit::OverTime)
    }
}

#[cfg(target_os = "linux")]
fn read(pid: Pid) -> Option<Vitals> {
    use rustix::param::{clock_ticks_per_second, page_size};
    let snapshot = super::procfs::snapshot(pid);
    Some(Vitals {
        cpu: Duration::from_secs(snapshot.cpu_ticks) / clock_ticks_per_second() as u32,
        resident_bytes: page_size() as u64 * snapshot.resident_pages,
        is_runnable: snapshot.is_runnable,
    })
}

#[cfg(not(target_os = "linux"))]
fn read(_: Pid) -> Option<Vitals> {
    None
}
