//! The files of a problem: those in its folder, in the layout of testcase.ac, and those that flags name.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use twinboard_core::text::{decode, refuse_nul};

use crate::case_files::{display, read_bytes, shell_word};
use crate::language::Language;
use crate::source::pattern;

pub const FORMAT_FILE: &str = "input.format";

#[derive(Default, Clone)]
pub struct Files {
    pub folder: Option<PathBuf>,
    pub references: Vec<PathBuf>,
    /// Whether the user named those, so that each must be used.
    pub are_references_named: bool,
    pub generators: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub format: Option<PathBuf>,
    /// Each fixed case, or a program that prints one, with the file of its answer.
    pub cases: Vec<(PathBuf, Option<PathBuf>)>,
    pub single_generators: Vec<(PathBuf, Option<PathBuf>)>,
    pub metadata: Metadata,
}

#[derive(Default, Clone)]
pub struct Metadata {
    pub time_limit: Option<Duration>,
    pub memory_limit_mb: Option<u64>,
    /// Whether several outputs may be right.
    pub is_special_judge: Option<bool>,
    pub has_no_input: bool,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.is_file() && !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = decode(&read_bytes(path)?).0;
    refuse_nul(&text).with_context(|| display(path))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

impl Metadata {
    fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        let value = |key: &str| {
            let found =
                pattern(&format!(r#"(?m)^{key}[ \t]*:[ \t]*["']?([^"'#\n]*)"#)).captures(&text);
            found.map(|it| it[1].trim().to_lowercase())
        };
        let number = |key: &str| {
            let number = |it: String| it.parse().ok().filter(|it| (1..=1 << 20).contains(it));
            let context =
                || format!("{}: expected a whole number above 0 after `{key}:`", display(path));
            value(key).map(|it| number(it).with_context(context)).transpose()
        };
        let flag = |key: &str| value(key).map(|it| it == "true" || it == "yes");
        ensure!(flag("(?:isI|i)nteractive") != Some(true), INTERACTIVE);
        Ok(Self {
            time_limit: number("timeLimitMs")?.map(Duration::from_millis),
            memory_limit_mb: number("memoryLimitMb")?,
            is_special_judge: flag("isSpecialJudge"),
            has_no_input: flag("outputOnly") == Some(true),
        })
    }
}

const INTERACTIVE: &str = "this is an interactive problem, and those cannot be checked";

impl Files {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let all = files_in(folder).with_context(|| display(folder))?;
        let named = |wanted: &str| all.iter().find(|it| name_of(it) == wanted).cloned();
        let programs = |start: &str| {
            let mut found = all.clone();
            found.retain(|it| {
                name_of(it).starts_with(start)
                    && !pattern(r"\.(?:out|exe|o|class|txt|md)$|^\w+$").is_match(&name_of(it))
            });
            let language = |path: &PathBuf| Language::of(path, "PROBLEM", &shell_word(path));
            match found.first() {
                Some(first) if found.iter().all(|it| language(it).is_err()) => {
                    bail!("{} is in no language that can be built", display(first))
                }
                _ => Ok(Vec::from_iter(found.into_iter().filter(|it| language(it).is_ok()))),
            }
        };
        ensure!(!all.iter().any(|it| name_of(it).starts_with("interactor")), INTERACTIVE);
        let with_answer = |path: PathBuf| {
            let answer = named(&(name_of(&path) + ".out"));
            (path, answer)
        };
        let below = ["test", "tests"].into_iter().flat_map(|it| files_in(&folder.join(it)));
        Ok(Self {
            folder: Some(folder.to_owned()),
            references: programs("correct")?,
            are_references_named: false,
            generators: programs("generator")?,
            validator: programs("validator.")?.into_iter().next(),
            checker: programs("checker.")?.into_iter().next(),
            format: named(FORMAT_FILE).or_else(|| named(&format!("{FORMAT_FILE}.txt"))),
            cases: [all.clone()].into_iter().chain(below).flat_map(|it| cases_among(&it)).collect(),
            single_generators: programs("singlegen")?.into_iter().map(with_answer).collect(),
            metadata: named("metadata.yaml")
                .map(|it| Metadata::read(&it))
                .transpose()?
                .unwrap_or_default(),
        })
    }

    /// Where `testlib.h` is for a program: beside it or above it, or else so for the folder.
    pub(super) fn testlib_for(&self, program: &Path) -> Option<PathBuf> {
        let starts = [program.parent(), self.folder.as_deref()].into_iter().flatten();
        let starts = starts.filter_map(|it| it.join(".").canonicalize().ok());
        let above = starts.flat_map(|start| Vec::from_iter(start.ancestors().map(Path::to_owned)));
        let given = std::env::var_os("CPATH").unwrap_or_default();
        let places =
            above.flat_map(|it| [it.clone(), it.join("testlib"), it.join("third_party/testlib")]);
        places
            .chain(std::env::split_paths(&given))
            .map(|it| it.join("testlib.h"))
            .find(|it| it.is_file())
    }
}

fn cases_among(paths: &[PathBuf]) -> Vec<(PathBuf, Option<PathBuf>)> {
    let (input, answer) = (pattern(r"\.in(\.txt)?$"), pattern(r"\.(?:out|ans)(?:\.txt)?$"));
    let is_case = |path: &&PathBuf| {
        let name = name_of(path);
        input.is_match(&name)
            || (name.starts_with("testcase")
                && !answer.is_match(&name)
                && Language::of(path, "", "").is_err())
    };
    let with_answer = |path: &PathBuf| {
        let names =
            [".out$1", ".ans$1"].map(|ending| input.replace(&name_of(path), ending).into_owned());
        (path.clone(), paths.iter().find(|it| *it != path && names.contains(&name_of(it))).cloned())
    };
    paths.iter().filter(is_case).map(with_answer).collect()
}
