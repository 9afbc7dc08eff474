//! Finds out by experiment which of the files that a program opens are its input and output, and
//! which are the user's own, such as a table of directions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use twinboard_core::schema::input::Input;
use twinboard_core::text::excerpt;

use super::state::{Event, Search};
use crate::case_files;
use crate::problem::Expected;
use crate::process::{Exit, Run};
use crate::program::LocalFiles;

/// How many files are sought by what the program says that it lacks.
const MOST_MISSING: usize = 4;
/// For this many files that exist, every choice is tried. Others go by their contents.
const MOST_IN_DOUBT: usize = 3;

impl Search<'_> {
    pub(super) fn settle_local_files(&mut self) -> Result<()> {
        let Some(source) = self.program.source.as_ref().filter(|source| source.opens_files) else {
            return Ok(());
        };
        let (probes, mut names) = (self.probes(3)?, source.local_files.clone());
        let Some((first, _)) = probes.first() else { return Ok(()) };
        // A path that was absolute has only lost its root.
        let home = std::env::home_dir().filter(|_| source.uses_home);
        let places =
            Vec::from_iter([source.home(), ".".into(), "/".into()].into_iter().chain(home));
        let original =
            |name: &String| places.iter().map(|place| place.join(name)).find(|path| path.is_file());
        let mut files = self.best_layout(&names, &original, &probes)?;
        for _ in 0..MOST_MISSING {
            let run = self.run_with(&files, first)?;
            let Some(name) = self.runners[0].missing_file(&run) else {
                break;
            };
            // A name that was taken for a file may now have to be a folder.
            names.retain(|other| !name.starts_with(&format!("{other}/")));
            names.insert(0, name);
            files = self.best_layout(&names, &original, &probes)?;
        }
        self.tell_of_local_files(&files, first)?;
        self.runners[0].use_files(files);
        Ok(())
    }

    fn run_with(&mut self, files: &LocalFiles, probe: &Input) -> Result<Run> {
        self.runners[0].use_files(files.clone());
        self.runners[0].cold(&probe.to_string(), self.program.limits.time)
    }

    /// The layout under which the program does best. Where nothing tells, a file that holds a
    /// case is the input, and any other stays what it is.
    fn best_layout(
        &mut self,
        names: &[String],
        original: &dyn Fn(&String) -> Option<PathBuf>,
        probes: &[(Input, Expected)],
    ) -> Result<LocalFiles> {
        let problem = self.problem;
        let is_case = |path: &Path| {
            case_files::read_bytes(path).is_ok_and(|bytes| problem.read(&bytes).is_ok())
        };
        let existing: Vec<(String, PathBuf)> =
            names.iter().filter_map(|name| Some((name.clone(), original(name)?))).collect();
        let layout = |doubted: usize, is_home: bool| {
            let is_kept = |(at, (_, path)): &(usize, &(String, PathBuf))| {
                is_case(path) == (doubted >> at & 1 == 1)
            };
            let kept: Vec<_> =
                existing.iter().enumerate().filter(is_kept).map(|(_, file)| file.clone()).collect();
            let supplied = names.iter().filter(|name| kept.iter().all(|(kept, _)| kept != *name));
            LocalFiles { supplied: supplied.cloned().collect(), kept, is_home }
        };
        // A program that loads code from the real home folder needs that one.
        let uses_home = self.program.source.iter().any(|source| source.uses_home);
        if existing.is_empty() && !uses_home {
            return Ok(layout(0, false));
        }
        let mut best = ((0, 0, 0), layout(0, uses_home));
        let homes = [true, false].into_iter().skip(usize::from(!uses_home));
        let choices = 0..1 << existing.len().min(MOST_IN_DOUBT);
        for files in homes.flat_map(|is_home| choices.clone().map(move |it| layout(it, is_home))) {
            let (mut right, mut printed, mut ended) = (0, HashSet::new(), 0);
            for (probe, expected) in probes {
                let run = self.run_with(&files, probe)?;
                if run.exit == Exit::Code(0) {
                    right += usize::from(matches!(
                        problem.accepts(probe, &expected.text, &run.stdout)?,
                        Ok(Ok(()))
                    ));
                    printed.extend(Some(run.stdout).filter(|text| !text.is_empty()));
                    ended += 1;
                }
            }
            // A stale input is right on one probe by chance, so variety counts first.
            if (printed.len(), right, ended) > best.0 {
                best = ((printed.len(), right, ended), files);
            }
            if right == probes.len() {
                break;
            }
        }
        Ok(best.1)
    }

    /// A guarded `freopen` is no problem, so a note is given only if the files make a difference.
    fn tell_of_local_files(&mut self, files: &LocalFiles, probe: &Input) -> Result<()> {
        let with = self.run_with(files, probe)?;
        let differs =
            |without: &Run| (&with.exit, &with.stdout) != (&without.exit, &without.stdout);
        if let Some(name) = files.supplied.first() {
            let without =
                self.run_with(&LocalFiles { supplied: Vec::new(), ..files.clone() }, probe)?;
            let only_writes =
                files.supplied.len() == 1 && with.exit == without.exit && without.stdout.is_empty();
            if differs(&without) {
                (self.listener)(Event::Note(&format!(
                    "the program {} the local file {}, which works here; the judge has only standard input and output",
                    if only_writes { "writes its answer to" } else { "reads" },
                    excerpt(name, 60)
                )));
            } else if let Some(home) = std::env::home_dir().filter(|_| files.is_home)
                && let Some(name) = files.supplied.iter().find(|name| home.join(name).is_file())
            {
                (self.listener)(Event::Note(&format!(
                    "the program names your file ~/{}, and got each case in its place; the judge has only standard input and output",
                    excerpt(name, 60)
                )));
            }
        }
        for (at, (name, _)) in files.kept.iter().enumerate() {
            let mut others = files.clone();
            others.kept.remove(at);
            if differs(&self.run_with(&others, probe)?) {
                (self.listener)(Event::Note(&format!(
                    "the program uses your file {}; the judge takes a single file",
                    excerpt(name, 60)
                )));
            }
        }
        Ok(())
    }
}
