//! Cases on disk: `NAME.in` with its answer in `NAME.out` or `NAME.ans`, and in `NAME.before`
//! any cases that must run first.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use twinboard_core::compare::counterexample::EARLIER;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::Parsed;
use twinboard_core::text;
use twinboard_core::text::{Numbers, ParseError, escape};

use crate::problem::Problem;
use crate::process::most_bytes;
use crate::puzzle::AnyPuzzle;

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", display(path))]
pub struct FileError {
    path: PathBuf,
    problem: Trouble,
}

#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error("found more than {} MiB, expected at most that", most_bytes() >> 20)]
    TooLarge,
    #[error("already exists with other contents, and was left as it is")]
    Differs,
}

fn at<E: Into<Trouble>>(path: &Path) -> impl FnOnce(E) -> FileError {
    |problem| FileError { path: path.to_owned(), problem: problem.into() }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages show it.
pub fn display(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        escape(&path.to_string_lossy())
    }
}

/// A path as it is typed into a shell.
pub fn shell_word(path: &Path) -> String {
    // A leading dash would be read as a flag.
    let dashed = path.to_string_lossy().starts_with('-').then(|| Path::new(".").join(path));
    let path = dashed.as_deref().unwrap_or(path);
    let text = display(path);
    if cfg!(windows) {
        // Of its two shells, only cmd sets this.
        return windows_word(text, std::env::var_os("PROMPT").is_some());
    }
    if path.to_str() != Some(&text) || text.contains(['\n', '\t']) {
        // What cannot be shown cannot be pasted either, so the shell is told to make those bytes.
        let spell = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"/._".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("\\{byte:03o}"),
        };
        let spelled: String = path.as_os_str().as_encoded_bytes().iter().map(spell).collect();
        return format!("\"$(printf '{spelled}')\"");
    }
    shlex::try_quote(&text).map_or_else(|_| text.clone(), Into::into)
}

/// Double quotes serve both cmd and PowerShell, unless PowerShell would expand something in them.
fn windows_word(text: String, is_for_cmd: bool) -> String {
    if text.chars().all(|it| it.is_alphanumeric() || r"\/:._-+".contains(it)) {
        text
    } else if text.contains(['$', '`']) && !is_for_cmd {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{text}\"")
    }
}

/// Reads a file, or standard input for `-`. An endless one is refused like a large one.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let source: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(at(path))?)
    };
    let mut bytes = Vec::new();
    source.take(most_bytes() as u64 + 1).read_to_end(&mut bytes).map_err(at(path))?;
    if bytes.len() > most_bytes() {
        return Err(at(path)(Trouble::TooLarge));
    }
    Ok(bytes)
}

/// A case, with notes about what was skipped.
pub fn parse_case(problem: Problem, path: &Path, bytes: &[u8]) -> Result<Parsed, FileError> {
    problem.read(bytes).map_err(at(path))
}

/// The answers stored beside a case, each with its file.
pub fn read_answers(
    problem: Problem,
    case_path: &Path,
) -> Result<Vec<(PathBuf, String)>, FileError> {
    let mut beside: Vec<PathBuf> = Vec::new();
    for spellings in [["out", "OUT", "Out"], ["ans", "ANS", "Ans"]] {
        beside.extend(spellings.map(|extension| case_path.with_extension(extension)));
    }
    let read = |path: PathBuf| {
        let (text, _) = text::decode(&read_bytes(&path)?);
        let mut numbers = Numbers::new(&text);
        let number = numbers.take(Some, || "the answer, a whole number".to_owned());
        let number = number
            .and_then(|it| numbers.finish(|| "the answer".to_owned()).map(|_| it.to_string()));
        let is_text = || problem.puzzle().is_none_or(|it| it.prints_text());
        let answer =
            if is_text() { text.trim_end().to_owned() } else { number.map_err(at(&path))? };
        Ok((path, answer))
    };
    beside
        .into_iter()
        .filter(|path| {
            !is_standard_input(case_path)
                && path != case_path
                && path.symlink_metadata().is_ok()
                && !path.is_dir()
        })
        .map(read)
        .collect()
}

/// The cases that run before the one in this file, with an empty line between each two.
pub fn read_earlier(puzzle: AnyPuzzle, case_path: &Path) -> Result<Vec<Input>, FileError> {
    let path = case_path.with_extension(EARLIER);
    if path == case_path || !path.is_file() {
        return Ok(Vec::new());
    }
    let (text, _) = text::decode(&read_bytes(&path)?);
    let lines: Vec<(usize, &str)> = text.lines().map(str::trim).enumerate().collect();
    let read = |block: &[(usize, &str)]| {
        let text: Vec<&str> = block.iter().map(|(_, line)| *line).collect();
        let placed = |error: ParseError| ParseError { line: error.line + block[0].0, ..error };
        Ok(puzzle.read(text.join("\n").as_bytes()).map_err(placed).map_err(at(&path))?.case)
    };
    lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty()).map(read).collect()
}

