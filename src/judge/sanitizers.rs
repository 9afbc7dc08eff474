//! Finds the line behind a crash in C or C++.

use std::time::Duration;

use super::build::run_tool;
use super::process::{self, Exit, Limits};
use super::program::Program;
use super::source::{INPUT_FILE, pattern};
use super::verdict::indented;

/// A sanitized build is many times slower and larger than the judged one.
const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory_bytes: 4 << 30 };

/// Builds and runs the program under the sanitizers, where the compiler has them.
pub(super) fn report(program: &Program, input: &str) -> Option<String> {
    let [build, launch] = program.sanitized.as_ref()?;
    let folder = program.workspace.path();
    std::fs::write(folder.join(INPUT_FILE), input).ok()?;
    run_tool(build, folder).ok().filter(|built| built.exit == Exit::Code(0))?;
    let report = program.in_users_terms(
        &process::run(&mut launch.command(folder), input.as_bytes(), LIMITS).ok()?.stderr,
    );
    let problem = pattern(r"runtime error: .*|AddressSanitizer: [\w-]+").find(&report)?.as_str();
    let located =
        pattern(&format!(r"{}:(\d+)", regex_lite::escape(&program.name))).captures(&report);
    let source = std::fs::read(program.copy.as_ref()?).ok()?;
    let place = located.and_then(|found| {
        let line = source
            .split(|&byte| byte == b'\n')
            .nth(found[1].parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{}: {}", &found[0], program.in_users_terms(line.trim_ascii())))
    });
    Some(format!(
        "Under the sanitizers:\n{}",
        indented([problem].into_iter().chain(place.as_deref()))
    ))
}
