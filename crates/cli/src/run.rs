//! A command line over some puzzles.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use twinboard_core::puzzle::Spec;
use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::puzzle::declared::erase_types;

use crate::output::Outcome;
use crate::{
    check, explain, faults, generate, init, minimize, output, prove, registry, solve, verify,
    worker,
};

/// A whole tool: `check`, `explain`, `solve`, `gen`, `minimize`, `verify`, `faults` and `prove`,
/// for the puzzles that it is given.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     twinboard::Cli::new().puzzle(twinboard::Marbles).run()
/// }
/// ```
#[derive(Default)]
#[must_use]
pub struct Cli {
    puzzles: Vec<AnyPuzzle>,
    /// For the help. Each starts with its subcommand.
    examples: &'static [&'static str],
}

/// Find the smallest input on which two implementations of a problem differ.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Invocation {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the smallest input on which your own solution fails
    Check(check::Arguments),
    /// Draft a problem's input.format from its samples
    Init(init::Arguments),
    /// Show what should happen in a case, step by step
    Explain(explain::Arguments),
    /// Print the answer to a case
    Solve(solve::Arguments),
    /// Generate cases that the statement allows
    Gen(generate::Arguments),
    /// Shrink a failing case or a fuzzer's artifact
    Minimize(minimize::Arguments),
    /// Check the engines against each other, on generated cases or on files
    Verify(verify::Arguments),
    /// List the known mistakes, or measure how well they are found
    Faults(faults::Arguments),
    /// Check the engines exhaustively
    Prove(prove::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// A tool with no puzzles yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub fn of(puzzles: &[AnyPuzzle], examples: &'static [&'static str]) -> Self {
        Self { puzzles: puzzles.to_vec(), examples }
    }

    /// Adds a puzzle.
    pub fn puzzle(mut self, puzzle: impl Spec) -> Self {
        self.puzzles.push(erase_types(puzzle));
        self
    }

    /// Reads the process's arguments and does what they ask. The exit code is 0 if nothing wrong
    /// was found, 1 for a failure, and 2 if the job could not be done.
    ///
    /// To outlive an engine that hangs or crashes, it starts the program again with the same
    /// arguments, so `main` must come here again.
    pub fn run(self) -> ExitCode {
        registry::set(&self.puzzles);
        worker::serve();
        twinboard_core::guard::exit_on_stall(Outcome::NotDone as u8);
        let parsed = Invocation::from_arg_matches(&self.command().get_matches());
        let outcome = match parsed.unwrap_or_else(|error| error.exit()).command {
            Command::Check(arguments) => check::run(&arguments),
            Command::Init(arguments) => init::run(&arguments),
            Command::Explain(arguments) => explain::run(&arguments),
            Command::Solve(arguments) => solve::run(&arguments),
            Command::Gen(arguments) => generate::run(&arguments),
            Command::Minimize(arguments) => minimize::run(&arguments),
            Command::Verify(arguments) => verify::run(&arguments),
            Command::Faults(arguments) => faults::run(&arguments),
            Command::Prove(arguments) => prove::run(&arguments),
            Command::Completions { shell } => self.completions(shell),
        };
        ExitCode::from(match outcome {
            _ if twinboard_judge::process::is_interrupted() => {
                twinboard_judge::process::EXIT_INTERRUPTED
            }
            Ok(outcome) => outcome as u8,
            Err(error) => {
                output::error(&format!("{error:#}"));
                Outcome::NotDone as u8
            }
        })
    }

    fn command(&self) -> clap::Command {
        let tool = registry::tool();
        let first = self.puzzles.first().map_or("PUZZLE", |puzzle| puzzle.name());
        let overview = format!(
            "Examples:\n  {tool} check {first} Main.java    test your own solution\n  {:<1$}test the engines against each other\n\n\
             Exit codes: 0 nothing wrong found, 1 a failure found, 2 the job could not be done.",
            format!("{tool} verify"),
            tool.len() + first.len() + 21
        );
        Invocation::command().name(tool.clone()).after_help(overview).mut_subcommands(
            |mut command| {
                let name = command.get_name().to_owned();
                let own = self.examples.iter().filter(|line| line.split(' ').next() == Some(&name));
                let mut help: String = own.map(|line| format!("  {tool} {line}\n")).collect();
                help.insert_str(0, if help.is_empty() { "" } else { "Examples:\n" });
                match &*name {
                    "check" => {
                        help += "\nThe program runs with your own rights: this is no sandbox."
                    }
                    "minimize" => {
                        command = command
                            .override_usage(format!("{tool} minimize [OPTIONS] [PUZZLE] <FILE>"));
                    }
                    "completions" => {
                        help = format!("Example:\n  source <({tool} completions bash)")
                    }
                    _ => {}
                }
                if help.is_empty() { command } else { command.after_help(help.trim().to_owned()) }
            },
        )
    }

    fn completions(&self, shell: clap_complete::Shell) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut self.command(), registry::tool(), &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Outcome::NothingWrong)
    }
}
