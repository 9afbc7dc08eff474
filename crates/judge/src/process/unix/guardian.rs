//! A shell that outlives us by a moment, to end our programs even after SIGKILL.

use std::path::Path;
use std::process::Stdio;

use super::group::{Group, MARK};

/// It waits for the end of its input, which comes only when we are gone. Then it kills whatever
/// inherited our mark, twice in case of a fork in between, and removes the folder.
const SCRIPT: &str = r#"
trap '' HUP INT QUIT TERM
read -r _
marked() {
    if [ -r /proc/self/environ ]; then grep -lsF "$1" /proc/[0-9]*/environ | cut -d/ -f3
    else ps axeww -o pid,command | grep -F "$1" | awk '!/read -r _|grep -F/ { print $1 }'; fi
}
for _ in 1 2; do for pid in $(marked "$1"); do kill -9 "-$pid" "$pid"; done; done
rm -rf "$2"
"#;

/// Dropping it in good order kills the shell before it does anything.
pub struct Guardian {
    _shell: Option<Group>,
}

impl Guardian {
    pub fn of(folder: &Path) -> Self {
        let mut shell = super::shell(SCRIPT);
        shell.args(["guardian", &format!("{}={}", MARK.0, MARK.1)]).arg(folder).current_dir("/");
        Self { _shell: Group::spawn_unmarked(&mut shell, Stdio::piped(), Stdio::null()).ok() }
    }
}
