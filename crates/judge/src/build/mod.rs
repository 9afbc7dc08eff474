//! Builds a source file as the judge does, and failing that, as its author's machine would.

pub mod c_family;
mod cache;
pub mod java;
mod python;
mod steps;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cache::{Cache, Kept};
use twinboard_core::text::{decode, escape};

use crate::budgets::STAGES;
use crate::language::{Language, PYPY, Recipe};
use crate::launch::Launch;
use crate::process::{Exit, Limits, Rights, Run};
use crate::program::{FULL, LocalFiles, Program, Settings, Workspace, in_users_terms};
use crate::source::limits::ensure_within_limits;
use crate::source::{Source, pattern};
use crate::{case_files, process};

/// For the user's own source, and for any copy of it.
const BUILD_MEMORY_BYTES: u64 = 2 << 30;
pub const COPY_MEMORY_BYTES: u64 = 1 << 30;
const LOCAL_INCLUDE: &str = r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#;
/// The first errors are the ones that matter.
const ERROR_LINES_SHOWN: usize = 40;

pub enum Build {
    Ready(Box<Program>),
    /// The compiler's words.
    CompileError(String),
}

/// A result, or the compiler's output.
type Compiled<T> = Result<T, String>;

/// Returns the build, with notes on what the real judge would refuse.
pub fn build(path: &Path, settings: &Settings) -> Result<(Build, Vec<String>)> {
    build_bytes(path, case_files::read_bytes(path)?, settings)
}

/// As [`build`], as if the file held these bytes.
pub fn build_bytes(
    path: &Path,
    bytes: Vec<u8>,
    settings: &Settings,
) -> Result<(Build, Vec<String>)> {
    let name = case_files::display(path);
    let mut language = Language::of(path, settings.about.name, &case_files::shell_word(path))
        .map_err(|advice| anyhow!("{name}: {advice}"))?;
    if settings.pypy {
        ensure!(language.recipe == Recipe::Python, "--pypy is for Python, and {name} is not");
        language = &PYPY;
    }
    let has_standards = match &language.recipe {
        Recipe::Steps(steps) => !steps.standards.1.is_empty(),
        recipe => matches!(recipe, Recipe::C | Recipe::Cpp),
    };
    ensure!(
        has_standards || settings.standard.is_none(),
        "--std is for C, C++ and Rust, and {name} is {}",
        language.name
    );
    let text = decode(&bytes).0;
    twinboard_core::text::refuse_nul(&text).with_context(|| name.clone())?;
    ensure_within_limits(&text, language).with_context(|| name.clone())?;
    let mut source = Source::prepare(path, bytes, language);
    let workspace = Workspace::new()?;
    process::allow_stack(settings.limits(language).memory_bytes);
    let home = source.home();
    let (folder, notes) = (workspace.path(), std::mem::take(&mut source.notes));
    let copy = folder.join(source.file_name());
    std::fs::write(&copy, &source.text).context("cannot write to the temporary folder")?;
    let mut job = Job {
        folder,
        home: &home,
        copy: &copy,
        source: &source,
        settings,
        notes,
        companions: Vec::new(),
    };
    let attempt = match &language.recipe {
        Recipe::C | Recipe::Cpp => job.c_family()?,
        Recipe::Java => job.java()?,
        Recipe::Python => job.python()?,
        Recipe::Steps(steps) => job.steps(steps)?,
    };
    let notes = job
        .notes
        .iter()
        .map(|note| in_users_terms(note.as_bytes(), folder, &copy, &name))
        .collect();
    source.companions = job.companions;
    let build = match attempt {
        Ok(built) => {
            let program = Program::new(name, workspace, built, settings.limits(language));
            let supplied = source.local_files.clone();
            let files = LocalFiles { supplied, ..LocalFiles::default() }.into();
            let waives_confinement = settings.waives_confinement;
            Build::Ready(Box::new(Program {
                source: Some(source),
                files,
                waives_confinement,
                ..program
            }))
        }
        Err(words) => {
            let lines = in_users_terms(words.as_bytes(), folder, &copy, &name);
            let stray = stray_character(&source);
            let cause = stray.as_deref().or(plain_cause(&source, &words));
            let lines = cause.into_iter().chain(lines.lines());
            Build::CompileError(lines.take(ERROR_LINES_SHOWN).collect::<Vec<_>>().join("\n"))
        }
    };
    Ok((build, notes))
}

/// Code that is pasted from a page brings characters that look like nothing, or like others.
fn stray_character(source: &Source) -> Option<String> {
    let is_stray = |character: char| !character.is_ascii() && !character.is_alphanumeric();
    let at = source.code.find(is_stray)?;
    let character = source.code[at..].chars().next()?;
    let name = match character {
        '\u{a0}' => "a no-break space".to_owned(),
        _ if character.is_whitespace() => "a space that is not the plain one".to_owned(),
        _ if escape(&character.to_string()).is_ascii() => "an invisible character".to_owned(),
        _ => format!("the character {character}"),
    };
    Some(format!(
        "Line {} has {name} (U+{:04X}) in its code, as pasted text often has. Replace each with plain text.",
        source.code[..at].matches('\n').count() + 1,
        character as u32
    ))
}

