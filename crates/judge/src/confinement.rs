//! The rule for running a copy that we changed. The user chose to run their program, and did not
//! choose our edits, probes or sanitizers, which may switch on anything that it holds.

use anyhow::{Result, bail};

use crate::process::{Exit, Rights, Run};
use crate::program::Program;
use crate::runner::Runner;
use crate::source::hazard::hazard;
use crate::source::{Source, pattern};

/// Why a copy may come to nothing, though the program itself runs.
pub const HINDERED: &str = "copies of the program are confined, and this one stops there. It may \
    write outside its own folder, send a signal or use the network";

/// A runner for changed copies.
pub fn runner(program: &Program) -> Result<Runner<'_>> {
    confined(
        program,
        "copies of the program",
        "A copy might switch that on. Remove it, or add --unconfined",
    )
}

/// A runner for one of a problem's own programs.
pub(crate) fn helper_runner(program: &Program) -> Result<Runner<'_>> {
    confined(program, &program.name, "If you trust it, add --unconfined")
}

/// Where nothing can be confined, it is refused unless the source is harmless or the user has waived that.
fn confined<'a>(program: &'a Program, what: &str, advice: &str) -> Result<Runner<'a>> {
    let obstacle = Rights::Confined(program.workspace.path()).apply(|| Ok(())).err();
    if let Some(obstacle) = obstacle.as_ref().filter(|_| !program.waives_confinement)
        && let Some(hazard) = program.source.as_ref().and_then(hazard)
    {
        bail!(
            "{what} cannot be confined here ({obstacle}), and it could write files or start programs: {hazard}. {advice}"
        );
    }
    let mut runner = Runner::new(program)?;
    runner.is_confined = obstacle.is_none();
    Ok(runner)
}

pub fn runners(program: &Program, count: usize) -> Result<Vec<Runner<'_>>> {
    (0..count).map(|_| runner(program)).collect()
}

/// What in some lines of a source could write a file or start a program.
pub fn hazard_in(lines: &str, source: &Source) -> Option<String> {
    let found = hazard(&Source::prepare(&source.path, lines.into(), source.language))?;
    Some(found.split_once(" has ").map_or(found.clone(), |it| it.1.to_owned()))
}

/// Whether a run ended by saying that something was refused.
pub fn was_denied(run: &Run) -> bool {
    let refusal = pattern("Permission denied|Operation not permitted|AccessDenied");
    run.exit != Exit::Code(0) && refusal.is_match(&String::from_utf8_lossy(&run.stderr))
}

/// Whether the unchanged program ends on this input when it is free, and fails when it is confined.
pub fn hinders(program: &Program, input: &str) -> Result<bool> {
    let time = program.limits.time;
    let confined = runner(program)?.cold(input, time)?;
    Ok(matches!(confined.exit, Exit::Code(1..) | Exit::Signal(_))
        && (was_denied(&confined)
            || Runner::new(program)?.cold(input, time)?.exit == Exit::Code(0)))
}
