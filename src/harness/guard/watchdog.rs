//! Finds the call that will not return.
//!
//! It counts the processor time of one thread in one call, so a busy machine makes no hang. What a
//! call may take grows with its work, and with the time that this build takes for a plain loop.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::post::{LastWords, Post};
use super::stall::Stall;
use crate::harness::budgets::BUDGETS;
use crate::harness::verdict::Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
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

    /// A search of a case with this [cost](crate::Spec::cost). Even a fast one is given room for
    /// all of it.
    pub(crate) fn search(cost: u64, is_fast: bool) -> Self {
        Self(cost.saturating_mul(if is_fast { 20 } else { 1000 }).min(u64::MAX - 1))
    }
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) post: &'static Post,
    /// Its folder under `/proc`, where there is one.
    pub(super) folder: Option<PathBuf>,
    pub(super) is_alive: bool,
}

pub(super) struct Staff {
    pub(super) members: Vec<Member>,
    pub(super) has_watchdog: bool,
}

pub(super) fn staff() -> MutexGuard<'static, Staff> {
    static STAFF: Mutex<Staff> = Mutex::new(Staff { members: Vec::new(), has_watchdog: false });
    STAFF.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What has been seen of one call.
#[derive(Default)]
struct Vigil {
    mark: u64,
    /// The thread's processor time and the process's memory, when the call was first found slow.
    start: Option<(Duration, u64)>,
    /// A quarter of the time in which the thread wanted no processor, or could not be seen to.
    idle: Duration,
}

pub(super) struct Seized {
    pub(super) stall: Stall,
    pub(super) member: Member,
    pub(super) last_words: Option<LastWords<'static>>,
}

/// Returns when a thread has stalled.
pub(super) fn patrol(pace: Pace) -> Seized {
    let tick = Duration::from_millis(if pace == Pace::Hasty { 5 } else { 50 });
    let mut vigils: Vec<Vigil> = Vec::new();
    loop {
        std::thread::sleep(tick);
        let staff = staff();
        vigils.resize_with(staff.members.len(), Vigil::default);
        for (member, vigil) in staff.members.iter().zip(&mut vigils) {
            let (post, mark) = (member.post, member.post.mark());
            if !post.is_in_a_call() || mark != vigil.mark {
                *vigil = Vigil { mark, ..Vigil::default() };
            } else if let Some((verdict, deed)) = vigil.judge(member, pace, tick)
                && let Some((call, subject, last_words)) = post.seize(mark)
            {
                let (culprit, moment) = ((subject.name)(call.engine()), call.moment());
                let (case, task) = (subject.case.map(ToString::to_string), post.task.load(Relaxed));
                let stall = Stall { verdict, culprit, deed, moment, case, task };
                return Seized { stall, member: member.clone(), last_words };
            }
        }
    }
}

impl Vigil {
    fn judge(&mut self, member: &Member, pace: Pace, tick: Duration) -> Option<(Verdict, String)> {
        let crash = match member.post.signal.load(Relaxed) {
            0 => None,
            6 => Some("aborted".to_owned()),
            11 => Some("overflowed its stack, or touched memory that is not its own".to_owned()),
            signal => Some(format!("crashed with signal {signal}")),
        };
        if let Some(deed) = crash {
            return Some((Verdict::RuntimeError, deed));
        }
        let (is_running, time) = member.usage().unwrap_or_default();
        let (first_time, first_memory) = *self.start.get_or_insert((time, resident_megabytes()));
        self.idle += if is_running { Duration::ZERO } else { tick / 4 };
        let megabytes = setting("TWINBOARD_CALL_MB").unwrap_or(BUDGETS.call_megabytes);
        if resident_megabytes().saturating_sub(first_memory) as f64 > megabytes {
            let deed = format!("took over {megabytes} MB in one call (TWINBOARD_CALL_MB)");
            return Some((Verdict::MemoryLimit, deed));
        }
        let spent = (time.saturating_sub(first_time) + self.idle).as_secs_f64();
        let least = setting("TWINBOARD_CALL_SECS").unwrap_or(BUDGETS.call_seconds);
        let (least, share) = if pace == Pace::Hasty { (0.02, 0.02) } else { (least, 1.0) };
        let more = || match member.post.work.load(Relaxed) {
            u64::MAX => 12.0 * least,
            rounds => share * rounds as f64 * seconds_for_a_round(),
        };
        (spent > least && spent > least + more()).then(|| {
            let seconds = spent.round().max(1.0);
            (Verdict::TimeLimit, format!("hung: no return in {seconds} s (TWINBOARD_CALL_SECS)"))
        })
    }
}

impl Member {
    /// Whether the thread wants a processor, and how long it has had one.
    fn usage(&self) -> Option<(bool, Duration)> {
        let stat = fs::read_to_string(self.folder.as_ref()?.join("stat")).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = |at: usize| fields.get(at)?.parse::<u64>().ok();
        Some((fields[0] == "R", Duration::from_millis(10 * (ticks(11)? + ticks(12)?))))
    }
}

pub(super) fn resident_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or_default();
    line.trim_end_matches("kB").trim().parse().unwrap_or(0) / 1024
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
