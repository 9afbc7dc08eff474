//! `twinboard minimize`

mod artifact;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::TypedValueParser;
use twinboard_core::cases::rng::hash_of;
use twinboard_core::schema::input::Input;
use twinboard_judge::case_files;
use twinboard_judge::problem::Problem;
use twinboard_judge::puzzle::{AnyPuzzle, Reach};

use crate::arguments::{parse_case, read_bytes};
use crate::check::Running;
use crate::engines::Rivals;
use crate::output::Outcome;
use crate::problems::{Needs, Opened, Programs};
use crate::registry::{
    PARSE_TARGET, all_puzzles, fault_name, find_fault, problem_name, target_name,
};
use crate::report::failure::Failure;
use crate::report::{good, json, labelled};
use crate::{check, output, reporting};

/// Where a clone keeps the cases that `cargo test` replays.
const REGRESSIONS: &str = "tests/regressions/";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The problem, as for `check`, which an artifact does not need
    #[arg(value_name = "PUZZLE")]
    first: PathBuf,
    /// The failing case, or an artifact of any fuzz target; - is standard input
    file: Option<PathBuf>,
    /// Read FILE as the raw bytes that this fuzz target saved [default: worked out]
    #[arg(long, value_name = "TARGET", value_parser = target_name())]
    artifact: Option<String>,
    /// Put this fault in the second engine's place
    #[arg(long, value_name = "NAME", value_parser = fault_name(), hide_possible_values = true)]
    fault: Option<String>,
    /// Shrink against this solution, built and run as `check` does
    #[arg(long, value_name = "SOURCE", conflicts_with = "fault")]
    program: Option<PathBuf>,
    /// Shrink against this shell command
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["fault", "program"])]
    cmd: Option<String>,
    /// Write PATH.in and PATH.out, never over a different file; DIR/ gets DIR/PUZZLE/NAME
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "With --program or --cmd")]
    running: Running,
    /// Say all that is known of a failure, and not only one screen
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten, next_help_heading = "For a problem that is not built in")]
    programs: Programs,
    /// The input's format, in the text form of docs/input-formats.md
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,
}

/// The file, and how far trying it has got.
struct Minimizing<'a> {
    arguments: &'a Arguments,
    opened: Option<&'a Opened>,
    file: &'a Path,
    bytes: Vec<u8>,
    /// The targets that it may be an artifact of; none for a case in text.
    targets: Vec<String>,
    tried: Vec<String>,
    runs: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let has_program = arguments.program.is_some() || arguments.cmd.is_some();
    let name = arguments.file.as_ref().map(|_| {
        problem_name().parse_ref(&clap::Command::new("minimize"), None, arguments.first.as_os_str())
    });
    let name = name.transpose().unwrap_or_else(|error| error.exit());
    let opened = name
        .map(|it| arguments.programs.open(&it, arguments.format.as_deref(), Needs::Answers))
        .transpose()?;
    let (given, file) = (
        opened.as_ref().and_then(|it| it.problem.puzzle()),
        arguments.file.as_ref().unwrap_or(&arguments.first),
    );
    if let Some(opened) = opened.as_ref().filter(|_| given.is_none()) {
        ensure!(has_program, "{} has no engines; add --program SOURCE", opened.problem.name());
        let mut attempt = Minimizing {
            arguments,
            opened: Some(opened),
            file,
            bytes: read_bytes(file)?,
            targets: Vec::new(),
            tried: Vec::new(),
            runs: 0,
        };
        return attempt.on(opened.problem)?.map_or_else(|| attempt.report_pass(true), Ok);
    }
    ensure!(
        given.is_some() || !has_program,
        "name the puzzle that the solution is for, and then the case"
    );
    if let (Some(puzzle), Some(target)) = (given, &arguments.artifact) {
        let (name, own) = (puzzle.name(), puzzle.about().fuzz_targets());
        let has_it = target == PARSE_TARGET || own.contains(target);
        ensure!(
            has_it,
            "`{target}` is not a fuzz target of {name}, which has {}",
            own.join(" and ")
        );
    }
    let bytes = read_bytes(file)?;
    let mut targets = artifact::targets(file, &bytes, arguments.artifact.as_deref());
    if targets.iter().any(|target| target == PARSE_TARGET) {
        if let Some(found) = artifact::minimize_text(&bytes) {
            output::print(&format!("{found}\n"))?;
            return Ok(Outcome::FoundFailure);
        }
        targets.retain(|target| target != PARSE_TARGET);
    }
    let mut puzzles = puzzles_to_try(given, &targets, has_program);
    if let Some(name) = arguments.fault.as_deref().filter(|_| puzzles.len() > 1) {
        puzzles.retain(|puzzle| puzzle.fault_named(name).is_some());
        ensure!(!puzzles.is_empty(), "`{name}` is a fault of another puzzle than this artifact's");
    }
    let mut attempt = Minimizing {
        arguments,
        opened: opened.as_ref(),
        file,
        bytes,
        targets,
        tried: Vec::new(),
        runs: 0,
    };
    let mut refusals = Vec::new();
    for puzzle in puzzles {
        match attempt.on(Problem::Puzzle(puzzle)) {
            Ok(None) => {}
            Ok(Some(outcome)) => return Ok(outcome),
            Err(error) if given.is_none() && attempt.targets.is_empty() => {
                refusals.push(format!("as {}: {error}", puzzle.name()))
            }
            Err(error) => return Err(error),
        }
    }
    if attempt.tried.is_empty() {
        bail!(
            "found no case of any puzzle; for an artifact, add --artifact TARGET\n{}",
            refusals.join("\n")
        );
    }
    attempt.report_pass(has_program)
}