/// The extension of the file that says where engines once differed on the case beside it: after how
/// many steps, and then the number of each choice up to the last that is not 0.
const STEPS: &str = "steps";

pub fn read_choices(case_path: &Path) -> Result<Vec<usize>, FileError> {
    let path = case_path.with_extension(STEPS);
    if path == case_path || !path.is_file() {
        return Ok(Vec::new());
    }
    let (text, _) = text::decode(&read_bytes(&path)?);
    let mut numbers = Numbers::new(&text);
    let small = |it: i64| usize::try_from(it).ok().filter(|&it| it <= 1 << 24);
    let all = text
        .split_whitespace()
        .map(|_| numbers.take(small, || "a count, or the number of a choice".to_owned()));
    let mut all: Vec<usize> = all.collect::<Result<_, _>>().map_err(at(&path))?;
    let steps = all.drain(..all.len().min(1)).sum();
    all.resize(steps, 0);
    Ok(all)
}

/// `NAME.original.in` is the generator's own case that `NAME.in` was shrunk from.
pub const ORIGINAL: &str = "original";

/// What is stored of a case.
#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub input: &'a str,
    /// There is none where nothing says which engine is right.
    pub answer: Option<&'a str>,
    pub earlier: &'a [String],
    /// The choices that lead to a difference.
    pub choices: &'a [u32],
}

/// Writes `STEM.in` and the files beside it as [`write_new`] does, and returns the first.
pub fn save(stem: &Path, case: Contents, answer_suffix: &str) -> Result<PathBuf, FileError> {
    let case_path = suffixed(stem, ".in");
    let mut files = vec![(case_path.clone(), case.input.into())];
    files.extend(case.answer.map(|it| (suffixed(stem, answer_suffix), format!("{it}\n").into())));
    if !case.earlier.is_empty() {
        files.push((case_path.with_extension(EARLIER), case.earlier.join("\n").into()));
    }
    if !case.choices.is_empty() {
        let chosen =
            &case.choices[..case.choices.iter().rposition(|&it| it > 0).map_or(0, |it| it + 1)];
        let text = String::from_iter(chosen.iter().map(|it| format!(" {it}")));
        files.push((
            case_path.with_extension(STEPS),
            format!("{}{text}\n", case.choices.len()).into(),
        ));
    }
    write_new(&files).map(|()| case_path)
}

/// Writes the files that are missing. If any exists with other contents, or a write fails,
/// none is left.
pub fn write_new(files: &[(PathBuf, Vec<u8>)]) -> Result<(), FileError> {
    let mut missing = Vec::new();
    for (path, contents) in files {
        if path.symlink_metadata().is_err() {
            missing.push((path, contents));
        } else if !(path.is_file() && read_bytes(path).is_ok_and(|bytes| bytes == *contents)) {
            return Err(at(path)(Trouble::Differs));
        }
    }
    let mut created = Vec::new();
    let written = missing.into_iter().try_for_each(|(path, contents)| {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(at(folder))?;
        }
        let mut file = File::create_new(path).map_err(at(path))?;
        created.push(path);
        file.write_all(contents).map_err(at(path))
    });
    written.inspect_err(|_| created.into_iter().for_each(|path| _ = fs::remove_file(path)))
}

/// Saves a case in `folder` under the first number that is free or already holds it.
pub fn keep(folder: &Path, case: Contents) -> Result<PathBuf, FileError> {
    let mut number = 1;
    loop {
        match save(&folder.join(format!("case-{number:03}")), case, ".out") {
            Err(FileError { problem: Trouble::Differs, .. }) => number += 1,
            outcome => return outcome,
        }
    }
}

/// Unlike `with_extension`, this keeps a dot in the stem.
fn suffixed(stem: &Path, suffix: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(OsStr::new(suffix));
    name.into()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Every `.in` file below `folder`, in the order of their names, and what could not be followed.
pub fn find_cases(folder: &Path) -> (Vec<PathBuf>, Vec<FileError>) {
    let (mut found, mut skipped) = (Vec::new(), Vec::new());
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        match entry {
            Ok(entry) => found.extend(
                Some(entry.into_path()).filter(|path| has_extension(path, "in") && path.is_file()),
            ),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                skipped.push(at(&path)(
                    error.into_io_error().unwrap_or(io::Error::other("a loop of links")),
                ));
            }
        }
    }
    (found, skipped)
}

#[cfg(test)]
mod tests {
    use super::windows_word;

    #[test]
    fn a_windows_path_is_quoted_so_that_neither_shell_changes_it() {
        for (path, for_powershell, for_cmd) in [
            (r"C:\백준\a.py", r"C:\백준\a.py", r"C:\백준\a.py"),
            ("R&D (2).py", "\"R&D (2).py\"", "\"R&D (2).py\""),
            ("it's $5.py", "'it''s $5.py'", "\"it's $5.py\""),
        ] {
            let words = [false, true].map(|is_for_cmd| windows_word(path.to_owned(), is_for_cmd));
            assert_eq!(words, [for_powershell, for_cmd]);
        }
    }
}
