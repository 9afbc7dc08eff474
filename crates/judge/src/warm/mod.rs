//! Warm runs: one interpreter serves many cases, since starting it costs more than running one.
//!
//! A warm run is only a quick first opinion. A request is the path of a script or of some classes,
//! to be run on the runner's input file. A launcher answers with a status byte and the program's
//! output, and whatever it cannot vouch for is run in a fresh process.

use std::path::Path;
use std::{fs, io};

use crate::launch::Launch;
use crate::process::{Exit, Limits, Server};
use crate::source::{Source, pattern};

#[derive(Clone)]
pub struct Warm {
    pub(super) launcher: Launch,
    /// The request that runs the user's program.
    pub program: std::ffi::OsString,
}

const FINISHED: u8 = 0;
const CRASHED: u8 = 1;
/// Set beside either when the launcher must not be used again.
const SPENT: u8 = 2;

const JAVA_SOURCES: [(&str, &str); 4] = [
    ("Launcher.java", include_str!("Launcher.java")),
    ("Attempt.java", include_str!("Attempt.java")),
    ("CaseLoader.java", include_str!("CaseLoader.java")),
    ("CaseRuntime.java", include_str!("CaseRuntime.java")),
];

/// The launcher forks, which Windows cannot.
pub fn python(interpreter: &Launch, folder: &Path, script: &Path) -> io::Result<Option<Warm>> {
    let launcher = folder.join("twinboard_launcher.py");
    fs::write(&launcher, include_str!("launcher.py"))?;
    let launcher = interpreter.clone().with([&launcher]);
    Ok(cfg!(unix).then(|| Warm { launcher, program: script.into() }))
}

/// Whether a program keeps to what a class loader can isolate. The real standard streams are
/// the launcher's line to us, and the rest outlives a case.
pub fn suits_java(Source { text, code, .. }: &Source) -> bool {
    !text.contains("\"/dev/") && !pattern(r"\b(?:FileDescriptor|setProperty|setProperties|setDefault\w*|setSecurityManager|ProcessBuilder|inheritedChannel|native)\b").is_match(code)
}

/// Writes the launcher's sources, and returns the command that compiles them.
pub(super) fn java_build(javac: &Launch, folder: &Path) -> io::Result<Launch> {
    let folder = folder.join("launcher");
    fs::create_dir(&folder)?;
    for (name, text) in JAVA_SOURCES {
        fs::write(folder.join(name), text)?;
    }
    Ok(javac
        .clone()
        .with(["-d"])
        .with([&folder])
        .with(JAVA_SOURCES.map(|(name, _)| folder.join(name))))
}

pub fn java(java: &Launch, folder: &Path, classes: &Path, main_class: &str) -> Warm {
    // Each case's classes are new to the JVM, so the slow optimising compiler never pays off.
    let java =
        java.clone().with(["-XX:TieredStopAtLevel=1", "-cp"]).with([folder.join("launcher")]);
    Warm { launcher: java.with(["twinboard.warm.Launcher", main_class]), program: classes.into() }
}

pub enum Opinion {
    Printed(Vec<u8>),
    Crashed,
    TooSlow,
    /// The launcher died, or cannot tell.
    None,
}

/// Asks the launcher in `server`, and empties the slot if it is of no more use.
pub fn ask(server: &mut Option<Server>, request: &[u8], limits: Limits) -> io::Result<Opinion> {
    let reply = match server.as_mut().map(|server| server.ask(request, limits)).transpose()? {
        Some(Ok(reply)) => reply,
        failed => {
            *server = None;
            return Ok(if failed == Some(Err(Some(Exit::OverTime))) {
                Opinion::TooSlow
            } else {
                Opinion::None
            });
        }
    };
    let (status, output) = reply.split_first().unwrap_or((&u8::MAX, &[]));
    if status & SPENT != 0 {
        *server = None;
    }
    Ok(match status & !SPENT {
        FINISHED => Opinion::Printed(output.to_vec()),
        CRASHED => Opinion::Crashed,
        _ => Opinion::None,
    })
}
