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
use super::post::{Call, LastWords, Moment, POST, Post, Subject, calling};
#[cfg(target_os = "linux")]
use super::signals;
use super::watchdog::{Member, Pace, Seized, Work, patrol, resident_megabytes, staff};
use crate::harness::budgets::BUDGETS;

static EXIT_CODE: OnceLock<u8> = OnceLock::new();

/// Calls an engine outside the lockstep, as a generator or a proof does. If it hangs or crashes,
/// the report then has its name and the case. `cost` is as for [`Spec::cost`](crate::Spec::cost),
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
    struct Outer(&'static Post, u64, Call);
    impl Drop for Outer {
        fn drop(&mut self) {
            self.0.work.store(self.1, Relaxed);
            calling(self.2);
        }
    }
    let post = post();
    let _outer = Outer(post, post.work.load(Relaxed), Call::of_mark(post.mark()));
    post.work.store(work.0, Relaxed);
    calling(Call::new(0, Moment::Other));
    post.show(&Subject { name, case }, calls)
}

/// If `work` stalls on this thread, `last_words` runs on another before the process ends.
pub(crate) fn with_last_words<T>(last_words: LastWords, work: impl FnOnce() -> T) -> T {
    post().offer(last_words, work)
}

/// Numbers what this thread does from now on, for a stall to tell.
pub(crate) fn begin_task(task: u64) {
    post().task.store(task, Relaxed);
}

/// A stall otherwise aborts, as test runners and fuzzers expect.
pub(crate) fn exit_on_stall(code: u8) {
    _ = EXIT_CODE.set(code);
}

#[inline]
fn post() -> &'static Post {
    POST.get().unwrap_or_else(enrol)
}

/// Frees a thread's post for the next thread.
struct Enrolment;

impl Drop for Enrolment {
    fn drop(&mut self) {
        let own = POST.take();
        let is_own = |member: &&mut Member| own.is_some_and(|it| std::ptr::eq(it, member.post));
        staff().members.iter_mut().filter(is_own).for_each(|member| member.is_alive = false);
    }
}

#[cold]
fn enrol() -> &'static Post {
    thread_local!(static ENROLMENT: Enrolment = const { Enrolment });
    _ = ENROLMENT.try_with(|_| ());
    // A fuzzer takes the watchdog's ticks for coverage, so a seed repeats only without it.
    let is_wanted = !std::env::var("TWINBOARD_WITHOUT").is_ok_and(|it| it.contains("watchdog"));
    if is_wanted {
        signals::catch_crashes();
    }
    let folder = std::fs::read_link("/proc/thread-self").ok().map(|it| Path::new("/proc").join(it));
    let mut staff = staff();
    let vacant = staff.members.iter().position(|member| !member.is_alive);
    let post = vacant.map_or_else(|| &*Box::leak(Box::default()), |at| staff.members[at].post);
    let member = Member { post, folder, is_alive: true };
    match vacant {
        Some(at) => staff.members[at] = member,
        None => staff.members.push(member),
    }
    if is_wanted && !std::mem::replace(&mut staff.has_watchdog, true) {
        // Where no thread can be started, the work goes unwatched.
        _ = thread::Builder::new().name("watchdog".into()).spawn(|| end(patrol(Pace::Patient)));
    }
    POST.set(Some(post));
    post
}

fn end(Seized { stall, member, last_words }: Seized) -> ! {
    // Not `eprintln`, which a test runner would keep back.
    let say = |words: &str| _ = writeln!(std::io::stderr(), "\n{words}");
    say(&stall.to_string());
    // On a thread of their own, since they may need a lock that the stalled one holds.
    let speaker = thread::spawn(move || last_words.map(|words| words(&stall)));
    let (tick, memory) = (Duration::from_millis(20), resident_megabytes());
    for _ in 0..BUDGETS.last_words.div_duration_f32(tick) as u32 {
        if speaker.is_finished() {
            speaker.join().iter().flatten().for_each(|words| say(words));
            break;
        }
        if resident_megabytes() > memory + 256 {
            signals::freeze(&member);
        }
        thread::sleep(tick);
    }
    match EXIT_CODE.get() {
        Some(&code) => std::process::exit(code.into()),
        None => std::process::abort(),
    }
}
