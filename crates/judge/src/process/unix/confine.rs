//! Confines a process on Linux: it writes only in one folder, signals nobody, and has no network.
//!
//! Landlock guards the files. A filter of system calls refuses the rest, since Landlock leaves a
//! file's mode and times open, and guards signals and sockets only in recent kernels.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const REFUSED: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_send_signal,
    libc::SYS_truncate,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // fchmodat2, setxattrat and removexattrat, which have these numbers on every processor.
    452,
    463,
    466,
];

#[cfg(target_arch = "x86_64")]
const REFUSED_OLD_FORMS: &[libc::c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const REFUSED_OLD_FORMS: &[libc::c_long] = &[];

static FILTER: LazyLock<Result<BpfProgram, seccompiler::BackendError>> = LazyLock::new(|| {
    let calls = REFUSED.iter().chain(REFUSED_OLD_FORMS).map(|&call| (call as _, Vec::new()));
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(calls.collect(), SeccompAction::Allow, refusal, processor)?.try_into()
});

/// Runs `start` so that every process that it starts is confined to `folder`.
pub(crate) fn confined<T: Send>(
    folder: &Path,
    start: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    // Both bind the calling thread for good, so it is one that is made for this.
    std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            guard_files(folder)?;
            let filter = FILTER.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
            seccompiler::apply_filter(filter).map_err(io::Error::other)?;
            start()
        });
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn guard_files(folder: &Path) -> io::Result<()> {
    let writing = AccessFs::from_write(ABI::V5);
    // We write in that folder too, and must not follow a link out of it.
    let allowed = writing & !(AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock);
    // Before its third version, Landlock lets any file be emptied. What came later is a bonus.
    let required = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_write(ABI::V3))
        .map_err(|_| io::Error::other("that needs Landlock, on Linux 6.2 or later"))?;
    let restrict = || {
        let rules = path_beneath_rules([folder, Path::new("/dev/null")], allowed);
        let ruleset = required.set_compatibility(CompatLevel::BestEffort).handle_access(writing)?;
        ruleset.create()?.add_rules(rules)?.restrict_self()
    };
    restrict().map(drop).map_err(io::Error::other)
}