/// An artifact may have failed under either rules of its puzzle, so both are tried.
fn puzzles_to_try(
    given: Option<AnyPuzzle>,
    targets: &[String],
    has_program: bool,
) -> Vec<AnyPuzzle> {
    let (mut puzzles, own) = (all_puzzles(), |puzzle: AnyPuzzle| puzzle.about().fuzz_targets());
    puzzles.retain(|&puzzle| match given {
        Some(given) if targets.is_empty() || has_program => puzzle.name() == given.name(),
        Some(given) if targets.len() > 1 => own(puzzle) == own(given),
        _ => targets.is_empty() || targets.iter().any(|target| own(puzzle).contains(target)),
    });
    puzzles.sort_by_key(|puzzle| given.is_some_and(|given| given.name() != puzzle.name()));
    puzzles
}

impl Minimizing<'_> {
    /// Returns an outcome if there is no more to try.
    fn on(&mut self, problem: Problem) -> Result<Option<Outcome>> {
        let Arguments { program, cmd, running, json, .. } = self.arguments;
        let case = match problem.puzzle().filter(|_| !self.targets.is_empty()) {
            Some(puzzle) => puzzle.decode_artifact(&self.bytes),
            None => parse_case(problem, self.file, &self.bytes)?.case,
        };
        let failure =
            match (self.opened.filter(|_| program.is_some() || cmd.is_some()), problem.puzzle()) {
                (Some(opened), _) => {
                    let case = check::legal_case(problem, self.file, case)?;
                    let Some(program) = check::prepare(
                        program.as_deref(),
                        cmd.as_deref(),
                        &running.settings(opened),
                        *json,
                    )?
                    else {
                        return Ok(Some(Outcome::NotDone));
                    };
                    let failure = check::minimize(problem, &program, &case)?;
                    self.runs = program.runs();
                    self.tried.push(format!(
                        "{}, on this case of {}",
                        program.name(),
                        problem.name()
                    ));
                    failure
                }
                (None, puzzle) => {
                    self.against_engines(puzzle.expect("another problem has a program"), case)?
                }
            };
        failure.map(|failure| self.report_failure(failure)).transpose()
    }

    fn against_engines(&mut self, puzzle: AnyPuzzle, case: Input) -> Result<Option<Failure>> {
        let fault = find_fault(puzzle, self.arguments.fault.as_deref())?;
        self.runs += 1;
        let rivals = Rivals { puzzle, fault, reach: Reach::Usual };
        let cases = [case_files::read_earlier(puzzle, self.file)?, vec![case.clone()]].concat();
        if let Some(failed) = rivals.first_failure(&cases) {
            let (failure, evaluations) = rivals.shrunk_sequence(failed);
            self.runs += evaluations;
            return Ok(Some(failure));
        }
        let mut engines = puzzle.engine_names();
        if let Some(name) = &self.arguments.fault {
            engines.splice(1.., [name.clone()]);
        }
        let (name, size, engines) = (puzzle.name(), case.size_text(), engines.join(", "));
        self.tried.push(format!("{name}: 1 case with {size}, on {engines}"));
        Ok(None)
    }

    fn report_failure(&self, mut failure: Failure) -> Result<Outcome> {
        let arguments = self.arguments;
        let name = failure.diagnosis.name().map_or(failure.verdict.to_string(), str::to_owned);
        let offered = Path::new(failure.problem.name()).join(format!(
            "{name}-{:04x}",
            hash_of(failure.earlier.concat() + &failure.input) as u16
        ));
        let saving = arguments.save.as_deref().map(|path| {
            let choices = failure.disagreement.as_ref().map_or(&[][..], |it| &it.choices);
            let saved = case_files::save(
                &stem_to_save(path, &offered),
                case_files::Contents { choices, ..failure.contents() },
                ".out",
            );
            let saved = saved.and_then(|path| reporting::with_original(&failure, path));
            saved.map(|path| failure.saved = Some(path))
        });
        reporting::suggest_explain(&mut failure);
        if failure.disagreement.is_some() {
            failure.commands.push(match &failure.saved {
                None => ("keep", format!("add --save {REGRESSIONS}{}", offered.display())),
                Some(_) => (
                    "review",
                    "cargo insta test --review --test regressions   # once it is fixed".to_owned(),
                ),
            });
            output::note(&format!(
                "shrunk by: {}",
                Some(failure.passes.join(", "))
                    .filter(|passes| !passes.is_empty())
                    .unwrap_or("no pass".to_owned())
            ));
        }
        // The result is printed even if it could not be saved.
        if arguments.json {
            let mut object = json::result(self.runs, None, Some(&failure));
            if failure.disagreement.is_none() {
                json::add_diagnosis(&mut object, Some(&failure));
            }
            output::print_json(&object)?;
        } else {
            output::print(&failure.text(arguments.verbose || failure.disagreement.is_some()))?;
        }
        saving.transpose()?;
        Ok(Outcome::FoundFailure)
    }

    fn report_pass(&self, has_program: bool) -> Result<Outcome> {
        if self.arguments.json {
            let mut object = json::result(self.runs, None, None);
            object["tried"] = self.tried.clone().into();
            if has_program {
                json::add_diagnosis(&mut object, None);
            }
            output::print_json(&object)?;
        } else {
            let read_as = match self.targets[..] {
                [] => "a case in text".to_owned(),
                _ => format!("an artifact of {}", self.targets.join(" or ")),
            };
            let tried: String = self.tried.iter().map(|line| labelled("tried: ", line)).collect();
            output::print(&format!(
                "{}: read as {read_as}, it does not fail, so there is nothing to minimize\n{tried}",
                good("passed")
            ))?;
        }
        if !has_program && self.arguments.fault.is_none() {
            output::note(
                "only the engines in this binary were compared. For engines that you have edited, use `cargo run -- minimize`; \
                 for a solution, add --program SOURCE; for a planted fault, --fault NAME",
            );
        }
        Ok(Outcome::NothingWrong)
    }
}

fn stem_to_save(path: &Path, offered: &Path) -> PathBuf {
    if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        path.join(offered)
    } else if path.extension().is_some_and(|extension| extension == "in") {
        path.with_extension("")
    } else {
        path.to_owned()
    }
}
