//! Small experiments that explain a failure which is no mistake about the rules.

use anyhow::Result;
use twinboard_core::puzzle::engine::answer_of;
use twinboard_core::schema::input::Input;

use super::state::{Mode, Search};
use crate::problem::Expected;
use crate::problem::reference::ByReference;
use crate::verdict::Judged;

impl Search<'_> {
    /// The first few cases with different answers, the smallest first, each with its answer.
    pub(super) fn probes(&self, count: usize) -> Result<Vec<(Input, Expected)>> {
        let examples = self
            .problem
            .by_reference()
            .filter(|_| self.suite.len() < count)
            .map(ByReference::examples);
        let mut probes: Vec<(Input, Expected)> = Vec::new();
        for case in self.suite.iter().chain(examples.unwrap_or_default()).take(300) {
            let expected = self.problem.expected(case)?.ok();
            let new = expected.filter(|it| probes.iter().all(|other| other.1.text != it.text));
            probes.extend(new.map(|it| (case.clone(), it)));
            if probes.len() == count + 4 {
                break;
            }
        }
        // The smallest answers are those that a broken program prints by chance.
        probes.sort_by_key(|(_, expected)| answer_of(&expected.text) <= 2);
        probes.truncate(count);
        Ok(probes)
    }

    /// A logic bug may well give -1 for every long case, so the cheapest ones are asked too.
    fn is_constant(&mut self, seen: &[Judged]) -> Result<bool> {
        const ASKED: usize = 40;
        let is_same = |judged: &Judged| judged.run.stdout == seen[0].run.stdout;
        if !seen.iter().all(is_same) {
            return Ok(false);
        }
        let mut cases = self.suite.clone();
        cases.sort_by_cached_key(|case| self.problem.cost(case));
        cases.truncate(ASKED);
        for group in cases.chunks(8) {
            if !self
                .judge_all(group, Mode::Brief)?
                .iter()
                .flatten()
                .all(|seen| is_same(&seen.judged))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Why the program fails even the simplest cases, if an experiment can tell.
    pub(super) fn misreading(&mut self) -> Result<Option<&'static str>> {
        let (probes, answers): (Vec<_>, Vec<_>) = self.probes(4)?.into_iter().unzip();
        let seen: Vec<Judged> = self
            .judge_all(&probes, Mode::Brief)?
            .into_iter()
            .flatten()
            .map(|seen| seen.judged)
            .collect();
        if seen.iter().any(|judged| judged.answer().is_some()) {
            return Ok(self.is_constant(&seen)?.then_some(match self.program.source {
        Some(_) => "Its output never changes with the input.",
        None => "Its output never changes with the input. Does it read a file, and not standard input?",
    }));
        }
        let ends_rightly = |stdout: &[u8], answer: &Expected| {
            String::from_utf8_lossy(stdout).trim_end().ends_with(&*answer.text)
        };
        // A program that is right without a count has only printed something else too.
        if seen.iter().all(|judged| ends_rightly(&judged.run.stdout, &judged.expected)) {
            return Ok(None);
        }
        for (probe, answer) in probes.iter().zip(&answers) {
            let run = self.runners[0].cold(&format!("1\n{probe}"), self.program.limits.time)?;
            if !ends_rightly(&run.stdout, answer) {
                return Ok(None);
            }
        }
        Ok(Some("It reads a count of cases first. The input has no count: it is one case."))
    }
}
