//! Small experiments that explain a failure which is no mistake about the rules.

use anyhow::Result;

use super::{Event, Hunt, Mode};
use crate::harness::Complete;
use crate::judge::verdict::Judged;

impl<P: Complete> Hunt<'_, P> {
    /// The first few suite cases with different answers, the smallest first.
    fn probes(&self, count: usize) -> Vec<P::Case> {
        let mut answers = Vec::new();
        let is_new = |case: &&P::Case| {
            let answer = self.puzzle.solve(case);
            let is_new = answer > 2 && !answers.contains(&answer);
            answers.push(answer);
            is_new
        };
        self.suite.iter().filter(is_new).take(count).cloned().collect()
    }

    /// Supplies any file that the program says it lacks. A guarded `freopen` is no problem, so the
    /// note is given only if the files make a difference.
    pub(super) fn supply_local_files(&mut self) -> Result<()> {
        let opens_files = self.program.source.as_ref().is_some_and(|source| source.opens_files);
        let Some(probe) = self.probes(1).pop().filter(|_| opens_files) else {
            return Ok(());
        };
        let (input, time) = (probe.to_string(), self.program.limits.time);
        let mut with = self.runners[0].cold(&input, time)?;
        for _ in 0..3 {
            let Some(name) = self.runners[0].missing_file(&with) else {
                break;
            };
            for runner in &mut self.runners {
                runner.local_files.retain(|other| !name.starts_with(&format!("{other}/")));
                runner.local_files.insert(0, name.clone());
            }
            // A name that was taken for a file may now have to be a folder.
            self.runners[0].cold_without_files(&input)?;
            with = self.runners[0].cold(&input, time)?;
        }
        let Some(name) = self.runners[0].local_files.first().cloned() else {
            return Ok(());
        };
        let without = self.runners[0].cold_without_files(&input)?;
        if (&with.exit, &with.stdout) != (&without.exit, &without.stdout) {
            let only_writes = self.runners[0].local_files.len() == 1
                && with.exit == without.exit
                && without.stdout.is_empty();
            let habit = if only_writes { "writes its answer to" } else { "reads" };
            (self.listener)(Event::Note(&format!(
                "the program {habit} the local file {}, which works here; the judge has only standard input and output",
                crate::text::excerpt(&name, 60)
            )));
        }
        Ok(())
    }

    /// A logic bug may well give -1 for every long game, so the shortest ones are asked too.
    fn is_constant(&mut self, seen: &[Judged]) -> Result<bool> {
        const ASKED: usize = 40;
        let is_same = |judged: &Judged| judged.run.stdout == seen[0].run.stdout;
        if !seen.iter().all(is_same) {
            return Ok(false);
        }
        let mut cases = self.suite.clone();
        cases.sort_by_cached_key(|case| self.puzzle.cost(case));
        cases.truncate(ASKED);
        for group in cases.chunks(8) {
            if !self.judge_all(group, Mode::Brief)?.iter().all(|seen| is_same(&seen.judged)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Why the program fails even the simplest cases, if an experiment can tell.
    pub(super) fn misreading(&mut self) -> Result<Option<&'static str>> {
        let probes = self.probes(4);
        let seen: Vec<Judged> =
            self.judge_all(&probes, Mode::Brief)?.into_iter().map(|seen| seen.judged).collect();
        if seen.iter().any(|judged| judged.answer().is_some()) {
            return Ok(self.is_constant(&seen)?.then_some(match self.program.source {
        Some(_) => "Its output never changes with the input.",
        None => "Its output never changes with the input. Does it read a file, and not standard input?",
    }));
        }
        for probe in &probes {
            let run = self.runners[0].cold(&format!("1\n{probe}"), self.program.limits.time)?;
            let last =
                String::from_utf8_lossy(&run.stdout).split_whitespace().last().map(str::to_owned);
            if last != Some(self.puzzle.solve(probe).to_string()) {
                return Ok(None);
            }
        }
        Ok(Some("It reads a count of cases first. The input has no count: it is one case."))
    }
}
