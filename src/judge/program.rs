//! A solution that is ready to run, and the temporary folder that holds it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::language::{Language, PYTHON};
use super::launch::Launch;
use super::process::{self, Limits};
use super::source::{Source, pattern};
use super::warm::Warm;
use crate::harness::about::About;
use crate::text::{decode, escape};

pub(super) const FULL: &str = "the temporary folder is full; free some room, or set TMPDIR";

/// How the user wants a solution run.
pub(crate) struct Settings {
    pub(crate) about: About,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit_mb: Option<u64>,
    pub(crate) warm: bool,
    pub(crate) pypy: bool,
    pub(crate) standard: Option<String>,
    /// Whether changed copies may run where they cannot be confined, whatever they could do.
    pub(crate) waives_confinement: bool,
}

impl Settings {
    /// A limit that the user gives is the limit; the judge's gets its allowance.
    pub(super) fn limits(&self, language: &Language) -> Limits {
        let time =
            self.about.time_limit * language.time[0] + Duration::from_secs(language.time[1].into());
        let memory_mb = self.about.memory_limit_mb * language.memory[0] + language.memory[1];
        Limits {
            time: self.time_limit.unwrap_or(time),
            memory_bytes: self.memory_limit_mb.unwrap_or(memory_mb) << 20,
        }
    }
}

/// What one language's steps make of a source.
pub(super) struct Built {
    pub(super) cold: Launch,
    pub(super) warm: Option<Warm>,
    /// A run that says more about a failure, with the step that builds it.
    pub(super) inspection: Option<(Option<Launch>, Launch)>,
    /// The compiler, with the flags that made it accept the source.
    pub(super) compiler: Option<Launch>,
}

impl Built {
    pub(super) fn cold(cold: Launch) -> Self {
        Self { cold, warm: None, inspection: None, compiler: None }
    }
}

/// The temporary folder of one build. Dropping it ends every leftover process, then removes it.
pub(super) struct Workspace {
    path: PathBuf,
    _folder: TempDir,
    _guardian: process::Guardian,
}

impl Workspace {
    pub(super) fn new() -> Result<Self> {
        process::prepare();
        // MinGW and Java garble a path outside ASCII, as under a Korean user name.
        let (usual, system) = (std::env::temp_dir(), std::env::var_os("SystemRoot"));
        let plain = system.filter(|_| cfg!(windows) && !usual.as_os_str().is_ascii());
        let make = |parent: &Path| tempfile::Builder::new().prefix("twinboard-").tempdir_in(parent);
        let folder = plain
            .and_then(|system| make(&Path::new(&system).join("Temp")).ok())
            .map_or_else(|| make(&usual), Ok)
            .context("cannot make a temporary folder")?;
        // Programs report their real paths, which must be recognised.
        let path = if cfg!(unix) {
            folder.path().canonicalize()?
        } else {
            std::path::absolute(folder.path())?
        };
        Ok(Self { _guardian: process::Guardian::of(&path), path, _folder: folder })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// A program that cannot write says little of why, so the room is tried first.
    pub(super) fn ensure_room(&self, bytes: usize) -> Result<()> {
        let mut zeros = std::io::repeat(0).take(bytes as u64);
        let written = tempfile::tempfile_in(&self.path)
            .and_then(|mut file| std::io::copy(&mut zeros, &mut file));
        written.map(drop).context(FULL)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        process::clean_up();
    }
}

/// The files that a program finds in its working folder, by their names there.
#[derive(Clone, Default)]
pub(super) struct LocalFiles {
    /// These hold the case, and may be written over with the answer.
    pub(super) supplied: Vec<String>,
    /// These are copies of the user's own.
    pub(super) kept: Vec<(String, PathBuf)>,
    /// Whether that folder stands in for the user's home folder too.
    pub(super) is_home: bool,
}

pub(crate) struct Program {
    /// The file or command, as the user gave it.
    pub(super) name: String,
    pub(super) workspace: Workspace,
    /// None for a command.
    pub(super) source: Option<Source>,
    pub(super) limits: Limits,
    pub(super) built: Built,
    pub(super) runs: AtomicU64,
    pub(super) files: Mutex<LocalFiles>,
    /// Whether it is an edit of ours, which gets none of the user's rights.
    pub(super) is_confined: bool,
    pub(super) waives_confinement: bool,
}

impl Program {
    pub(super) fn new(name: String, workspace: Workspace, built: Built, limits: Limits) -> Self {
        process::allow_stack(limits.memory_bytes);
        let (runs, files, is_confined, waives_confinement) = Default::default();
        Self {
            name,
            workspace,
            source: None,
            limits,
            built,
            runs,
            files,
            is_confined,
            waives_confinement,
        }
    }

