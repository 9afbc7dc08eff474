//! A copy of the process that answers one question.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::io::{Read, Write};
use std::marker::PhantomData;
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::stall::Stall;
use super::watchdog::{Pace, Staff, patrol, staff};
use crate::harness::budgets::BUDGETS;
use crate::harness::verdict::Verdict;

/// The process as it was when this was made. It ends with the thread that made it.
pub(crate) struct Fork<Question, Reply> {
    process: Option<libc::pid_t>,
    socket: UnixStream,
    types: PhantomData<fn(Question) -> Reply>,
}

/// Something that is used only in a copy, by one thread.
struct InCopy<T>(T);

// SAFETY: the value is taken out only in a copy of the process. There the thread that it came from
// is missing or is the watchdog, and never touches it or anything that it refers to.
unsafe impl<T> Send for InCopy<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for InCopy<T> {}

impl<T> InCopy<T> {
    fn take(self) -> T {
        self.0
    }
}

/// In a copy, the C library gives new threads the stacks of those that are missing, though the work
/// still refers to them. So a new thread asks for more than any of those has.
static STACK_BYTES: AtomicUsize = AtomicUsize::new(BUDGETS.stack_bytes);

fn keep_own_stack() {
    thread_local!(static IS_KEPT: Cell<bool> = const { Cell::new(false) });
    if IS_KEPT.replace(true) {
        return;
    }
    let (mut attributes, mut bytes) = (std::mem::MaybeUninit::uninit(), 0);
    // SAFETY: the attributes are read and destroyed only after they have been filled in.
    unsafe {
        let is_main = libc::syscall(libc::SYS_gettid) == libc::c_long::from(libc::getpid());
        if !is_main && libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0
        {
            libc::pthread_attr_getstacksize(attributes.as_ptr(), &mut bytes);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    STACK_BYTES.fetch_max(bytes + (256 << 10), Relaxed);
}

impl<Question: Serialize + DeserializeOwned, Reply: Serialize + DeserializeOwned>
    Fork<Question, Reply>
{
    pub(crate) fn start(pace: Pace, serve: &mut dyn FnMut(Question) -> Reply) -> Option<Self> {
        keep_own_stack();
        // Held, so that no thread that the copy lacks has them.
        let (stderr, mut staff) = (std::io::stderr().lock(), staff());
        let ((socket, mut theirs), parent) = (UnixStream::pair().ok()?, std::process::id());
        // SAFETY: the copy never returns from here, so nothing is dropped twice. The allocator
        // stays usable. Any other lock that another thread held stays taken, which is a stall.
        let process = unsafe { libc::fork() };
        if process != 0 {
            return (process > 0).then(|| Self {
                process: Some(process),
                socket,
                types: PhantomData,
            });
        }
        *staff = Staff { members: Vec::new(), has_watchdog: true };
        drop((staff, stderr, socket));
        // SAFETY: it takes plain numbers.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
        if std::os::unix::process::parent_id() == parent {
            _ = catch_unwind(AssertUnwindSafe(|| {
                let question = receive(&mut theirs)?;
                Self::answer(pace, &theirs, InCopy(|| serve(question)))
            }));
        }
        leave(1)
    }

    /// Works on a new thread, whose thread-locals are fresh, and keeps watch on this one.
    fn answer(pace: Pace, socket: &UnixStream, work: InCopy<impl FnOnce() -> Reply>) -> Option<()> {
        let socket = Mutex::new(socket);
        let reply = |reply: Result<Reply, Stall>| {
            let socket = socket.lock();
            leave(socket.iter().find_map(|socket| send(socket, &reply)).map_or(1, |()| 0))
        };
        thread::scope(|scope| {
            let work = || match catch_unwind(AssertUnwindSafe(work.take())) {
                Ok(done) => reply(Ok(done)),
                Err(_) => leave(101),
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES.load(Relaxed))
                .spawn_scoped(scope, work)
                .ok()?;
            reply(Err(patrol(pace).stall))
        })
    }

    pub(crate) fn ask(mut self, question: &Question) -> Result<Reply, Stall> {
        send(&self.socket, question).and_then(|()| receive(&mut self.socket)).unwrap_or_else(|| {
            Err(Stall {
                verdict: Verdict::RuntimeError,
                culprit: "the process".to_owned(),
                deed: format!("ended without a word ({})", self.wait()),
                moment: "some point".to_owned(),
                case: None,
                task: 0,
            })
        })
    }
}

impl<Question, Reply> Fork<Question, Reply> {
    fn wait(&mut self) -> ExitStatus {
        let mut status = 0;
        if let Some(process) = self.process.take() {
            // SAFETY: the child has not been waited for, so its number is still its own.
            unsafe {
                libc::kill(process, libc::SIGKILL);
                while libc::waitpid(process, &mut status, 0) < 0
                    && std::io::Error::last_os_error().raw_os_error() == Some(libc::EINTR)
                {
                }
            }
        }
        ExitStatus::from_raw(status)
    }
}

impl<Question, Reply> Drop for Fork<Question, Reply> {
    fn drop(&mut self) {
        self.wait();
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> Option<()> {
    socket.write_all(&postcard::to_stdvec(message).ok()?).ok()?;
    socket.shutdown(Shutdown::Write).ok()
}

fn receive<T: DeserializeOwned>(socket: &mut UnixStream) -> Option<T> {
    let mut bytes = Vec::new();
    socket.read_to_end(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}

fn leave(code: i32) -> ! {
    // SAFETY: it has no preconditions. Unlike `exit`, it flushes nothing that the parent will.
    unsafe { libc::_exit(code) }
}

/// A fork that any thread may ask, though what it serves belongs to one. Unless it is made early,
/// it is made when it is asked.
pub(crate) struct Standby<'a, Question, Reply> {
    serve: InCopy<&'a dyn Fn(Question) -> Reply>,
    early: Mutex<Option<Fork<Question, Reply>>>,
}

impl<'a, Question: Serialize + DeserializeOwned, Reply: Serialize + DeserializeOwned>
    Standby<'a, Question, Reply>
{
    pub(crate) fn new(is_early: bool, mut serve: &'a dyn Fn(Question) -> Reply) -> Self {
        keep_own_stack();
        let early = is_early.then(|| Fork::start(Pace::Patient, &mut serve)).flatten();
        Self { serve: InCopy(serve), early: early.into() }
    }

    /// With `may_fork` false, only an early one is asked.
    pub(crate) fn ask(&self, question: &Question, may_fork: bool) -> Option<Reply> {
        let late = || Fork::start(Pace::Patient, &mut |question| (self.serve.0)(question));
        let early = self.early.lock().ok()?.take();
        early.or_else(|| may_fork.then(late)?)?.ask(question).ok()
    }
}
