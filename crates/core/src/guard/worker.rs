//! Does one job in a fresh process: this same program, started again with the same arguments.
//!
//! The worker's standard input is a file that holds the request, and the reply is added to it. So
//! whatever an engine prints stays apart from both.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, exit};
use std::sync::{Mutex, OnceLock};
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::stall::Stall;
use super::watchdog::Pace;
use crate::budgets::BUDGETS;
use crate::compare::verdict::Verdict;

/// Set in a worker, to the number of the process that started it.
const PARENT: &str = "TWINBOARD_WORKER_OF";

static WORKER: OnceLock<(Pace, Mutex<File>)> = OnceLock::new();

/// Has a new worker answer `request`. The outer error means that none could be started.
pub fn ask<Reply: DeserializeOwned>(
    pace: Pace,
    request: &impl Serialize,
) -> io::Result<Result<Reply, Stall>> {
    let path = env::temp_dir().join(format!("twinboard-{:x}", fastrand::u64(..)));
    let mut file = File::create_new(&path)?;
    fs::remove_file(path)?;
    let request = postcard::to_stdvec(&(pace, request)).map_err(io::Error::other)?;
    file.write_all(&request)?;
    file.rewind()?;
    let status = Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(PARENT, std::process::id().to_string())
        .stdin(file.try_clone()?)
        .status()?;
    let mut reply = Vec::new();
    file.seek(SeekFrom::Start(request.len() as u64))?;
    file.read_to_end(&mut reply)?;
    Ok(postcard::from_bytes(&reply).unwrap_or_else(|_| {
        Err(Stall {
            verdict: Verdict::RuntimeError,
            culprit: "the process".to_owned(),
            deed: format!("ended without a word ({status})"),
            moment: "some point".to_owned(),
            case: None,
            task: 0,
        })
    }))
}

/// In a worker, gives the request to `work`, which ends the process by [`reply`]. In any other
/// process it does nothing.
pub fn serve<Request: DeserializeOwned + Send>(work: impl FnOnce(Request) + Send) {
    let Some(_parent) = env::var(PARENT).ok().and_then(|it| it.parse::<u32>().ok()) else {
        return;
    };
    let (mut file, mut bytes) = (standard_input().expect("a request"), Vec::new());
    file.read_to_end(&mut bytes).expect("a request");
    let (pace, request) = postcard::from_bytes(&bytes).expect("a request by this same program");
    _ = WORKER.set((pace, file.into()));
    #[cfg(unix)]
    thread::spawn(move || {
        while std::os::unix::process::parent_id() == _parent {
            thread::sleep(std::time::Duration::from_millis(200));
        }
        exit(1)
    });
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(BUDGETS.stack_bytes);
        _ = thread.spawn_scoped(scope, || work(request)).map(|it| it.join());
    });
    exit(101)
}

/// Ends this worker with its reply.
pub fn reply(done: impl Serialize) -> ! {
    finish(Ok(done))
}

pub(super) fn finish(outcome: Result<impl Serialize, Stall>) -> ! {
    // The lock is kept, so that a stall on another thread adds no second reply.
    let mut file = WORKER.get().expect("only a worker replies").1.lock().expect("the first reply");
    let written = postcard::to_stdvec(&outcome).map(|bytes| file.write_all(&bytes));
    exit(i32::from(!matches!(written, Ok(Ok(())))))
}

/// How soon a call counts as a hang, if this process is a worker.
pub(super) fn pace() -> Option<Pace> {
    WORKER.get().map(|(pace, _)| *pace)
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
