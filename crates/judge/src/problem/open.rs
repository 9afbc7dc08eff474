//! Builds a problem's programs, reads its fixed cases, and holds the reference to them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use twinboard_core::parallel;
use twinboard_core::puzzle::about::About;
use twinboard_core::schema::fit::USUAL_VALUES;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::parse;
use twinboard_core::text::excerpt;

use super::files::{Files, read_text};
use super::helper::Helper;
use super::learn::GUESS;
use super::reference::{ByReference, Fixed, Learnt, Voucher};
use super::{Cause, shipped};
use crate::case_files::{display, has_extension, read_bytes};
use crate::process::allow_large_texts;
use crate::program::Settings;
use crate::puzzle::AnyPuzzle;

/// Of a folder's references, so many are used. Each one more makes every case slower.
const MOST_REFERENCES: usize = 2;
/// Fixed cases are held in memory, so there is room for only so many values.
const MOST_FIXED_VALUES: usize = 16_000_000;
const USUAL_TOLERANCE: f64 = 1e-6;

/// A problem as the user gives it.
pub struct Given {
    pub name: String,
    pub files: Files,
    /// The puzzle that has this name, if one does.
    pub puzzle: Option<AnyPuzzle>,
    pub tolerance: Option<f64>,
    pub waives_confinement: bool,
}

impl Given {
    /// A folder with a generator may be any judge's, and its name then says nothing.
    pub fn shipped(&self) -> Option<&'static shipped::Shipped> {
        shipped::find(&self.name)
            .filter(|_| self.files.folder.is_none() || self.files.generators.is_empty())
    }

    pub fn settings(&self) -> Settings {
        let (metadata, shipped) = (&self.files.metadata, self.shipped());
        let mut about = self
            .puzzle
            .map_or(About::new(self.name.clone().leak()).limits(2000, 1024), |it| it.about());
        about = shipped.map_or(about, |it| about.limits(it.milliseconds, it.megabytes));
        about.time_limit = metadata.time_limit.unwrap_or(about.time_limit);
        about.memory_limit_mb = metadata.memory_limit_mb.unwrap_or(about.memory_limit_mb);
        Settings { warm: true, waives_confinement: self.waives_confinement, ..Settings::new(about) }
    }

    pub fn has_time_limit(&self) -> bool {
        self.puzzle.is_some()
            || self.shipped().is_some()
            || self.files.metadata.time_limit.is_some()
    }

    fn format(&self) -> Result<(&'static Format, Voucher)> {
        let own = format!("the format of {}", self.name);
        Ok(match (&self.files.format, self.puzzle, self.shipped()) {
            (Some(path), ..) => {
                let (text, name) = (read_text(path)?, display(path));
                let format = Format::parse(&text).with_context(|| name.clone())?;
                (
                    format,
                    if text.contains(GUESS) { Voucher::Draft(name) } else { Voucher::Format(name) },
                )
            }
            (_, Some(puzzle), _) => (puzzle.format(), Voucher::Format(own)),
            (_, _, Some(shipped)) => (Format::parse(shipped.format)?, Voucher::Format(own)),
            _ => (Format::free(), Voucher::Likeness),
        })
    }

    /// Builds all of it. `warn` hears of whatever is left out.
    pub fn open(&self, warn: &(dyn Fn(String) + Sync)) -> Result<&'static ByReference> {
        allow_large_texts();
        let (files, settings, (format, voucher)) = (&self.files, self.settings(), self.format()?);
        let mut references = files.references.clone();
        if !files.are_references_named {
            references
                .sort_by_key(|path| !["cpp", "c", "rs"].iter().any(|it| has_extension(path, it)));
            references.truncate(MOST_REFERENCES);
        }
        let singles = Vec::from_iter(files.single_generators.iter().map(|it| it.0.clone()));
        let groups: [&[PathBuf]; 5] = [
            &references,
            &files.generators,
            files.validator.as_slice(),
            files.checker.as_slice(),
            &singles,
        ];
        let paths = groups.concat();
        let mut built = parallel::map(paths.len() as u64, |at| {
            Helper::build(&paths[at as usize], files, &settings)
        })
        .into_iter();
        let [references, generators, validator, checker, singles] =
            groups.map(|group| Vec::from_iter(built.by_ref().take(group.len())));
        let (validator, checker) =
            (validator.into_iter().next().transpose()?, checker.into_iter().next().transpose()?);
        let is_special = files.metadata.is_special_judge;
        let mut problem = ByReference {
            about: settings.about,
            format,
            rules: self.puzzle.filter(|_| files.format.is_none()),
            voucher: validator
                .as_ref()
                .map_or(voucher, |it| Voucher::Validator(it.program.name.clone())),
            references: those_that_build(references, files.are_references_named, warn)?,
            generators: those_that_build(generators, false, warn)?,
            lacks_checker: is_special == Some(true)
                && checker.is_none()
                && self.tolerance.is_none(),
            validator,
            checker,
            fixed: Vec::new(),

            tolerance: self.tolerance.unwrap_or(if is_special == Some(false) {
                0.0
            } else {
                USUAL_TOLERANCE
            }),
            learnt: Learnt::default(),
        };
        problem.fixed = problem.fixed_cases(files, singles, warn)?;
        Ok(Box::leak(Box::new(problem)))
    }
}

