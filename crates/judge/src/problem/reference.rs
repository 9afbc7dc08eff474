//! A problem that is given by outside programs: a reference, and a source of cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use twinboard_core::cases::rng::{hash_of, rng_at};
use twinboard_core::parallel;
use twinboard_core::puzzle::about::About;
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::fit::Wanted;
use twinboard_core::schema::format::Format;
use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::read;
use twinboard_core::text::excerpt;

use super::helper::Helper;
use super::{Cause, Expected, OrDropped};
use crate::budgets::STAGES;
use crate::output::{Tolerance, is_decimal};
use crate::process::{Exit, most_bytes};
use crate::puzzle::AnyPuzzle;

/// How many bytes of outputs are remembered, and how many values of examples are gathered.
const MEMO_BYTES: usize = 8 << 20;
const EXAMPLE_VALUES: usize = 3_000_000;

/// A sample or another case that every check runs.
pub struct Fixed {
    pub name: String,
    pub case: Input,
    pub answer: Option<String>,
}

/// What says that a case is legal.
#[derive(Clone, PartialEq, Eq)]
pub enum Voucher {
    Validator(String),
    Format(String),
    /// A format that still has the guesses of `init`.
    Draft(String),
    /// Only that it is like the generator's own.
    Likeness,
}

pub struct ByReference {
    pub(super) about: About,
    pub(super) format: &'static Format,
    /// A puzzle whose cases are used, though its engines are not.
    pub(super) rules: Option<AnyPuzzle>,
    pub voucher: Voucher,
    pub(super) references: Vec<Helper>,
    pub(super) generators: Vec<Helper>,
    pub(super) validator: Option<Helper>,
    pub(super) checker: Option<Helper>,
    pub fixed: Vec<Fixed>,
    /// Whether the judge takes several outputs, and nothing here says which.
    pub(crate) lacks_checker: bool,

    pub(super) tolerance: f64,
    pub(super) learnt: Learnt,
}

/// What running the problem's programs has shown so far.
#[derive(Default)]
pub(super) struct Learnt {
    has_decimals: AtomicBool,
    /// By the hash of the case, with the bytes that they take.
    outputs: Mutex<(HashMap<u64, OrDropped<Expected>>, usize)>,
    examples: OnceLock<Vec<Input>>,
}

impl ByReference {
    pub fn has_reference(&self) -> bool {
        !self.references.is_empty()
    }

    pub fn reference_source(&self) -> Option<&str> {
        Some(&self.references.first()?.program.source.as_ref()?.text)
    }

