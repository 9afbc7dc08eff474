//! A command line, and the environment that it is started in.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::process;

/// A command line that can be started many times.
#[derive(Clone)]
pub enum Launch {
    Direct {
        words: Vec<OsString>,
        environment: Vec<(&'static str, OsString)>,
    },
    /// `--cmd`, which runs in the user's own folder.
    Shell(String),
}

impl Launch {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self::Direct { words: vec![program.into()], environment: Vec::new() }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        if let Self::Direct { words, .. } = &mut self {
            words.extend(arguments.into_iter().map(Into::into));
        }
        self
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        if let Self::Direct { environment, .. } = &mut self {
            environment.push((name, value.into()));
        }
        self
    }

    pub fn program(&self) -> String {
        match self {
            Self::Direct { words, .. } => words[0].to_string_lossy().into_owned(),
            Self::Shell(script) => script.clone(),
        }
    }

    /// The last argument that starts with `flag`.
    pub(super) fn word_with(&self, flag: &str) -> Option<String> {
        let Self::Direct { words, .. } = self else {
            return None;
        };
        words
            .iter()
            .rev()
            .filter_map(|word| word.to_str())
            .find(|word| word.starts_with(flag))
            .map(str::to_owned)
    }

    /// The file that a compiler is told to make.
    pub fn output(&self) -> Option<&Path> {
        let Self::Direct { words, .. } = self else {
            return None;
        };
        words.windows(2).rfind(|pair| pair[0] == "-o").map(|pair| Path::new(&pair[1]))
    }

    /// The same, or the folder or archive that gets the classes.
    pub(crate) fn product(&self) -> Option<&Path> {
        let Self::Direct { words, .. } = self else { return None };
        self.output().or_else(|| {
            words.windows(2).rfind(|pair| pair[0] == "-d").map(|pair| Path::new(&pair[1]))
        })
    }

    /// The command line, and the date of its program, which changes with a new version.
    pub(crate) fn identity(&self) -> String {
        let words = if let Self::Direct { words, .. } = self { &words[..] } else { &[] };
        let date = std::fs::metadata(self.program()).and_then(|it| it.modified()).ok();
        format!("{date:?} {}", words.join(" ".as_ref()).display())
    }

    pub fn command(&self, folder: &Path) -> Command {
        let (mut command, environment) = match self {
            Self::Shell(script) => (process::shell(script), &[][..]),
            Self::Direct { words, environment } => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]).current_dir(folder);
                (command, &environment[..])
            }
        };
        // A command is the user's own, and may need its search paths.
        let is_dropped =
            |name: &&String| matches!(self, Self::Direct { .. }) || !name.ends_with("PATH");
        for name in MEDDLING.iter().filter(is_dropped) {
            command.env_remove(name);
        }
        command.envs(environment.iter().cloned());
        command
    }
}

/// The variables of ours that would make a program behave otherwise than on the judge.
static MEDDLING: LazyLock<Vec<String>> = LazyLock::new(|| {
    const STARTS: [&str; 15] = [
        "PYTHON",
        "PYPY_",
        "JAVA_TOOL_OPTIONS",
        "_JAVA_OPTIONS",
        "JDK_JAVA",
        "CLASSPATH",
        "NODE_OPTIONS",
        "FORCE_COLOR",
        "GODEBUG",
        "GOGC",
        "RUST_MIN_STACK",
        "RUST_BACKTRACE",
        "MALLOC_",
        "_STDBUF_",
        "GLIBC_TUNABLES",
    ];
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names
        .filter(|name| !["PYTHONHOME", "PYTHONUSERBASE"].contains(&&**name))
        .filter(|name| STARTS.iter().any(|start| name.starts_with(start)))
        .collect()
});
