//! Finds compilers and interpreters, and says what to install when one is missing.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::language::{JAVA, Tool};
use crate::launch::Launch;

/// The tool that `variable` names, flags and all, or else the first of `names` on the PATH.
pub(super) fn find_tool(tool: Tool) -> Result<Launch> {
    Ok(find_tools(tool)?.swap_remove(0))
}

/// As [`find_tool`], followed by any others on the PATH.
pub(super) fn find_tools(Tool { variable, names, install }: Tool) -> Result<Vec<Launch>> {
    let Some(given) = env::var(variable).ok().filter(|given| !given.trim().is_empty()) else {
        let found = names.iter().flat_map(which::which_all).flatten().flat_map(std::path::absolute);
        let found: Vec<Launch> = found.map(Launch::new).collect();
        ensure!(
            !found.is_empty(),
            "found no {} on the PATH; install {install}, or set {variable}",
            names[0]
        );
        return Ok(found);
    };
    let words = if Path::new(&given).is_file() {
        vec![given.clone()]
    } else {
        words_of(&given).unwrap_or_default()
    };
    match words.first().map(which::which) {
        Some(Ok(program)) => Ok(vec![Launch::new(std::path::absolute(program)?).with(&words[1..])]),
        _ => bail!(
            "{variable} is `{given}`, which is not a program; install {install}, or correct {variable}"
        ),
    }
}

/// The value of a variable, split as a shell would.
pub(super) fn words_of(given: &str) -> Option<Vec<String>> {
    // On Windows a backslash is a part of a path.
    shlex::split(&if cfg!(windows) { given.replace('\\', "/") } else { given.to_owned() })
}

/// `javac`, and the `java` of the same JDK.
pub(super) fn find_jdk() -> Result<[Launch; 2]> {
    let install = JAVA.tool.install;
    let javac = match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from) {
        Some(home) => which::which(home.join("bin").join("javac")).with_context(|| {
            format!(
                "JAVA_HOME is {}, which has no bin/javac; install {install}, or correct JAVA_HOME",
                home.display()
            )
        })?,
        None => which::which("javac").map_err(|_| {
            anyhow!("found no javac on the PATH; install {install}, or set JAVA_HOME")
        })?,
    };
    let javac = std::path::absolute(javac)?;
    let beside = if javac.is_symlink() { javac.canonicalize()? } else { javac.clone() }
        .with_file_name("java");
    let java = which::which(beside)
        .or_else(|_| which::which("java"))
        .with_context(|| format!("found javac but no java; install {install}"))?;
    // On Linux a JVM can open a class file with a Korean name only in a UTF-8 locale.
    let in_utf8 = |tool: PathBuf| {
        if cfg!(target_os = "linux") {
            Launch::new(tool).with_variable("LC_ALL", "C.UTF-8")
        } else {
            Launch::new(tool)
        }
    };
    Ok([javac, java].map(in_utf8))
}
