//! Python: finding the real interpreter, and the modules beside the program.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{Compiled, Job};
use crate::launch::Launch;
use crate::program::Built;
use crate::source::pattern;
use crate::tools::find_tools;
use crate::warm;

const GREETING: &str = "twinboard found Python";

impl Job<'_> {
    pub fn python(&mut self) -> Result<Compiled<Built>> {
        let tool = self.source.language.tool;
        // This finds syntax errors, looks past a version manager's slow wrapper script, and
        // tells which of the imports Python does not have.
        let script = format!(
            "import sys, os, importlib.util as u; sys.tracebacklimit = 0; print('{GREETING}', flush=True); \
             compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable); \
             print(os.pathsep.join(filter(None, sys.path))); print(*(n for n in sys.argv[2:] if not u.find_spec(n)))"
        );
        let imports = pattern(r"\bfrom[ \t]+(\w+)|\bimport[ \t]+(\w+(?:[ \t]*,[ \t]*\w+)*)");
        let imports = imports
            .captures_iter(&self.source.code)
            .filter_map(|found| found.get(1).or(found.get(2)));
        let is_beside = |name: &&str| {
            self.home.join(format!("{name}.py")).is_file() || self.home.join(name).is_dir()
        };
        let beside: Vec<&str> = imports
            .flat_map(|names| names.as_str().split(',').map(str::trim))
            .filter(is_beside)
            .collect();
        let flags = ["-W", "ignore", "-X", "utf8", "-B"];
        let mut others = find_tools(tool)?.into_iter().peekable();
        let (found, checked, words) = loop {
            let found = others.next().expect("one was found, and the last one ends the loop");
            let asking = found.clone().with(flags).with(["-c", &script]).with([self.copy]);
            let checked = self.compile(&asking.with(&beside));
            let words = checked.iter().find_map(|(Ok(it) | Err(it))| it.split_once(GREETING));
            match words.map(|parts| parts.1.to_owned()) {
                Some(words) => break (found, checked?, words),
                // Windows has a stand-in by this name, which only points to its store.
                None if others.peek().is_some() => {}
                None => bail!(
                    "`{}` does not run Python; install {}, or set {}",
                    found.program(),
                    tool.install,
                    tool.variable
                ),
            }
        };
        if checked.is_err() {
            return Ok(Err(words.trim_start().to_owned()));
        }
        let mut lines = words.lines().skip(1);
        let [executable, paths, missing] = [(); 3].map(|()| lines.next().unwrap_or_default());
        let real = Some(PathBuf::from(executable)).filter(|path| path.is_file());
        let mut interpreter = real.map_or(found, Launch::new).with(flags);
        let mut further = Vec::new();
        for name in missing.split_whitespace() {
            self.note_companion(&format!("the module {name}"));
            further = vec![self.home.to_owned()];
        }
        let users = std::env::var_os("PYTHONPATH").unwrap_or_default();
        further.extend(std::env::split_paths(&users).flat_map(std::path::absolute));
        if !further.is_empty() {
            // Last, so that a `queue.py` or `copy.py` there hides nothing.
            let paths = std::env::split_paths(paths).chain(further);
            interpreter = interpreter.with_variable("PYTHONPATH", std::env::join_paths(paths)?);
        }
        // Each runner has a copy of the source, beside the files that it supplies.
        let own_copy = Path::new(self.copy.file_name().unwrap_or_default());
        let warm = self
            .settings
            .warm
            .then(|| warm::python(&interpreter, self.folder, own_copy))
            .transpose()?
            .flatten();
        Ok(Ok(Built {
            warm,
            compiler: Some(interpreter.clone()),
            ..Built::cold(interpreter.with([own_copy]))
        }))
    }
}
