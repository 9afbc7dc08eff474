//! The system calls that the standard library does not offer, each behind a safe function.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use libc::pid_t;

/// What one process used, with the children that it waited for.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) peak_bytes: u64,
}

impl From<libc::rusage> for Usage {
    fn from(usage: libc::rusage) -> Self {
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Self {
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_bytes: usage.ru_maxrss as u64 * unit,
        }
    }
}

fn no_usage() -> libc::rusage {
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    unsafe { std::mem::zeroed() }
}

pub(super) fn own_usage() -> Usage {
    let mut usage = no_usage();
    // SAFETY: the pointer is to a live `rusage`.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    usage.into()
}

/// Waits for the child `pid`, and returns what that child alone used.
pub(super) fn reap(pid: pid_t) -> io::Result<(ExitStatus, Usage)> {
    let (mut status, mut usage) = (0, no_usage());
    // SAFETY: both pointers are to live values of the right types.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), usage.into()))
}

/// Does not reap the child, so its number cannot yet pass to another process.
pub(super) fn has_exited(pid: pid_t) -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: `siginfo_t` is plain integers, and the pointer is to a live one.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(libc::P_PID, pid as libc::id_t, &mut info, options) < 0 || info.si_signo != 0
    }
}

/// Kills the unreaped child `pid`, and the process group that it leads, if any.
pub(super) fn kill_with_group(pid: pid_t) {
    // SAFETY: `kill` touches no memory.
    unsafe {
        libc::kill(-pid, libc::SIGKILL);
        libc::kill(pid, libc::SIGKILL);
    }
}

/// Which of `files` can be read, or are closed, within `timeout`.
pub(super) fn wait_readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> [bool; N] {
    let mut polled = files.map(|file| libc::pollfd {
        fd: file.map_or(-1, |file| file.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer and the length describe one live array.
    unsafe {
        libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, timeout.as_millis() as libc::c_int)
    };
    polled.map(|file| file.revents != 0)
}

/// Sets limits that our children inherit: a deep stack as on the judge, and no core dumps.
pub(super) fn set_inherited_limits(stack_bytes: libc::rlim_t) {
    for (resource, wanted) in [(libc::RLIMIT_STACK, stack_bytes), (libc::RLIMIT_CORE, 0)] {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls get a pointer to a live `rlimit`.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = wanted.min(limit.rlim_max);
                libc::setrlimit(resource, &limit);
            }
        }
    }
}

/// A file that becomes readable when `pid` exits.
#[cfg(target_os = "linux")]
pub(super) fn exit_watcher(pid: pid_t) -> Option<OwnedFd> {
    use std::os::fd::FromRawFd;
    // SAFETY: the call takes two integers, and a result of zero or more is a new descriptor
    // that nothing else owns.
    unsafe {
        let file = libc::syscall(libc::SYS_pidfd_open, pid, 0);
        (file >= 0).then(|| OwnedFd::from_raw_fd(file as libc::c_int))
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn exit_watcher(_: pid_t) -> Option<OwnedFd> {
    None
}

/// Makes orphaned descendants our children, so that even one that leaves its group is found.
#[cfg(target_os = "linux")]
pub(super) fn adopt_orphans() {
    // SAFETY: this option takes integers only.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// The length of a clock tick and the size of a page: the units of `/proc`.
#[cfg(target_os = "linux")]
pub(super) fn procfs_units() -> (Duration, u64) {
    // SAFETY: `sysconf` takes and returns integers.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) }.max(1));
    (Duration::from_secs(1) / ticks as u32, page as u64)
}
