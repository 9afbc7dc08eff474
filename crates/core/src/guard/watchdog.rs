//! Finds the call that will not return.
//!
//! It counts the processor time of one thread in one call, so a busy machine makes no hang. What a
//! call may take grows with its work, and with the time that this build takes for a plain loop.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::slot::{CrashHandler, Slot};
use super::stall::Stall;
use super::usage::Usage;
use crate::budgets::BUDGETS;
use crate::compare::verdict::Verdict;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Pace {
    Patient,
    /// For trying many cases that hang. What it finds must be confirmed.
    Hasty,
}

/// What one call may do beyond a step, in rounds of the plain loop.
#[derive(Clone, Copy)]
pub(crate) struct Work(pub(super) u64);

impl Work {
    pub(crate) const STEP: Self = Self(0);
    pub(crate) const UNKNOWN: Self = Self(u64::MAX);

    /// A search of a case with this cost. Even a fast one is given room for
    /// all of it.
    pub(crate) fn search(cost: u64, is_fast: bool) -> Self {
        Self(cost.saturating_mul(if is_fast { 20 } else { 1000 }).min(u64::MAX - 1))
    }
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) slot: &'static Slot,
    /// Its folder under `/proc`, where there is one.
    pub(super) folder: Option<PathBuf>,
    pub(super) is_alive: bool,
}

pub(super) struct Registry {
    pub(super) members: Vec<Member>,
    pub(super) has_watchdog: bool,
}

pub(super) fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { members: Vec::new(), has_watchdog: false });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What has been seen of one call.
#[derive(Default)]
struct Timer {
    mark: u64,
    /// What the thread and the process had used, when the call was first found slow.
    start: Option<[Usage; 2]>,
    /// A quarter of the time in which the thread wanted no processor, or could not be seen to.
    idle: Duration,
}

pub(super) struct Seized {
    pub(super) stall: Stall,
    pub(super) member: Member,
    pub(super) crash_handler: Option<CrashHandler<'static>>,
}

/// Returns when a thread has stalled. In a worker, every thread works for the engines.
pub(super) fn poll(pace: Pace, is_worker: bool) -> Seized {
    let tick = Duration::from_millis(if pace == Pace::Hasty { 5 } else { 50 });
    let mut timers: Vec<Timer> = Vec::new();
    loop {
        std::thread::sleep(tick);
        let registry = registry();
        timers.resize_with(registry.members.len(), Timer::default);
        for (member, timer) in registry.members.iter().zip(&mut timers) {
            let (slot, mark) = (member.slot, member.slot.mark());
            if !slot.is_in_a_call() || mark != timer.mark {
                *timer = Timer { mark, ..Timer::default() };
            } else if let Some((verdict, deed)) = timer.judge(member, pace, is_worker, tick)
                && let Some((call, subject, crash_handler)) = slot.seize(mark)
            {
                let (culprit, moment) = ((subject.name)(call.engine()), call.moment());
                let (case, task) = (subject.case.map(ToString::to_string), slot.task.load(Relaxed));
                let stall = Stall { verdict, culprit, deed, moment, case, task };
                return Seized { stall, member: member.clone(), crash_handler };
            }
        }
    }
}

impl Timer {
    fn judge(
        &mut self,
        member: &Member,
        pace: Pace,
        is_worker: bool,
        tick: Duration,
    ) -> Option<(Verdict, String)> {
        let crash = match member.slot.signal.load(Relaxed) {
            0 => None,
            6 => Some("aborted".to_owned()),
            11 => Some("overflowed its stack, or touched memory that is not its own".to_owned()),
            signal => Some(format!("crashed with signal {signal}")),
        };
        if let Some(deed) = crash {
            return Some((Verdict::RuntimeError, deed));
        }
        let own = member.folder.as_deref().and_then(Usage::of).unwrap_or_default();
        let all = Usage::of_process();
        let [first_own, first_all] = *self.start.get_or_insert([own, all]);
        self.idle += if own.is_running { Duration::ZERO } else { tick / 4 };
        // Memory is counted only for a whole process. Page faults show which thread took it.
        let [own_faults, all_faults] = [(own, first_own), (all, first_all)]
            .map(|(now, then)| now.faults.saturating_sub(then.faults));
        let megabytes = setting("TWINBOARD_CALL_MB").unwrap_or(BUDGETS.call_megabytes);
        if all.megabytes.saturating_sub(first_all.megabytes) as f64 > megabytes
            && (is_worker || 10 * own_faults > 9 * all_faults)
        {
            let deed = format!("took over {megabytes} MB in one call (TWINBOARD_CALL_MB)");
            return Some((Verdict::MemoryLimit, deed));
        }
        let spent = (own.time.saturating_sub(first_own.time) + self.idle).as_secs_f64();
        let least = setting("TWINBOARD_CALL_SECS").unwrap_or(BUDGETS.call_seconds);
        let (least, share) = if pace == Pace::Hasty { (0.02, 0.02) } else { (least, 1.0) };
        let more = || match member.slot.work.load(Relaxed) {
            u64::MAX => 12.0 * least,
            rounds => share * rounds as f64 * seconds_for_a_round(),
        };
        (spent > least && spent > least + more()).then(|| {
            let seconds = spent.round().max(1.0);
            (Verdict::TimeLimit, format!("hung: no return in {seconds} s (TWINBOARD_CALL_SECS)"))
        })
    }
}

fn setting(name: &str) -> Option<f64> {
    std::env::var(name).ok()?.parse().ok().filter(|&value| value > 0.0)
}

/// The least of several, since any one may be interrupted.
fn seconds_for_a_round() -> f64 {
    const ROUNDS: u32 = 2000;
    let time = |_| {
        let started = Instant::now();
        black_box((0..ROUNDS).fold(0_u32, |sum, round| black_box(sum ^ round)));
        started.elapsed().as_secs_f64() / f64::from(ROUNDS)
    };
    (0..5).map(time).fold(f64::MAX, f64::min).max(1e-9)
}
