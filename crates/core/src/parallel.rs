//! Shares numbered tasks among threads, with a result that does not depend on their timing.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crate::budgets::BUDGETS;
use crate::guard::begin_task;

/// How a run of tasks ended.
pub struct Finished<Failure> {
    /// Every task below this number passed.
    pub passed: u64,
    /// The failure of task `passed`, if it failed.
    pub failure: Option<Failure>,
}

/// Runs `tasks`, one thread to a worker, until one fails or `goes_on` refuses the next number.
/// Tasks start in order and are never cut short, so the failure returned is the lowest one.
pub fn until_failure<Worker: Send, Failure: Send>(
    workers: &mut [Worker],
    tasks: Range<u64>,
    goes_on: impl Fn(u64) -> bool + Sync,
    run: impl Fn(&mut Worker, u64) -> Result<(), Failure> + Sync,
) -> Finished<Failure> {
    let (next, end) = (AtomicU64::new(tasks.start), AtomicU64::new(tasks.end));
    let work = |worker: &mut Worker| loop {
        let claim = |task: u64| (task < end.load(Relaxed) && goes_on(task)).then_some(task + 1);
        let task = next.fetch_update(Relaxed, Relaxed, claim).ok()?;
        begin_task(task);
        if let Err(failure) = run(worker, task) {
            end.fetch_min(task, Relaxed);
            return Some((task, failure));
        }
    };
    let lowest = thread::scope(|scope| {
        let builder = || thread::Builder::new().stack_size(BUDGETS.stack_bytes);
        let spawn =
            |worker| builder().spawn_scoped(scope, || work(worker)).expect("a thread starts");
        let threads: Vec<_> = workers.iter_mut().map(spawn).collect();
        let results = threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        results.flatten().min_by_key(|(task, _)| *task)
    });
    match lowest {
        Some((passed, failure)) => Finished { passed, failure: Some(failure) },
        None => Finished { passed: next.into_inner(), failure: None },
    }
}

/// The results of `tasks` numbered tasks, run on all cores, in order.
pub fn map<T: Send>(tasks: u64, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    map_with(&mut vec![(); all_cores()], tasks, |(), task| run(task))
}

/// The results of `tasks` tasks, run by `workers`, in order.
pub fn map_with<Worker: Send, T: Send>(
    workers: &mut [Worker],
    tasks: u64,
    run: impl Fn(&mut Worker, u64) -> T + Sync,
) -> Vec<T> {
    let mut shares: Vec<_> = workers.iter_mut().map(|worker| (worker, Vec::new())).collect();
    until_failure(
        &mut shares,
        0..tasks,
        |_| true,
        |(worker, done), task| {
            done.push((task, run(worker, task)));
            Ok::<_, ()>(())
        },
    );
    let mut results: Vec<(u64, T)> = shares.into_iter().flat_map(|(_, done)| done).collect();
    results.sort_by_key(|(task, _)| *task);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does two things at once, unless there is only one job.
pub fn both<First, Second: Send>(
    jobs: usize,
    first: impl FnOnce() -> First,
    second: impl FnOnce() -> Second + Send,
) -> (First, Second) {
    if jobs == 1 {
        return (first(), second());
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(BUDGETS.stack_bytes);
        let other = builder.spawn_scoped(scope, second).expect("a thread starts");
        (first(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn the_lowest_failure_wins_when_several_are_in_flight() {
        let all_started = Barrier::new(3);
        let finished = until_failure(
            &mut [(); 3],
            5..100,
            |_| true,
            |(), task| {
                all_started.wait();
                Err(task)
            },
        );
        assert_eq!((finished.passed, finished.failure), (5, Some(5)));
    }

    #[test]
    fn a_stopped_run_has_no_holes() {
        let mut sums = [0; 4];
        let finished = until_failure(
            &mut sums,
            0..u64::MAX,
            |task| task < 101,
            |sum, task| {
                *sum += task;
                Ok::<_, ()>(())
            },
        );
        assert_eq!((finished.passed, sums.iter().sum::<u64>()), (101, 5050));
    }
}
