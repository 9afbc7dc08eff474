//! Decides whether edits of a source may be run. The user chose to run their program, and did not
//! choose our edits of it, which may switch on anything that it holds.

use crate::judge::process::Rights;
use crate::judge::program::Program;
use crate::judge::source::Source;
use crate::judge::source::hazard::hazard;

/// Whether candidates are confined; or else why none may be run.
pub(super) fn confinement(
    program: &Program,
    source: &Source,
    is_waived: bool,
) -> Result<bool, String> {
    let Err(obstacle) = Rights::Confined(program.workspace.path()).apply(|| Ok(())) else {
        return Ok(true);
    };
    hazard(source).filter(|_| !is_waived).map_or(Ok(false), |hazard| {
        Err(format!(
            "No edit was tried. Edited programs cannot be confined here ({obstacle}), and this one could write files or \
             start programs: {hazard}. An edit might switch that on. Remove it, or add --fix-unconfined."
        ))
    })
}
