//! The command line: wiring and exit codes.

mod arguments;
mod check;
mod explain;
mod faults;
mod generate;
mod minimize;
mod output;
mod prove;
mod reporting;
mod solve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// What a command that did its job came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    NothingWrong = 0,
    FoundFailure = 1,
    /// The reason has been reported already.
    NotDone = 2,
}

/// Find the smallest input on which a solution to 2048 or the stack game goes wrong.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  twinboard check 17837 Main.java    test your own solution
  twinboard verify                   test our engines against each other

Exit codes: 0 nothing wrong found, 1 a failure found, 2 the job could not be done."
)]
struct Twinboard {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find, shrink and name the bug in your own solution
    Check(check::Arguments),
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
    #[command(after_help = "Example:\n  source <(twinboard completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// The entry point of the `twinboard` binary. It is not part of the library's interface.
pub fn run() -> ExitCode {
    let outcome = match Twinboard::parse().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Minimize(arguments) => minimize::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Faults(arguments) => faults::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(match outcome {
        _ if crate::judge::is_interrupted() => crate::judge::EXIT_INTERRUPTED,
        Ok(outcome) => outcome as u8,
        Err(error) => {
            output::error(&format!("{error:#}"));
            Outcome::NotDone as u8
        }
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Twinboard::command(), "twinboard", &mut script);
    output::print(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::NothingWrong)
}
