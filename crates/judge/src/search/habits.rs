//! Small experiments that explain a failure which is no mistake about the rules.

use anyhow::Result;
use twinboard_core::schema::input::Input;

use super::state::{Mode, Search};
use crate::verdict::Judged;

impl Search<'_> {
    /// The first few suite cases with different answers, the smallest first.
    pub fn probes(&self, count: usize) -> Vec<Input> {
        let mut answers = Vec::new();
        let is_new = |case: &&Input| {
            let answer = self.puzzle.solve(case);
            let is_new = !answers.contains(&answer);
            answers.push(answer);
            is_new
        };
        let mut probes: Vec<Input> =
            self.suite.iter().filter(is_new).take(count + 4).cloned().collect();
        // The smallest answers are those that a broken program prints by chance.
        probes.sort_by_cached_key(|case| self.puzzle.solve(case) <= 2);
        probes.truncate(count);
        probes
    }

    /// A logic bug may well give -1 for every long case, so the cheapest ones are asked too.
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
        let ends_rightly = |stdout: &[u8], probe: &Input| {
            let answer = self.puzzle.solve(probe).to_string();
            String::from_utf8_lossy(stdout).trim_end().ends_with(&answer)
        };
        // A program that is right without a count has only printed something else too.
        if probes.iter().zip(&seen).all(|(probe, judged)| ends_rightly(&judged.run.stdout, probe)) {
            return Ok(None);
        }
        for probe in &probes {
            let run = self.runners[0].cold(&format!("1\n{probe}"), self.program.limits.time)?;
            if !ends_rightly(&run.stdout, probe) {
                return Ok(None);
            }
        }
        Ok(Some("It reads a count of cases first. The input has no count: it is one case."))
    }
}
