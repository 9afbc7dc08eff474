//! What each thread shows the watchdog: the engine that it has called, and on which case.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::fmt::Display;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU64};

use super::stall::Stall;

/// What an engine was asked for.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    Start,
    Step(usize),
    Answer,
    Invariant,
    Other,
}

/// An engine, by its place in a [`Subject`], and a moment. It fits in half a word.
#[derive(Clone, Copy)]
pub(crate) struct Call(u32);

impl Call {
    #[inline]
    pub(crate) fn new(engine: usize, moment: Moment) -> Self {
        let moment = match moment {
            Moment::Other => 0,
            Moment::Start => 1,
            Moment::Answer => 2,
            Moment::Invariant => 3,
            Moment::Step(number) => number.saturating_add(3).min(0xff_ffff) as u32,
        };
        Self(moment << 8 | engine.min(0xff) as u32)
    }

    pub(super) fn of_mark(mark: u64) -> Self {
        Self(mark as u32)
    }

    pub(super) fn engine(self) -> usize {
        (self.0 & 0xff) as usize
    }

    pub(super) fn moment(self) -> String {
        match self.0 >> 8 {
            0 => "some point".to_owned(),
            1 => "the start".to_owned(),
            2 => "the answer".to_owned(),
            3 => "an invariant, on a changed copy".to_owned(),
            step => format!("step {}", step - 3),
        }
    }
}

pub(super) struct Subject<'a> {
    pub(super) name: &'a (dyn Fn(usize) -> String + Sync),
    pub(super) case: Option<&'a (dyn Display + Sync)>,
}

/// More to say about a stall, before the process ends.
pub(crate) type CrashHandler<'a> = &'a (dyn Fn(&Stall) -> String + Sync);

#[derive(Default)]
pub(super) struct Slot {
    /// A count of calls, and below it the last [`Call`].
    calls: AtomicU64,
    /// Null outside any call. Both point into the thread's stack, under a [`Shown`].
    subject: AtomicPtr<()>,
    crash_handler: AtomicPtr<()>,
    pub(super) work: AtomicU64,
    pub(super) task: AtomicU64,
    /// The signal that has stopped the thread, or 0.
    pub(super) signal: AtomicI32,
    /// Whether that signal may go on to the handler that it would have had without us.
    pub(super) is_released: AtomicBool,
}

/// Stands for the subject of a thread that may never leave its call.
const SEIZED: *mut () = ptr::dangling_mut();

thread_local! {
    /// It has no destructor, so a signal handler may read it.
    pub(super) static SLOT: Cell<Option<&'static Slot>> = const { Cell::new(None) };
}

/// Tells the watchdog that a new call begins.
#[inline]
pub(crate) fn calling(call: Call) {
    if let Some(slot) = SLOT.get() {
        let count = (slot.calls.load(Relaxed) >> 32).wrapping_add(1);
        slot.calls.store(count << 32 | u64::from(call.0), Relaxed);
    }
}

/// Puts the earlier pointer back when it is dropped.
struct Shown<'a>(&'a AtomicPtr<()>, *mut ());

impl Shown<'_> {
    fn swap(place: &AtomicPtr<()>, new: *mut ()) -> *mut () {
        let is_free = |old| (old != SEIZED).then_some(new);
        place.fetch_update(AcqRel, Acquire, is_free).unwrap_or_else(|_| {
            loop {
                std::thread::park();
            }
        })
    }

    fn during<V, T>(place: &AtomicPtr<()>, value: &V, work: impl FnOnce() -> T) -> T {
        let _shown = Shown(place, Self::swap(place, ptr::from_ref(value).cast_mut().cast()));
        work()
    }
}

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        Self::swap(self.0, self.1);
    }
}

impl Slot {
    pub(super) fn show<T>(&self, subject: &Subject, work: impl FnOnce() -> T) -> T {
        Shown::during(&self.subject, subject, work)
    }

    pub(super) fn offer<T>(&self, crash_handler: CrashHandler, work: impl FnOnce() -> T) -> T {
        // A handler that is offered inside a call could be withdrawn while the thread is held in that call.
        if self.is_in_a_call() {
            work()
        } else {
            Shown::during(&self.crash_handler, &crash_handler, work)
        }
    }

    pub(super) fn is_in_a_call(&self) -> bool {
        !self.subject.load(Acquire).is_null()
    }

    /// A number that changes with every call.
    pub(super) fn mark(&self) -> u64 {
        self.calls.load(Relaxed)
    }

    /// Holds the thread in its call for good, if it is still in the one of this `mark`.
    pub(super) fn seize(
        &self,
        mark: u64,
    ) -> Option<(Call, &Subject<'_>, Option<CrashHandler<'_>>)> {
        let subject = self.subject.load(Acquire);
        if subject.is_null() || self.mark() != mark {
            return None;
        }
        self.subject.compare_exchange(subject, SEIZED, AcqRel, Acquire).ok()?;
        // SAFETY: each pointer was made from a reference, of this type, that outlives its `Shown`.
        // The thread now parks for ever when it drops the innermost subject's, and the crash handler
        // was offered outside that. What they refer to is `Sync`.
        let (subject, crash_handler) = unsafe {
            (
                &*subject.cast::<Subject>(),
                self.crash_handler.load(Acquire).cast::<CrashHandler>().as_ref(),
            )
        };
        Some((Call::of_mark(mark), subject, crash_handler.copied()))
    }
}
