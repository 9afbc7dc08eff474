//! Stops a thread that crashes in an engine, so that the watchdog can say where.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

use libc::{SIGABRT, SIGBUS, SIGILL, SIGSEGV, c_int, c_void, sigaction, siginfo_t, stack_t};

use super::slot::SLOT;
use super::watchdog::Member;

const CRASHES: [c_int; 4] = [SIGABRT, SIGSEGV, SIGBUS, SIGILL];

/// The handlers that were in place, which get each crash once it has been reported.
static EARLIER: OnceLock<[sigaction; 4]> = OnceLock::new();

pub(super) fn catch_crashes() {
    thread_local!(static STACK: OnceCell<Option<SignalStack>> = const { OnceCell::new() });
    _ = STACK.try_with(|stack| _ = stack.get_or_init(SignalStack::unless_present));
    EARLIER.get_or_init(|| {
        // SAFETY: all zeros is a valid `sigaction`, and `stop` is safe to run in a signal.
        CRASHES.map(|signal| unsafe {
            let (mut ours, mut earlier): (sigaction, sigaction) = (zeroed(), zeroed());
            ours.sa_sigaction = stop as *const () as usize;
            ours.sa_flags = libc::SA_ONSTACK | libc::SA_SIGINFO;
            libc::sigaction(signal, &ours, &mut earlier);
            earlier
        })
    });
}

extern "C" fn stop(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    if let Some(slot) = SLOT.get().filter(|slot| slot.is_in_a_call()) {
        slot.signal.store(signal, Relaxed);
        while !slot.is_released.load(Relaxed) {
            // SAFETY: with no descriptors it only waits, and it is allowed in a signal.
            unsafe { libc::poll(null_mut(), 0, 50) };
        }
    }
    let at = CRASHES.iter().position(|&crash| crash == signal);
    let earlier = EARLIER.get().zip(at).map(|(all, at)| all[at]);
    // SAFETY: an action that is neither of the two constants is a handler, of the type that its
    // flags say. The other calls are allowed in a signal.
    unsafe {
        match earlier.filter(|it| ![libc::SIG_DFL, libc::SIG_IGN].contains(&it.sa_sigaction)) {
            Some(it) if it.sa_flags & libc::SA_SIGINFO != 0 => {
                type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);
                std::mem::transmute::<usize, Handler>(it.sa_sigaction)(signal, info, context);
            }
            Some(it) => std::mem::transmute::<usize, extern "C" fn(c_int)>(it.sa_sigaction)(signal),
            None => {
                libc::signal(signal, libc::SIG_DFL);
                libc::raise(signal);
            }
        }
    }
}

/// Stops a thread that has been seized.
pub(super) fn freeze(member: &Member) {
    let name = member.folder.as_ref().and_then(|folder| folder.file_name()?.to_str());
    if let Some(thread) = name.and_then(|name| name.parse::<libc::pid_t>().ok()) {
        // SAFETY: the thread is ours and is in a call for good, so it runs `stop` and stays there.
        unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), thread, SIGABRT) };
    }
}

/// Room for a handler on a thread whose own stack is full. A fuzzer's threads have none.
struct SignalStack {
    _room: Vec<u8>,
}

impl SignalStack {
    fn unless_present() -> Option<Self> {
        // SAFETY: all zeros is a valid `stack_t`, and the room is withdrawn before it is freed.
        unsafe {
            let mut present: stack_t = zeroed();
            libc::sigaltstack(null(), &mut present);
            (present.ss_flags & libc::SS_DISABLE != 0).then(|| {
                let mut room = vec![0; 1 << 18];
                let (ss_sp, ss_size) = (room.as_mut_ptr().cast(), room.len());
                libc::sigaltstack(&stack_t { ss_sp, ss_size, ss_flags: 0 }, null_mut());
                Self { _room: room }
            })
        }
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        let none = stack_t { ss_sp: null_mut(), ss_size: 0, ss_flags: libc::SS_DISABLE };
        // SAFETY: it only reads the argument.
        unsafe { libc::sigaltstack(&none, null_mut()) };
    }
}
