//! Puts work under the watchdog, and ends the process if that work stalls.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

#[cfg(not(target_os = "linux"))]
use super::portable as signals;
#[cfg(target_os = "linux")]
use super::signals;
use super::slot::{Call, CrashHandler, Moment, SLOT, Slot, Subject, calling};
use super::usage::Usage;
use super::watchdog::{Member, Pace, Seized, Work, poll, registry};
use super::worker;
use crate::budgets::BUDGETS;

static EXIT_CODE: OnceLock<u8> = OnceLock::new();

/// Calls an engine outside the lockstep, as a generator or a proof does. If it hangs or crashes,
/// the report then has its name and the case. `cost` is as for [`Solver::cost`](crate::spec::extras::Solver::cost),
/// or 0 for what takes no time.
pub fn watched<T>(
    engine: &str,
    case: &(dyn Display + Sync),
    cost: u64,
    call: impl FnOnce() -> T,
) -> T {
    watch(&|_| engine.to_owned(), Some(case), Work::search(cost, true), call)
}

/// Runs `calls`, each of which may do this much `work` and is announced with [`calling`].
pub(crate) fn watch<T>(
    name: &(dyn Fn(usize) -> String + Sync),
    case: Option<&(dyn Display + Sync)>,
    work: Work,
    calls: impl FnOnce() -> T,
) -> T {
    struct Outer(&'static Slot, u64, Call);
    impl Drop for Outer {
        fn drop(&mut self) {
            self.0.work.store(self.1, Relaxed);
            calling(self.2);
        }
    }
    let slot = slot();
    let _outer = Outer(slot, slot.work.load(Relaxed), Call::of_mark(slot.mark()));
    slot.work.store(work.0, Relaxed);
    calling(Call::new(0, Moment::Other));
    slot.show(&Subject { name, case }, calls)
}

/// If `work` stalls on this thread, `crash_handler` runs on another before the process ends.
pub(crate) fn with_crash_handler<T>(crash_handler: CrashHandler, work: impl FnOnce() -> T) -> T {
    slot().offer(crash_handler, work)
}

/// Numbers what this thread does from now on, for a stall to tell.
pub(crate) fn begin_task(task: u64) {
    slot().task.store(task, Relaxed);
}

/// A stall otherwise aborts, as test runners and fuzzers expect.
pub fn exit_on_stall(code: u8) {
    _ = EXIT_CODE.set(code);
}

#[inline]
fn slot() -> &'static Slot {
    SLOT.get().unwrap_or_else(enrol)
}

/// Frees a thread's slot for the next thread.
struct Enrolment;

impl Drop for Enrolment {
    fn drop(&mut self) {
        let own = SLOT.take();
        let is_own = |member: &&mut Member| own.is_some_and(|it| std::ptr::eq(it, member.slot));
        registry().members.iter_mut().filter(is_own).for_each(|member| member.is_alive = false);
    }
}

#[cold]
fn enrol() -> &'static Slot {
    thread_local!(static ENROLMENT: Enrolment = const { Enrolment });
    _ = ENROLMENT.try_with(|_| ());
    // A fuzzer takes the watchdog's ticks for coverage, so a seed repeats only without it.
    let pace = worker::pace();
    let is_wanted = pace.is_some()
        || !std::env::var("TWINBOARD_WITHOUT").is_ok_and(|it| it.contains("watchdog"));
    if is_wanted {
        signals::catch_crashes();
    }
    let folder = std::fs::read_link("/proc/thread-self").ok().map(|it| Path::new("/proc").join(it));
    let mut registry = registry();
    let vacant = registry.members.iter().position(|member| !member.is_alive);
    let slot = vacant.map_or_else(|| &*Box::leak(Box::default()), |at| registry.members[at].slot);
    let member = Member { slot, folder, is_alive: true };
    match vacant {
        Some(at) => registry.members[at] = member,
        None => registry.members.push(member),
    }
    if is_wanted && !std::mem::replace(&mut registry.has_watchdog, true) {
        // Where no thread can be started, the work goes unwatched.
        _ = thread::Builder::new().name("watchdog".into()).spawn(move || match pace {
            Some(pace) => worker::finish(Err::<(), _>(poll(pace, true).stall)),
            None => end(poll(Pace::Patient, false)),
        });
    }
    SLOT.set(Some(slot));
    slot
}

fn end(Seized { stall, member, crash_handler }: Seized) -> ! {
    // Not `eprintln`, which a test runner would keep back.
    let say = |words: &str| _ = writeln!(std::io::stderr(), "\n{words}");
    say(&stall.to_string());
    let has_crashed = member.slot.signal.load(Relaxed) != 0;
    // On a thread of its own, since it may need a lock that the stalled one holds.
    let speaker = thread::spawn(move || crash_handler.map(|words| words(&stall)));
    let (tick, memory) = (Duration::from_millis(20), Usage::of_process().megabytes);
    for _ in 0..BUDGETS.crash_handler.div_duration_f32(tick) as u32 {
        if speaker.is_finished() {
            speaker.join().iter().flatten().for_each(|words| say(words));
            break;
        }
        if Usage::of_process().megabytes > memory + 256 {
            signals::freeze(&member);
        }
        thread::sleep(tick);
    }
    if let Some(&code) = EXIT_CODE.get() {
        std::process::exit(code.into());
    }
    if has_crashed {
        // A sanitizer has its own report to add, and then ends the process.
        member.slot.is_released.store(true, Relaxed);
        thread::sleep(Duration::from_secs(20));
    }
    std::process::abort()
}