    pub(super) fn local_files(&self) -> MutexGuard<'_, LocalFiles> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn from_command(script: &str, settings: &Settings) -> Result<Self> {
        ensure!(!script.trim().is_empty(), "--cmd is empty");
        let built = Built {
            cold: Launch::Shell(script.to_owned()),
            warm: None,
            inspection: None,
            compiler: None,
        };
        // The language is unknown, so it gets the most generous allowance.
        Ok(Self::new(script.to_owned(), Workspace::new()?, built, settings.limits(&PYTHON)))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The time and the megabytes that one run may take.
    pub(crate) fn limits(&self) -> (Duration, u64) {
        (self.limits.time, self.limits.memory_bytes >> 20)
    }

    /// How often the program has been run.
    pub(crate) fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub(super) fn is_in(&self, languages: &[&str]) -> bool {
        self.source.as_ref().is_some_and(|source| languages.contains(&source.language.name))
    }

    /// A file that is named `.c` may have been built as C++.
    pub(super) fn is_cpp(&self) -> bool {
        let is_renamed = |compiler: &Launch| compiler.word_with("c++").is_some();
        self.is_in(&["C++"]) || (self.is_in(&["C"]) && self.built.compiler.iter().any(is_renamed))
    }

    pub(crate) fn can_be_fixed(&self) -> bool {
        self.is_in(&["C", "C++", "Java", "Python", "PyPy"])
    }

    /// Whether a run takes about a millisecond, so that thousands can be spent on shrinking.
    pub(super) fn is_native(&self) -> bool {
        self.is_in(&["C", "C++", "Rust", "Go"])
    }

    /// A tool's or the program's words, safe to print and with the user's own file name.
    pub(super) fn in_users_terms(&self, words: &[u8]) -> String {
        match &self.source {
            Some(source) => {
                let folder = self.workspace.path();
                in_users_terms(words, folder, &folder.join(source.file_name()), &self.name)
            }
            None => escape(&decode(words).0.replace("\r\n", "\n")),
        }
    }
}

pub(super) fn in_users_terms(words: &[u8], folder: &Path, copy: &Path, name: &str) -> String {
    let file_name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let ours = regex_lite::escape(&file_name(copy));
    let folders = format!(
        r"{}[/\\](?:run-\d+[/\\]{RUN_DEPTH_PATTERN})?",
        regex_lite::escape(&folder.to_string_lossy())
    );
    let words = decode(words).0.replace("\r\n", "\n");
    // Java's stack traces give the file name alone.
    let words = words
        .replace(&format!("({}:", file_name(copy)), &format!("({}:", file_name(Path::new(name))));
    let named = pattern(&format!(r#"(?m)(?:{folders}|(?:^|\./))(?:{ours})\b|(File "){ours}"#));
    let words = named.replace_all(&words, |found: &regex_lite::Captures| {
        format!("{}{name}", found.get(1).map_or("", |start| start.as_str()))
    });
    escape(&pattern(&folders).replace_all(&words, ""))
}

/// Programs run this far below the workspace, so that `../input.txt` stays inside it.
pub(super) const RUN_DEPTH: &str = "a/b/c";
const RUN_DEPTH_PATTERN: &str = r"a[/\\]b[/\\]c[/\\]";
