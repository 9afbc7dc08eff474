//! A solution that is ready to run, and the temporary folder that holds it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use twinboard_core::puzzle::about::About;
use twinboard_core::text::{decode, escape};

use crate::language::{Language, PYTHON};
use crate::launch::Launch;
use crate::process;
use crate::process::Limits;
use crate::source::{Source, pattern};
use crate::warm::Warm;

pub(super) const FULL: &str = "the temporary folder is full; free some room, or set TMPDIR";

/// How the user wants a solution run.
#[derive(Clone)]
pub struct Settings {
    /// Whether it is one of a problem's own programs, whose builds are kept.
    pub is_helper: bool,
    pub testlib: Option<PathBuf>,
    pub about: About,
    pub time_limit: Option<Duration>,
    pub memory_limit_mb: Option<u64>,
    pub warm: bool,
    pub pypy: bool,
    pub standard: Option<String>,
    /// Whether changed copies may run where they cannot be confined, whatever they could do.
    pub waives_confinement: bool,
}

impl Settings {
    pub fn new(about: About) -> Self {
        let (time_limit, memory_limit_mb, standard, testlib) = Default::default();
        let (is_helper, warm, pypy, waives_confinement) = Default::default();
        Self {
            is_helper,
            testlib,
            about,
            time_limit,
            memory_limit_mb,
            warm,
            pypy,
            standard,
            waives_confinement,
        }
    }

    /// A limit that the user gives is the limit; the judge's gets its allowance.
    pub fn limits(&self, language: &Language) -> Limits {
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
pub struct Built {
    pub cold: Launch,
    pub warm: Option<Warm>,
    /// A run that says more about a failure, with the step that builds it.
    pub(super) inspection: Option<(Option<Launch>, Launch)>,
    /// The compiler, with the flags that made it accept the source.
    pub compiler: Option<Launch>,
}

impl Built {
    pub fn cold(cold: Launch) -> Self {
        Self { cold, warm: None, inspection: None, compiler: None }
    }
}

/// The temporary folder of one build. Dropping it ends every leftover process, then removes it.
pub struct Workspace {
    path: PathBuf,
    _folder: TempDir,
    _guardian: process::Guardian,
}

impl Workspace {
    pub fn new() -> Result<Self> {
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

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A program that cannot write says little of why, so the room is tried first.
    pub fn ensure_room(&self, bytes: usize) -> Result<()> {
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
pub struct LocalFiles {
    /// These hold the case, and may be written over with the answer.
    pub(super) supplied: Vec<String>,
    /// These are copies of the user's own.
    pub kept: Vec<(String, PathBuf)>,
    /// Whether that folder stands in for the user's home folder too.
    pub(super) is_home: bool,
}

pub struct Program {
    /// The file or command, as the user gave it.
    pub name: String,
    pub workspace: Workspace,
    /// None for a command.
    pub source: Option<Source>,
    pub limits: Limits,
    pub built: Built,
    pub runs: AtomicU64,
    pub files: Mutex<LocalFiles>,
    /// Whether it is an edit of ours, which gets none of the user's rights.
    pub is_confined: bool,
    pub waives_confinement: bool,
}

impl Program {
    pub fn new(name: String, workspace: Workspace, built: Built, limits: Limits) -> Self {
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

    pub fn local_files(&self) -> MutexGuard<'_, LocalFiles> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn from_command(script: &str, settings: &Settings) -> Result<Self> {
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

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time and the megabytes that one run may take.
    pub fn limits(&self) -> (Duration, u64) {
        (self.limits.time, self.limits.memory_bytes >> 20)
    }

    /// How often the program has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub fn is_in(&self, languages: &[&str]) -> bool {
        self.source.as_ref().is_some_and(|source| languages.contains(&source.language.name))
    }

    /// A file that is named `.c` may have been built as C++.
    pub fn is_cpp(&self) -> bool {
        let is_renamed = |compiler: &Launch| compiler.word_with("c++").is_some();
        self.is_in(&["C++"]) || (self.is_in(&["C"]) && self.built.compiler.iter().any(is_renamed))
    }

    pub fn can_be_fixed(&self) -> bool {
        self.is_in(&["C", "C++", "Java", "Python", "PyPy"])
    }

    /// Whether a run takes about a millisecond, so that thousands can be spent on shrinking.
    pub fn is_native(&self) -> bool {
        self.is_in(&["C", "C++", "Rust", "Go"])
    }

    /// A tool's or the program's words, safe to print and with the user's own file name.
    pub fn in_users_terms(&self, words: &[u8]) -> String {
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
