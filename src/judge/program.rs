//! A solution that is ready to run, and the temporary folder that holds it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::language::Language;
use super::process::{self, Limits};
use crate::harness::Info;
use crate::text::escape;

/// How the user wants a solution run.
pub(crate) struct Settings {
    pub(crate) info: &'static Info,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_mb: Option<u64>,
    pub(crate) warm: bool,
    pub(crate) pypy: bool,
}

impl Settings {
    /// A limit that the user gives is the limit; the judge's gets its allowance.
    pub(super) fn limits(&self, language: Language) -> Limits {
        let time = language.allowed_time(self.info.time_limit);
        let memory_mb = language.allowed_memory_mb(self.info.memory_limit_mb);
        Limits {
            time: self.time_limit.unwrap_or(time),
            memory_bytes: self.memory_limit_mb.unwrap_or(memory_mb) << 20,
        }
    }
}

/// A command line that can be started many times.
#[derive(Clone)]
pub(super) enum Launch {
    Direct {
        words: Vec<OsString>,
        environment: Vec<(&'static str, OsString)>,
    },
    /// `--cmd`, which runs in the user's own folder.
    Shell(String),
}

impl Launch {
    pub(super) fn new(program: impl Into<OsString>) -> Self {
        Self::Direct { words: vec![program.into()], environment: Vec::new() }
    }

    pub(super) fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        if let Self::Direct { words, .. } = &mut self {
            words.extend(arguments.into_iter().map(Into::into));
        }
        self
    }

    pub(super) fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        if let Self::Direct { environment, .. } = &mut self {
            environment.push((name, value.into()));
        }
        self
    }

    pub(super) fn command(&self, folder: &Path) -> Command {
        match self {
            Self::Shell(script) => process::shell(script),
            Self::Direct { words, environment } => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).envs(environment.iter().cloned()).current_dir(folder);
                command
            }
        }
    }
}

/// The temporary folder of one build. Dropping it ends every leftover process, then removes it.
pub(super) struct Workspace {
    path: PathBuf,
    _folder: TempDir,
}

impl Workspace {
    pub(super) fn new() -> Result<Self> {
        process::prepare();
        let folder = tempfile::Builder::new()
            .prefix("twinboard-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        Ok(Self { path: std::path::absolute(folder.path())?, _folder: folder })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        process::clean_up();
    }
}

pub(crate) struct Program {
    /// The file or command, as the user gave it.
    pub(super) name: String,
    pub(super) workspace: Workspace,
    /// Our copy of the source, for putting the user's name back into messages.
    pub(super) copy: Option<PathBuf>,
    pub(super) limits: Limits,
    /// Whether a run takes about a millisecond, so that thousands can be spent on shrinking.
    pub(super) is_native: bool,
    /// Whether `--pypy` would run it faster.
    pub(super) is_cpython: bool,
    pub(super) cold: Launch,
    /// A server that runs the program without starting a new interpreter.
    pub(super) warm: Option<Launch>,
    /// Builds the program with sanitizers, and runs that build.
    pub(super) sanitized: Option<[Launch; 2]>,
    pub(super) reads_file: Option<String>,
    pub(super) writes_file: bool,
    pub(super) runs: AtomicU64,
}

impl Program {
    pub(super) fn new(name: String, workspace: Workspace, cold: Launch, limits: Limits) -> Self {
        Self {
            name,
            workspace,
            copy: None,
            limits,
            cold,
            is_native: false,
            is_cpython: false,
            warm: None,
            sanitized: None,
            reads_file: None,
            writes_file: false,
            runs: AtomicU64::new(0),
        }
    }

    pub(crate) fn from_command(script: &str, settings: &Settings) -> Result<Self> {
        ensure!(!script.trim().is_empty(), "--cmd is empty");
        // The language is unknown, so it gets the most generous allowance.
        let limits = settings.limits(Language::Python);
        Ok(Self::new(
            script.to_owned(),
            Workspace::new()?,
            Launch::Shell(script.to_owned()),
            limits,
        ))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// How often the program has been run.
    pub(crate) fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    /// A tool's or the program's words, safe to print and with the user's own file name.
    pub(super) fn in_users_terms(&self, words: &[u8]) -> String {
        in_users_terms(words, self.copy.as_deref(), &self.name)
    }
}

pub(super) fn in_users_terms(words: &[u8], copy: Option<&Path>, name: &str) -> String {
    let mut words = String::from_utf8_lossy(words).replace("\r\n", "\n");
    if let Some(copy) = copy {
        let file_name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // Java's stack traces give the file name alone.
        let [ours, theirs] = [copy, Path::new(name)].map(|path| format!("({}:", file_name(path)));
        words = words.replace(&ours, &theirs).replace(&*copy.to_string_lossy(), name);
    }
    escape(&words)
}
