//! The system calls that the standard library does not offer, in the shapes that we need.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

/// Does not reap the child, so its number cannot yet pass to another process.
pub(super) fn has_exited(pid: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(process::waitid(WaitId::Pid(pid), options), Ok(None))
}

/// Kills the unreaped child `pid`, and the process group that it leads, if any.
pub(super) fn kill_with_group(pid: Pid) {
    let _ = process::kill_process_group(pid, Signal::KILL);
    let _ = process::kill_process(pid, Signal::KILL);
}

/// Which of `files` can be read, or are closed, within `timeout`.
pub(super) fn wait_readable<const N: usize>(
    files: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> [bool; N] {
    let mut polled: Vec<PollFd> =
        files.iter().flatten().map(|file| PollFd::new(file, PollFlags::IN)).collect();
    // An interrupted wait reports nothing, and the caller comes back.
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    let mut events = polled.iter().map(|file| !file.revents().is_empty());
    files.map(|file| file.is_some() && events.next() == Some(true))
}

/// Sets limits that our children inherit: a deep stack as on the judge, and no core dumps.
pub(super) fn set_inherited_limits(stack_bytes: u64) {
    for (resource, wanted) in [(Resource::Stack, stack_bytes), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| wanted.min(maximum)));
        let _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
}

/// A file that becomes readable when `pid` exits.
#[cfg(target_os = "linux")]
pub(super) fn exit_watcher(pid: Pid) -> Option<OwnedFd> {
    process::pidfd_open(pid, process::PidfdFlags::empty()).ok()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn exit_watcher(_: Pid) -> Option<OwnedFd> {
    None
}

/// Makes orphaned descendants our children, so that even one that leaves its group is found.
#[cfg(target_os = "linux")]
pub(super) fn adopt_orphans() {
    let _ = process::set_child_subreaper(Some(process::getpid()));
}
