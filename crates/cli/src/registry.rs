//! The puzzles of the running tool, and the names that its arguments may take.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use twinboard_judge::case_files::{display, shell_word};
use twinboard_judge::puzzle::{AnyPuzzle, Variant};

/// Argument parsers are made by plain functions, so they find the puzzles here.
static PUZZLES: RwLock<Vec<AnyPuzzle>> = RwLock::new(Vec::new());

/// The fuzz target whose input is text, for every puzzle.
pub(super) const PARSE_TARGET: &str = "parse";

pub(super) fn set(puzzles: &[AnyPuzzle]) {
    *PUZZLES.write().unwrap_or_else(PoisonError::into_inner) = puzzles.to_vec();
}

pub(super) fn all_puzzles() -> Vec<AnyPuzzle> {
    PUZZLES.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// The name of the binary, for commands that are printed.
pub(super) fn tool() -> String {
    let first = std::env::args_os().next().unwrap_or_default();
    Path::new(&first).file_stem().map_or("twinboard".into(), |stem| stem.to_string_lossy().into())
}

/// Parses the name of a puzzle. With `takes_any`, it may also be another problem's number or folder.
#[derive(Clone)]
pub(super) struct NameParser {
    takes_any: bool,
}

pub(super) fn problem_name() -> NameParser {
    NameParser { takes_any: true }
}

pub(super) fn puzzle_name() -> impl TypedValueParser<Value = AnyPuzzle> {
    NameParser { takes_any: false }.try_map(|given| puzzle_named(&given).ok_or("no such puzzle"))
}

pub(super) fn puzzle_named(given: &Path) -> Option<AnyPuzzle> {
    let named = |it: &AnyPuzzle| {
        [it.name()].iter().chain(it.about().aliases).any(|name| given.as_os_str() == *name)
    };
    all_puzzles().into_iter().find(named)
}

fn puzzle_values() -> impl Iterator<Item = PossibleValue> {
    all_puzzles().into_iter().map(|puzzle| puzzle.about()).flat_map(|about| {
        // Values, not aliases: only values are completed, and suggested after a typo.
        let same = format!("the same as {}", about.name);
        let aliases = about.aliases.iter().map(move |alias| PossibleValue::new(alias).help(&same));
        [PossibleValue::new(about.name).help(about.title)].into_iter().chain(aliases)
    })
}

impl TypedValueParser for NameParser {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        given: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        let (path, text) = (PathBuf::from(given), given.to_string_lossy());
        // A similar number is another problem altogether, so none is suggested.
        let is_number = !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        match is_number || path.is_dir() || text.contains(std::path::is_separator) {
            true if self.takes_any || puzzle_named(&path).is_some() => Ok(path),
            true => {
                let advice = format!(
                    "{} has no engines here. To test a solution to it:\n  {} check {} SOURCE --reference FILE\n",
                    display(&path),
                    tool(),
                    shell_word(&path)
                );
                Err(clap::Error::raw(clap::error::ErrorKind::InvalidValue, advice))
            }
            false => PossibleValuesParser::new(puzzle_values())
                .parse_ref(command, argument, given)
                .map(PathBuf::from),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(puzzle_values()))
    }
}

fn names_by(names_of: fn(AnyPuzzle) -> Vec<String>) -> Vec<String> {
    let mut names: Vec<String> = all_puzzles().into_iter().flat_map(names_of).collect();
    names.sort_unstable();
    names.dedup();
    names
}

pub(super) fn fault_name() -> PossibleValuesParser {
    names_by(|puzzle| puzzle.faults().iter().map(|fault| fault.name.to_owned()).collect()).into()
}

/// The names of a puzzle's engines, each with its number. An engine with several back ends
/// stands for the first of them.
pub(super) fn engines_of(puzzle: AnyPuzzle) -> Vec<(String, usize)> {
    let mut engines: Vec<(String, usize)> = Vec::new();
    for (number, name) in puzzle.engine_names().iter().enumerate() {
        for name in [puzzle.about().voter(name), name] {
            if engines.iter().all(|(known, _)| known != name) {
                engines.push((name.to_owned(), number));
            }
        }
    }
    engines
}

pub(super) fn engine_name() -> PossibleValuesParser {
    names_by(|puzzle| engines_of(puzzle).into_iter().map(|(name, _)| name).collect()).into()
}

pub(super) fn all_targets() -> Vec<String> {
    [names_by(|puzzle| puzzle.about().fuzz_targets()), vec![PARSE_TARGET.to_owned()]].concat()
}

pub(super) fn target_name() -> PossibleValuesParser {
    all_targets().into()
}

/// The puzzle given; else the first that has the fault; else all that are no variation.
pub(super) fn chosen_puzzles(given: Option<AnyPuzzle>, fault: Option<&str>) -> Vec<AnyPuzzle> {
    match (given, fault) {
        (Some(puzzle), _) => vec![puzzle],
        (None, Some(name)) => owner_of(name).into_iter().collect(),
        (None, None) => all_puzzles().into_iter().filter(|it| !it.about().is_variation).collect(),
    }
}

fn owner_of(fault: &str) -> Option<AnyPuzzle> {
    all_puzzles().into_iter().find(|puzzle| puzzle.fault_named(fault).is_some())
}

/// The usual variant of the fault with this name.
pub(super) fn find_fault(puzzle: AnyPuzzle, name: Option<&str>) -> Result<Option<Variant>> {
    let Some(name) = name else {
        return Ok(None);
    };
    let Some(fault) = puzzle.fault_named(name) else {
        let (here, owner) =
            (puzzle.name(), owner_of(name).map_or("another puzzle", |it| it.name()));
        bail!(
            "`{name}` is a fault of {owner}, not of {here}; `{} faults {here}` lists those",
            tool()
        );
    };
    Ok(Some(fault.usual_variant()))
}