    pub fn uses_reference(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| PathBuf::from(path));
        self.references
            .iter()
            .flat_map(|it| &it.program.source)
            .any(|it| real(&it.path) == real(path))
    }

    pub(super) fn generates(&self) -> bool {
        !self.generators.is_empty() || !self.format.is_free()
    }

    pub fn draws_from_format(&self) -> bool {
        self.generators.is_empty() && !self.format.is_free()
    }

    pub(crate) fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    pub(super) fn breach(&self, case: &Input) -> Option<String> {
        self.rules
            .map_or_else(|| case.breach(Range::Harness), |it| it.breach(case, Range::Statement))
    }

    pub(super) fn tolerance(&self) -> Tolerance {
        Tolerance {
            most: self.tolerance,
            covers_whole_numbers: self.learnt.has_decimals.load(Relaxed),
        }
    }

    /// As in "with ref.cpp, word by word".
    pub fn comparison(&self) -> String {
        let names =
            Vec::from_iter(self.references.iter().map(|it| &*it.program.name)).join(" and ");
        match (&self.checker, self.tolerance()) {
            (Some(checker), _) => format!("with {names}, by {}", checker.program.name),
            (_, Tolerance { most, covers_whole_numbers: true }) if most > 0.0 => {
                format!("with {names}, word by word, and decimals within {most:e}")
            }
            _ => format!("with {names}, word by word"),
        }
    }

    /// A case exactly as a program printed it.
    pub(super) fn printed_case(&self, generator: &Helper, arguments: &[&str]) -> OrDropped<Input> {
        let run = generator
            .run("", arguments, &[])
            .or_else(|it| Cause::GeneratorFailed.with(it.to_string()))?;
        generator.complaint(&run).map_or(Ok(()), |it| Cause::GeneratorFailed.with(it))?;
        let (text, name) =
            (String::from_utf8_lossy(&run.stdout).replace("\r\n", "\n"), &generator.program.name);
        match self.format.is_free() {
            _ if text.is_empty() => Cause::GeneratorFailed.with(format!("{name} printed nothing")),
            true => Ok(Input::from_text(&text)),
            false => read(self.format, &text).map(|it| it.case).or_else(|it| {
                Cause::Illegal.with(format!("{name} printed a case that the format refuses: {it}"))
            }),
        }
    }

    pub(super) fn generate(&self, rng: &mut Rng, wanted: Wanted) -> OrDropped<Input> {
        match (rng.choice(&self.generators), self.rules) {
            (Some(generator), _) => {
                self.printed_case(generator, &[&rng.u32(1..1_000_000_000).to_string()])
            }
            (None, Some(puzzle)) => Ok(puzzle.generate(rng, wanted)),
            (None, None) if self.generates() => Ok(Input::drawn(self.format, rng, wanted, false)),
            (None, None) => Cause::GeneratorFailed.with("there is no generator and no format"),
        }
    }

    /// Some generated cases, smallest first: to learn a format from, and to find a small failure in.
    pub(crate) fn examples(&self) -> &[Input] {
        self.learnt.examples.get_or_init(|| {
            const BATCH: u64 = 8;
            let (mut meter, mut all) = (STAGES.examples.start(), Vec::<Input>::new());
            for first in (0..).step_by(BATCH as usize) {
                if !self.generates()
                    || !meter.has_room()
                    || all.iter().map(Input::value_count).sum::<usize>() > EXAMPLE_VALUES
                {
                    break;
                }
                let generate = |index| {
                    self.generate(&mut rng_at(0, first + index), Wanted::any(Range::Statement))
                };
                all.extend(parallel::map(BATCH, generate).into_iter().flatten());
                meter.spend(BATCH);
            }
            all.sort_by_cached_key(Input::size);
            all
        })
    }

    pub fn validate(&self, text: &str) -> Result<OrDropped<()>> {
        let Some(validator) = &self.validator else { return Ok(Ok(())) };
        let run = validator.run(text, &[], &[])?;
        let refusal =
            || format!("{} refuses it{}", validator.program.name, validator.last_words(&run));
        Ok(if run.exit == Exit::Code(0) { Ok(()) } else { Cause::Illegal.with(refusal()) })
    }

    pub(super) fn expected(&self, case: &Input) -> Result<OrDropped<Expected>> {
        let (memo, key) =
            (|| self.learnt.outputs.lock().unwrap_or_else(PoisonError::into_inner), hash_of(case));
        if let Some(known) = memo().0.get(&key) {
            return Ok(known.clone());
        }
        let expected = self.ask_references(case, Helper::run_quickly)?;
        let (outputs, bytes) = &mut *memo();
        if *bytes > MEMO_BYTES {
            (*outputs, *bytes) = Default::default();
        }
        *bytes += 200 + expected.as_ref().map_or(0, |it| it.text.len());
        outputs.insert(key, expected.clone());
        Ok(expected)
    }

    fn ask_references(
        &self,
        case: &Input,
        run: fn(&Helper, &str) -> Result<crate::process::Run>,
    ) -> Result<OrDropped<Expected>> {
        let (text, mut first) = (case.to_string(), None::<Expected>);
        if let Err(dropped) = self.validate(&text)? {
            return Ok(Err(dropped));
        }
        for reference in &self.references {
            let (run, name) = (run(reference, &text)?, &reference.program.name);
            // A right program may print somewhat more, and must not run into the limit by that.
            let flood =
                (run.stdout.len() > most_bytes() / 2).then(|| format!("{name} printed too much"));
            if let Some(complaint) = reference.complaint(&run).or(flood) {
                return Ok(Cause::ReferenceFailed
                    .with(format!("{complaint}\non this input:\n{}", excerpt(&text, 300))));
            }
            let output = String::from_utf8_lossy(&run.stdout);
            self.learnt.has_decimals.fetch_or(
                output.contains('.') && output.split_ascii_whitespace().any(is_decimal),
                Relaxed,
            );
            let Some(first) = &mut first else {
                first = Some(Expected {
                    text: output.trim_end().into(),
                    time: run.time,
                    peak_bytes: run.peak_bytes,
                });
                continue;
            };
            (first.time, first.peak_bytes) =
                (first.time.max(run.time), first.peak_bytes.max(run.peak_bytes));
            if !self.lacks_checker
                && !matches!(self.accepts(case, &first.text, &output)?, Ok(Ok(())))
            {
                let [own, other] = [&first.text, output.trim_end()].map(|it| excerpt(it, 60));
                let (leader, text) = (&self.references[0].program.name, excerpt(&text, 300));
                return Ok(Cause::ReferencesDiffer.with(format!(
                    "{leader} prints `{own}` and {name} prints `{other}`\non this input:\n{text}"
                )));
            }
        }
        Ok(first.map_or(Cause::ReferenceFailed.with("there is no reference"), Ok))
    }

    /// Nobody is blamed on the word of a warm run, or of a reference that changes its mind.
    pub(crate) fn confirm(&self, case: &Input, expected: &str) -> Result<()> {
        let again = self.ask_references(case, |it, input| it.run(input, &[], &[]))?;
        let again = again
            .or_else(|it| bail!("{}, so no program is blamed: {}", it.cause.words(), it.detail))?;
        ensure!(
            self.checker.is_none() || matches!(self.accepts(case, expected, expected)?, Ok(Ok(()))),
            "the checker refuses the reference's own output, so no program is blamed:\n{}",
            excerpt(&case.to_string(), 300)
        );
        ensure!(
            matches!(self.accepts(case, expected, &again.text)?, Ok(Ok(()))),
            "the reference prints `{}` and then `{}` on one input, so no program is blamed:\n{}",
            excerpt(expected, 60),
            excerpt(&again.text, 60),
            excerpt(&case.to_string(), 300)
        );
        Ok(())
    }

    pub(super) fn accepts(
        &self,
        case: &Input,
        expected: &str,
        actual: &str,
    ) -> Result<OrDropped<Result<(), String>>> {
        let Some(checker) = &self.checker else {
            return Ok(Ok(self
                .tolerance()
                .accepts(expected, actual)
                .then_some(())
                .ok_or_else(String::new)));
        };
        let (input, answer) = (case.to_string(), format!("{expected}\n"));
        let files = [("input.txt", &*input), ("output.txt", actual), ("answer.txt", &answer)];
        let run = checker.run("", &files.map(|it| it.0), &files)?;
        let words = checker.last_words(&run);

        Ok(match run.exit {
            Exit::Code(0) => Ok(Ok(())),
            Exit::Code(1 | 2 | 4 | 7 | 8) => {
                Ok(Err(format!("{} refuses it{words}", checker.program.name)))
            }
            _ => Cause::CheckerFailed.with(checker.complaint(&run).unwrap_or_default()),
        })
    }

    /// Ends its programs, and removes their folders.
    pub fn close(&self) {
        let all = self
            .references
            .iter()
            .chain(&self.generators)
            .chain(&self.validator)
            .chain(&self.checker);
        all.for_each(Helper::close);
    }
}
