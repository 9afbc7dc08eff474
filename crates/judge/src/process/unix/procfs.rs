//! What Linux tells of running processes.

use std::fs;

use rustix::process::Pid;
use twinboard_core::guard::stat_fields;

/// A process and all below it, at one moment.
#[derive(Default)]
pub(super) struct Snapshot {
    pub(super) cpu_ticks: u64,
    pub(super) resident_pages: u64,
    /// Whether any thread is running or waiting for a processor.
    pub(super) is_runnable: bool,
}

fn threads(pid: Pid) -> impl Iterator<Item = std::path::PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&number| number > 0)?)
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let listed: Vec<String> = threads(pid)
        .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        .collect();
    if !listed.is_empty() {
        return listed
            .iter()
            .flat_map(|pids| pids.split_whitespace())
            .filter_map(parse_pid)
            .collect();
    }
    // Not every kernel has those lists.
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = all.filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    pids.filter(|other: &Pid| {
        stat_fields(format!("/proc/{other}/stat")).get(1) == Some(&pid.to_string())
    })
    .collect()
}

pub(super) fn group_of(pid: Pid) -> Option<Pid> {
    parse_pid(stat_fields(format!("/proc/{pid}/stat")).get(2)?)
}

pub(super) fn snapshot(root: Pid) -> Snapshot {
    const CPU_FIELDS: std::ops::Range<usize> = 11..15;
    const RESIDENT_FIELD: usize = 21;
    let mut snapshot = Snapshot::default();
    let mut pending = vec![root];
    while let Some(pid) = pending.pop() {
        let fields = stat_fields(format!("/proc/{pid}/stat"));
        let number = |index: usize| {
            fields.get(index).and_then(|field| field.parse::<u64>().ok()).unwrap_or(0)
        };
        snapshot.cpu_ticks += CPU_FIELDS.map(number).sum::<u64>();
        snapshot.resident_pages += number(RESIDENT_FIELD);
        let is_runnable = |thread: std::path::PathBuf| {
            stat_fields(thread.join("stat"))
                .first()
                .is_some_and(|state| state == "R" || state == "D")
        };
        snapshot.is_runnable = snapshot.is_runnable || threads(pid).any(is_runnable);
        pending.extend(children(pid));
    }
    snapshot
}