/// One that fails is left out, unless all are needed or none is left.
fn those_that_build(
    all: Vec<Result<Helper>>,
    needs_all: bool,
    warn: &dyn Fn(String),
) -> Result<Vec<Helper>> {
    if needs_all || all.iter().all(Result::is_err) {
        return all.into_iter().collect();
    }
    let tell = |error: anyhow::Error| {
        warn(format!("left out: {}", error.to_string().lines().next().unwrap_or_default()))
    };
    Ok(all.into_iter().filter_map(|it| it.map_err(tell).ok()).collect())
}

impl ByReference {
    fn fixed_cases(
        &self,
        files: &Files,
        singles: Vec<Result<Helper>>,
        warn: &dyn Fn(String),
    ) -> Result<Vec<Fixed>> {
        let mut fixed = Vec::new();
        let mut add = |path: &Path, case: Input, answer: &Option<PathBuf>| {
            let answer = answer.as_deref().map(read_text).transpose()?;
            fixed.push(Fixed { name: display(path), case, answer });
            anyhow::Ok(
                fixed.iter().map(|it| it.case.value_count()).sum::<usize>() < MOST_FIXED_VALUES,
            )
        };
        for (path, answer) in &files.cases {
            let parsed = parse(self.format, &read_bytes(path)?)
                .with_context(|| format!("{} does not fit the format", display(path)));
            add(path, parsed?.case, answer)?;
        }
        let mut has_room = true;
        for (single, (path, answer)) in singles.into_iter().zip(&files.single_generators) {
            let case = single.and_then(|it| {
                ensure!(
                    has_room,
                    "the fixed cases before {} fill the memory for them",
                    display(path)
                );
                self.printed_case(&it, &[]).map_err(|it| anyhow!(it.detail))
            });
            match case {
                Ok(case) => has_room = add(path, case, answer)?,
                Err(error) => warn(format!(
                    "left out: {}",
                    error.to_string().lines().next().unwrap_or_default()
                )),
            }
        }
        fixed.extend(files.metadata.has_no_input.then(|| Fixed {
            name: "no input".to_owned(),
            case: Input::from_text(""),
            answer: None,
        }));
        fixed.sort_by_cached_key(|it| it.case.value_count());
        Ok(fixed)
    }

    /// Requires that the reference gives each stored answer.
    pub fn try_on_samples(&self) -> Result<()> {
        let try_on = |Fixed { name, case, answer }: &Fixed| {
            let Some(answer) = answer else { return Ok(()) };
            let expected = match self.expected(case)? {
                Ok(expected) => expected.text,
                Err(dropped) if dropped.cause == Cause::Illegal => {
                    bail!("{name} is not legal: {}", dropped.detail)
                }
                // A large one may be beyond a plain reference, and is then dropped like any other.
                Err(_) if case.value_count() > USUAL_VALUES => return Ok(()),
                Err(dropped) => bail!(
                    "{} on {name}, so no program is blamed: {}",
                    dropped.cause.words(),
                    dropped.detail
                ),
            };
            let cause = match self.accepts(case, answer.trim_end(), &expected)? {
                Ok(Ok(())) => return Ok(()),
                Ok(Err(_)) if self.lacks_checker => return Ok(()),
                Ok(Err(words)) if words.is_empty() => self
                    .tolerance()
                    .first_difference(answer, &expected)
                    .map(|it| it.1)
                    .unwrap_or_default(),
                Ok(Err(words)) => words,
                Err(dropped) => dropped.detail,
            };
            let reference = &self.references[0].program.name;
            bail!(
                "the reference {reference} fails {name}, so no program is blamed. {}",
                excerpt(&cause, 300)
            )
        };
        parallel::map(self.fixed.len() as u64, |at| try_on(&self.fixed[at as usize]))
            .into_iter()
            .collect()
    }
}
