//! Runs a program on one case at a time, in a working folder of its own.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::launch::Launch;
use crate::process::{Exit, Limits, Rights, Run, Server, most_bytes};
use crate::program::{LocalFiles, Program, RUN_DEPTH};
use crate::source::{INPUT_FILE, pattern};
use crate::warm::{Opinion, Warm};
use crate::{process, warm};

/// Leftover processes are swept up once in this many runs, and at the end.
const SWEEP_INTERVAL: u64 = 16;
/// A launcher that keeps needing a restart is slower than none.
const MAX_RESTARTS: u32 = 4;
/// A new launcher's first run gets this much more. Windows charges a part of the clock too.
const START_UP: Duration = Duration::from_millis(if cfg!(windows) { 5000 } else { 500 });

pub struct Runner<'a> {
    pub program: &'a Program,
    root: PathBuf,
    pub folder: PathBuf,
    input: File,
    pub is_confined: bool,
    server: Option<Server>,
    restarts: u32,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program) -> Result<Self> {
        static RUNNERS: AtomicU64 = AtomicU64::new(0);
        let root = program.workspace.path().join(format!("run-{}", RUNNERS.fetch_add(1, Relaxed)));
        let folder = root.join(RUN_DEPTH);
        let (input, is_confined) = (furnish(program, &folder)?, program.is_confined);
        Ok(Self { program, root, folder, input, is_confined, server: None, restarts: 0 })
    }

    /// Runs the program in a fresh process, for `time` at most.
    pub fn cold(&mut self, input: &str, time: Duration) -> Result<Run> {
        let Program { built, limits, .. } = self.program;
        self.launch(&built.cold, input, Limits { time, ..*limits })
    }

    /// Runs any build of the program in a fresh process.
    pub fn launch(&mut self, launch: &Launch, input: &str, limits: Limits) -> Result<Run> {
        self.lay_out(input)?;
        self.start(launch, limits).map(|run| self.with_output_file(run, input))
    }

    /// Makes these the program's local files, in place of any earlier ones.
    pub(super) fn use_files(&mut self, files: LocalFiles) {
        let earlier = std::mem::replace(&mut *self.program.local_files(), files);
        let names = earlier.supplied.iter().chain(earlier.kept.iter().map(|(name, _)| name));
        names.filter_map(|name| self.local_path(name)).for_each(|path| _ = fs::remove_file(path));
    }

    /// The file that a failed run says it could not find, if it is one that can be supplied.
    pub(super) fn missing_file(&self, run: &Run) -> Option<String> {
        let words = String::from_utf8_lossy(&run.stderr);
        let complaint = r"No such file or directory: '([^'\n]+)'|ENOENT[^\n]*open '([^'\n]+)'|(?:FileNotFound|NoSuchFile)Exception: ([^\n]+?)(?: \(|\r?\n)";
        let found = pattern(complaint)
            .captures(&words)?
            .iter()
            .skip(1)
            .flatten()
            .next()?
            .as_str()
            .replace("\\\\", "\\");
        let name = Path::new(&found)
            .strip_prefix(&self.folder)
            .map_or(found.clone(), |name| name.to_string_lossy().into_owned());
        (self.local_path(&name).is_some() && !self.program.local_files().supplied.contains(&name))
            .then_some(name)
    }

    /// Runs the program in its launcher, or returns `None` if that gives no opinion.
    pub fn warm(&mut self, input: &str) -> Result<Option<Run>> {
        let Some(warm) = self.program.built.warm.as_ref().filter(|_| self.restarts <= MAX_RESTARTS)
        else {
            return Ok(None);
        };
        self.served(warm, &warm.program, input, self.program.limits)
    }

    /// Has a launcher run the script or the classes at `program`.
    pub fn served(
        &mut self,
        warm: &Warm,
        program: &OsStr,
        input: &str,
        mut limits: Limits,
    ) -> Result<Option<Run>> {
        self.lay_out(input)?;
        if self.server.is_none() {
            self.server = Server::start(&mut self.command(&warm.launcher), self.rights()).ok();
            self.restarts += 1;
            limits.time += START_UP;
        }
        let started = Instant::now();
        let (exit, stdout) = match warm::ask(&mut self.server, program.as_encoded_bytes(), limits)?
        {
            Opinion::Printed(stdout) => (Exit::Code(0), stdout),
            Opinion::Crashed => (Exit::Code(1), Vec::new()),
            Opinion::TooSlow => (Exit::OverTime, Vec::new()),
            Opinion::None => return Ok(None),
        };
        self.count_run();
        // Only the launcher's meter can tell a slow run from a busy machine.
        let time = started.elapsed().min(self.program.limits.time);
        Ok(Some(self.with_output_file(
            Run { exit, stdout, stderr: Vec::new(), time, peak_bytes: 0 },
            input,
        )))
    }

    fn command(&self, launch: &Launch) -> Command {
        let mut command = launch.command(&self.folder);
        command.envs(self.is_confined.then_some(("TMPDIR", &self.root)));
        if self.program.local_files().is_home {
            command.envs(["HOME", "USERPROFILE"].map(|name| (name, &self.folder)));
            // Java asks the system for the home folder, and Python has the user's packages there.
            command.env("_JAVA_OPTIONS", "-Duser.home=.");
            let packages = std::env::var_os("PYTHONUSERBASE").map(PathBuf::from);
            let packages = packages.or_else(|| Some(std::env::home_dir()?.join(".local")));
            command.envs(
                packages.filter(|_| cfg!(target_os = "linux")).map(|it| ("PYTHONUSERBASE", it)),
            );
        }
        command
    }

    fn rights(&self) -> Rights<'_> {
        if self.is_confined { Rights::Confined(&self.root) } else { Rights::Users }
    }

    fn start(&self, launch: &Launch, limits: Limits) -> Result<Run> {
        let run = process::run(
            &mut self.command(launch),
            Some(&self.folder.join(INPUT_FILE)),
            limits,
            self.rights(),
        )
        .with_context(|| format!("cannot run {}", self.program.name))?;
        // These are the shells' codes for a command that they cannot find or start.
        if matches!((launch, &run.exit), (Launch::Shell(_), Exit::Code(126 | 127 | 9009)))
            && self.program.runs() == 0
        {
            bail!("cannot run --cmd: {}", self.program.in_users_terms(&run.stderr));
        }
        self.count_run();
        Ok(run)
    }

    fn count_run(&self) {
        if self.program.runs.fetch_add(1, Relaxed) % SWEEP_INTERVAL == SWEEP_INTERVAL - 1 {
            process::clean_up();
        }
    }

    /// Where `name` leads from the working folder, if that is inside this runner's own.
    fn local_path(&self, name: &str) -> Option<PathBuf> {
        let mut path = self.folder.clone();
        for part in Path::new(name).components() {
            match part {
                Component::Normal(part) => path.push(part),
                Component::ParentDir => _ = path.pop(),
                Component::CurDir => {}
                _ => return None,
            }
        }
        path.starts_with(&self.root).then_some(path)
    }

    fn supplied_paths(&self) -> Vec<PathBuf> {
        self.program
            .local_files()
            .supplied
            .iter()
            .filter_map(|name| self.local_path(name))
            .collect()
    }

    fn lay_out(&mut self, input: &str) -> Result<()> {
        // A program may have cleared out its folder.
        if !self.folder.join(INPUT_FILE).exists() {
            (self.input, self.server) = (furnish(self.program, &self.folder)?, None);
        }
        // A guessed name may be no possible file, which matters only if the program opens it.
        self.supplied_paths().iter().for_each(|path| _ = put(path, input.as_bytes()));
        let kept = self.program.local_files().kept.clone();
        for (name, original) in kept {
            let _ = self.local_path(&name).map(|path| put(&path, &fs::read(original)?));
        }
        // Written over and not truncated first, which some file systems follow with a flush.
        let written = self.input.rewind().and_then(|()| self.input.write_all(input.as_bytes()));
        written
            .and_then(|()| self.input.set_len(input.len() as u64))
            .context("cannot write to the temporary folder")
    }

    /// A program that prints nothing may have written its answer over one of the supplied files.
    fn with_output_file(&self, mut run: Run, input: &str) -> Run {
        for path in self.supplied_paths() {
            if run.stdout.is_empty() {
                let _ = File::open(path)
                    .and_then(|file| file.take(most_bytes() as u64).read_to_end(&mut run.stdout));
                let supplied =
                    if run.stdout.starts_with(input.as_bytes()) { input.len() } else { 0 };
                run.stdout.drain(..supplied);
            }
        }
        run
    }
}

/// Makes a working folder with the source in it, and returns its input file.
fn furnish(program: &Program, folder: &Path) -> Result<File> {
    let furnish = || {
        fs::create_dir_all(folder)?;
        if let Some(source) = &program.source {
            for name in source.companions.iter().chain([&source.file_name()]) {
                put(&folder.join(name), &fs::read(program.workspace.path().join(name))?)?;
            }
        }
        File::create(folder.join(INPUT_FILE))
    };
    furnish().context("cannot write to the temporary folder")
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _ = fs::remove_file(path);
    fs::write(path, bytes).or_else(|_| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        fs::write(path, bytes)
    })
}
