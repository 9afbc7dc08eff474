//! `twinboard minimize`

mod artifact;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::TypedValueParser;

use super::arguments::{
    PARSE_TARGET, all_puzzles, fault_name, find_fault, puzzle_name, target_name, tell_of_case,
    with_puzzle,
};
use super::check::{self, Running};
use super::{Outcome, output, reporting};
use crate::harness::trial::Trial;
use crate::harness::{Complete, Fault, Faults, Info, Range, case_files, hash_of};
use crate::report::failure::Failure;
use crate::report::{good, json, labelled};
use crate::text::count;

/// Where a clone keeps the cases that `cargo test` replays.
const REGRESSIONS: &str = "tests/regressions/";

#[derive(clap::Args)]
#[command(
    override_usage = "twinboard minimize [OPTIONS] [PUZZLE] <FILE>",
    after_help = "\
Examples:
  twinboard minimize 17837 big-case.txt --program Main.java
  twinboard minimize fuzz/artifacts/solve_2048/crash-1a2b --save tests/regressions/"
)]
pub(super) struct Arguments {
    /// The puzzle's name or problem number, which an artifact does not need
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
}

/// The file, and how far trying it has got.
struct Attempt<'a> {
    arguments: &'a Arguments,
    file: &'a Path,
    bytes: Vec<u8>,
    /// The targets that it may be an artifact of; none for a case in text.
    targets: Vec<&'static str>,
    tried: Vec<String>,
    runs: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    let (given, file) = match &arguments.file {
        Some(file) => {
            let parsed = puzzle_name().parse_ref(
                &clap::Command::new("minimize"),
                None,
                arguments.first.as_os_str(),
            );
            (Some(parsed.unwrap_or_else(|error| error.exit())), file)
        }
        None => (None, &arguments.first),
    };
    let has_program = arguments.program.is_some() || arguments.cmd.is_some();
    ensure!(
        given.is_some() || !has_program,
        "name the puzzle that the solution is for, and then the case"
    );
    if let (Some(Info { name, fuzz_targets, .. }), Some(target)) =
        (given, arguments.artifact.as_deref())
    {
        let has_it = target == PARSE_TARGET || fuzz_targets.contains(&target);
        ensure!(
            has_it,
            "`{target}` is not a fuzz target of {name}, which has {}",
            fuzz_targets.join(" and ")
        );
    }
    let bytes = super::arguments::read_bytes(file)?;
    let mut targets = artifact::targets(file, &bytes, arguments.artifact.as_deref());
    if targets.contains(&PARSE_TARGET) {
        if let Some(found) = artifact::minimize_text(&bytes) {
            output::print(&format!("{found}\n"))?;
            return Ok(Outcome::FoundFailure);
        }
        targets.retain(|&target| target != PARSE_TARGET);
    }
    let mut puzzles = puzzles_to_try(given, &targets, has_program);
    if let Some(name) = arguments.fault.as_deref().filter(|_| puzzles.len() > 1) {
        puzzles.retain(|info| with_puzzle!(info, puzzle => puzzle.faults().iter().any(|fault| fault.name == name)));
        ensure!(!puzzles.is_empty(), "`{name}` is a fault of another puzzle than this artifact's");
    }
    let mut attempt = Attempt { arguments, file, bytes, targets, tried: Vec::new(), runs: 0 };
    let mut refusals = Vec::new();
    for info in puzzles {
        match with_puzzle!(info, puzzle => attempt.on(puzzle)) {
            Ok(None) => {}
            Ok(Some(outcome)) => return Ok(outcome),
            Err(error) if given.is_none() && attempt.targets.is_empty() => {
                refusals.push(format!("as {}: {error}", info.name))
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
    given: Option<&'static Info>,
    targets: &[&str],
    has_program: bool,
) -> Vec<&'static Info> {
    let mut puzzles = all_puzzles();
    puzzles.retain(|info| match given {
        Some(given) if targets.is_empty() || has_program => info.name == given.name,
        Some(given) if targets.len() > 1 => info.fuzz_targets == given.fuzz_targets,
        _ => targets.is_empty() || targets.iter().any(|target| info.fuzz_targets.contains(target)),
    });
    puzzles.sort_by_key(|info| given.is_some_and(|given| given.name != info.name));
    puzzles
}

impl Attempt<'_> {
    /// Returns an outcome if there is no more to try.
    fn on<P: Complete>(&mut self, puzzle: P) -> Result<Option<Outcome>> {
        let Arguments { program, cmd, running, json, .. } = self.arguments;
        let mut cases = match self.targets[..] {
            [] => vec![
                tell_of_case::<P>(self.file, case_files::parse_case::<P>(self.file, &self.bytes)?)
                    .case,
            ],
            _ => P::cases_in(&Trial::decode(&self.bytes)),
        };
        if !self.targets.is_empty() && puzzle.info().is_sibling {
            cases.retain(|case| P::sibling(case).is_some());
        }
        let failure = if program.is_none() && cmd.is_none() {
            self.against_engines(puzzle, cases)?
        } else {
            ensure!(!cases.is_empty(), "this artifact holds no case of {}", puzzle.name());
            if let Some(breach) = P::breach(&cases[0], Range::Statement) {
                bail!("a solution is not blamed for a case that the statement forbids: {breach}");
            }
            let Some(program) =
                check::prepare(puzzle, program.as_deref(), cmd.as_deref(), running, *json)?
            else {
                return Ok(Some(Outcome::NotDone));
            };
            let failure = check::minimize(puzzle, &program, &cases[0])?;
            self.runs = program.runs();
            self.tried.push(format!("{}, on this case of {}", program.name(), puzzle.name()));
            failure
        };
        failure.map(|failure| self.report_failure(failure)).transpose()
    }

    fn against_engines<P: Complete>(
        &mut self,
        puzzle: P,
        cases: Vec<P::Case>,
    ) -> Result<Option<Failure>> {
        let fault = find_fault(puzzle, self.arguments.fault.as_deref())?;
        for case in &cases {
            self.runs += 1;
            if let Err(found) = puzzle.compare(case, fault.as_ref().map(Fault::usual_form)) {
                let (failure, evaluations) =
                    reporting::shrunk_failure(puzzle, case.clone(), found, fault.as_ref());
                self.runs += evaluations;
                return Ok(Some(failure));
            }
        }
        let mut engines: Vec<String> =
            puzzle.engines().iter().map(|engine| engine.name().to_owned()).collect();
        if let Some(fault) = fault {
            engines.splice(1.., [fault.name.to_owned()]);
        }
        if let Some(first) = cases.first() {
            let (cases, side) = (count(cases.len() as u64, "case"), P::size(first).side);
            self.tried.push(format!(
                "{}: {cases} with N={side}, on {}",
                puzzle.name(),
                engines.join(", ")
            ));
        }
        Ok(None)
    }

    fn report_failure(&self, mut failure: Failure) -> Result<Outcome> {
        let arguments = self.arguments;
        let name = failure.diagnosis.name().map_or(failure.verdict.to_string(), str::to_owned);
        let offered = Path::new(failure.info.name)
            .join(format!("{name}-{:04x}", hash_of(&failure.input) as u16));
        let saving = arguments.save.as_deref().map(|path| {
            let saved =
                case_files::save(&stem_to_save(path, &offered), &failure.input, failure.answer);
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
            output::print(&failure.text())?;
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