/// One sentence for the errors that a linker words obscurely.
fn plain_cause(source: &Source, words: &str) -> Option<&'static str> {
    let has = |signs: &[&str]| signs.iter().any(|sign| words.contains(sign));
    if source.code.lines().all(|line| line.trim().is_empty() || line.trim().starts_with("#include"))
    {
        Some("The file has no code: it is empty, or all of it is commented out.")
    } else if has(&["reference to `main'", "undefined symbol: main", "\"_main\"", "WinMain"]) {
        Some("The program has no `main` function.")
    } else if has(&[
        "relocation truncated",
        "relocation R_",
        "failed to convert GOTPCREL",
        "is too large",
    ]) {
        Some(
            "The program's arrays are far too large: they need gigabytes, and the limit is 512 MB.",
        )
    } else {
        None
    }
}

/// Runs a compiler on a copy, with its own temporary files inside `folder`.
pub fn run_tool(tool: &Launch, folder: &Path, time: Duration) -> Result<Run> {
    run_tool_within(tool, folder, Limits { time, memory_bytes: COPY_MEMORY_BYTES })
}

fn run_tool_within(tool: &Launch, folder: &Path, limits: Limits) -> Result<Run> {
    let mut command = tool.command(folder);
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
    let run = process::run(&mut command, None, limits, Rights::Users)
        .with_context(|| format!("cannot run {}", tool.program()))?;
    let is_full = String::from_utf8_lossy(&run.stderr).contains("No space left on device");
    ensure!(run.exit == Exit::Code(0) || !is_full, FULL);
    if let Some(output) = tool.output().filter(|output| output.is_file()) {
        process::give_stack(output).context("cannot write to the temporary folder")?;
    }
    Ok(run)
}

struct Job<'a> {
    folder: &'a Path,
    /// The folder of the user's file.
    home: &'a Path,
    copy: &'a Path,
    source: &'a Source,
    settings: &'a Settings,
    notes: Vec<String>,
    /// Files that were copied from beside the user's.
    companions: Vec<String>,
}

impl Job<'_> {
    /// Runs a compiler, unless the cache has what came of that.
    fn compile(&self, compiler: &Launch) -> Result<Compiled<String>> {
        let Some(entry) = self.cache_entry(compiler) else { return self.run_compiler(compiler) };
        let (output, kept) = (compiler.product(), entry.0.join("output"));
        if let Ok(words) = fs::read_to_string(entry.0.join("errors")) {
            return Ok(Err(words));
        }
        if output.is_some_and(|output| Kept::copy(&kept, output).is_ok()) {
            return Ok(Ok(String::new()));
        }
        let compiled = self.run_compiler(compiler)?;
        _ = match (&compiled, output) {
            (Ok(_), Some(output)) => {
                entry.store(|folder| Kept::copy(output, &folder.join("output")))
            }
            // Only an error in the source itself will be the same next time.
            (Err(words), _) if pattern(r"Main\.\w+:\d+:\d+: error").is_match(words) => {
                let words = in_users_terms(
                    words.as_bytes(),
                    self.folder,
                    self.copy,
                    &case_files::display(&self.source.path),
                );
                entry.store(|folder| fs::write(folder.join("errors"), words))
            }
            _ => Ok(()),
        };
        Ok(compiled)
    }

    /// There is none for the user's own program, or for one that uses other files of its author's.
    fn cache_entry(&self, compiler: &Launch) -> Option<Kept> {
        self.settings.is_helper.then_some(())?;
        let includes = pattern(LOCAL_INCLUDE);
        let mut headers = includes.captures_iter(&self.source.text).map(|it| it[1].to_owned());
        let stands_alone = self.companions.is_empty()
            && compiler.word_with("-sourcepath").is_none()
            && headers.all(|it| it == "testlib.h" || !self.home.join(it).is_file());
        let cache =
            Cache::open().filter(|_| stands_alone && self.source.language.recipe != Recipe::Python);
        let folders = [self.folder, self.home].map(|it| it.to_string_lossy());
        let command = compiler.identity().replace(&*folders[0], "").replace(&*folders[1], "");
        Some(cache?.entry(&(command + &self.source.text)))
    }

    fn run_compiler(&self, compiler: &Launch) -> Result<Compiled<String>> {
        let limits = Limits { time: STAGES.build, memory_bytes: BUILD_MEMORY_BYTES };
        let run = run_tool_within(compiler, self.folder, limits)?;
        let words = decode(&[run.stdout, run.stderr].concat()).0;
        Ok(match run.exit {
            Exit::Code(0) => Ok(words),
            Exit::Code(_) => Err(words),
            Exit::Signal(signal) => Err(format!("the compiler was killed by {signal}")),
            Exit::OverOutput => Err(words),
            // No other standard or flag would do better, and each would take as long.
            Exit::OverTime => bail!("the compiler took more than {} s", limits.time.as_secs()),
            Exit::OverMemory => {
                bail!("the compiler took more than {} MB", limits.memory_bytes >> 20)
            }
        })
    }

    fn executable(&self, name: &str) -> PathBuf {
        self.folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn note_companion(&mut self, name: &str) {
        self.notes.push(format!(
            "the program uses {name}, which lies beside it; the judge takes a single file"
        ));
    }
}
