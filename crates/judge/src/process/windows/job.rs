//! A child in a Job Object, which meters it and ends it with everything that it started.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    WaitForSingleObject,
};

// The standard library does not give out the first thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
#[derive(Default)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

pub(super) struct JobObject {
    handle: OwnedHandle,
    pub child: Child,
}

/// Children inherit this, so a crash or a missing library ends them and opens no dialog.
pub(super) fn forbid_dialogs() {
    // SAFETY: it takes flags alone.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The most memory that a process has had resident.
fn peak_bytes(process: &impl AsRawHandle) -> u64 {
    let (mut counters, size) =
        (PROCESS_MEMORY_COUNTERS::default(), size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
    // SAFETY: the handle is open, and `counters` has the size that is passed.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.PeakWorkingSetSize as u64
}

impl JobObject {
    /// The child starts suspended, so that it can start nothing before it is in the job.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nothing else owns.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (job, class) = (handle.as_raw_handle(), JobObjectExtendedLimitInformation);
        let (start, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the job is open, and `limits` is the structure of that class, with its size.
        succeeded(unsafe { SetInformationJobObject(job, class, start, size) })?;
        // In a group of its own it does not get Ctrl-C, which would pass for its own failure.
        let child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let (process, owner) = (child.as_raw_handle(), Self { handle, child });
        // SAFETY: `owner` keeps both handles open.
        succeeded(unsafe { AssignProcessToJobObject(job, process) })?;
        // SAFETY: as above.
        match unsafe { NtResumeProcess(process) } {
            0 => Ok(owner),
            status => Err(io::Error::other(format!("it did not start (status {status:#x})"))),
        }
    }

    /// `T` is the structure of that `class`, and holds only numbers.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (mut answer, job) = (T::default(), self.handle.as_raw_handle());
        let start: *mut c_void = (&raw mut answer).cast();
        // SAFETY: the job is open, at most the given size is written, and any bits are a valid `T`.
        unsafe { QueryInformationJobObject(job, class, start, size_of::<T>() as u32, null_mut()) };
        answer
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        self.query(JobObjectBasicAccountingInformation)
    }

    pub(super) fn processor_time(&self) -> Duration {
        let accounts = self.accounts();
        Duration::from_nanos(100 * (accounts.TotalUserTime + accounts.TotalKernelTime) as u64)
    }

    /// The job's own figure is of committed memory. That counts an array that is never touched,
    /// which the judge does not.
    pub fn peak_bytes(&self) -> u64 {
        let Members { listed, ids, .. } = self.query(JobObjectBasicProcessIdList);
        let open = |&id: &usize| {
            // SAFETY: the result is null or a handle that nothing else owns.
            let process = unsafe {
                let opened = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32);
                HandleOrNull::from_raw_handle(opened)
            };
            OwnedHandle::try_from(process).ok()
        };
        let others = ids.iter().take(listed as usize).filter(|&&id| id != self.child.id() as usize);
        peak_bytes(&self.child) + others.filter_map(open).map(|it| peak_bytes(&it)).sum::<u64>()
    }

    /// Returns when the child has ended, or after `time`.
    pub fn wait(&self, time: Duration) {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), time.as_millis() as u32) };
    }
}

/// It waits, since a folder cannot be removed while a process runs in it.
impl Drop for JobObject {
    fn drop(&mut self) {
        // SAFETY: the job is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        let _ = (self.child.kill(), self.child.wait());
        let started = Instant::now();
        while self.accounts().ActiveProcesses > 0 && started.elapsed() < Duration::from_secs(2) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
