//! What the command line needs of a puzzle beyond the library's traits.

use std::time::Duration;

use fastrand::Rng;

use super::trial::{Fuzz, Trial};
use super::{Answer, Compared, Disagreement, Explain, Lockstep, Prove, Shape};

/// A puzzle's names and its limits on the judge.
pub(crate) struct Info {
    pub(crate) name: &'static str,
    /// Its problem number, and its name on CodeTree.
    pub(crate) aliases: &'static [&'static str],
    pub(crate) description: &'static str,
    /// What [`super::Size::items`] counts.
    pub(crate) item: &'static str,
    /// A variation of another puzzle; commands without a puzzle leave it out.
    pub(crate) is_sibling: bool,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit_mb: u64,
    pub(crate) fuzz_targets: &'static [&'static str],
}

/// A puzzle that commands can name, and make cases for on request.
pub(crate) trait Listed: Fuzz {
    fn info(self) -> &'static Info;

    /// Whether a plain search of this case takes too long to be repeated for many faults.
    fn is_costly(self, _case: &Self::Case) -> bool {
        false
    }

    /// The largest side at which hundreds of faults can be played in a moment.
    fn largest_for_faults(self) -> usize;

    /// Says why the statement has no case of this shape.
    fn check_shape(shape: Shape) -> Result<(), String>;
    /// A case in the statement range with this answer, or why none was found.
    fn generate_with_answer(
        self,
        rng: &mut Rng,
        shape: Shape,
        answer: Answer,
    ) -> Result<Self::Case, String>;
    /// Named cases at the boundaries of the statement, for the suite. The costliest is first.
    fn boundary_cases(self, rng: &mut Rng) -> Vec<(String, Self::Case)>;

    /// The cases that an execution of a fuzz target goes through.
    fn cases_in(trial: &Trial<Self>) -> Vec<Self::Case> {
        vec![trial.case.clone()]
    }
}

/// A puzzle that every command works on.
pub(crate) trait Complete: Listed + Explain + Prove + super::slips::Slips {
    /// The answer by the first reference, or by the second if that one panics.
    fn reference_answer(self, case: &Self::Case) -> Answer {
        let alone = |machine| Lockstep::of(self, vec![machine]).reference_answer(case);
        self.engines().into_iter().find_map(alone).unwrap_or_default()
    }

    /// The answer that most engines give, for a case on which they differ.
    fn commonest_answer(self, case: &Self::Case) -> Answer {
        let alone = |mut machine: Box<dyn super::Machine<Self>>| {
            super::panics::catch(|| machine.answer(case)).ok()
        };
        // One back end speaks for them all, since they share a search.
        let answers: Vec<Answer> = self.engines().into_iter().take(3).filter_map(alone).collect();
        let votes = |answer: &Answer| answers.iter().filter(|&other| other == answer).count();
        answers.iter().copied().rev().max_by_key(votes).unwrap_or_default()
    }

    /// Compares our engines, on a costly case for only so many steps.
    fn compare_briefly(self, case: &Self::Case) -> Result<Compared, Disagreement> {
        match self.is_costly(case) {
            true => Lockstep::of(self, self.engines()).budget(5000).walk(case),
            false => self.compare(case, None),
        }
    }
}

impl<P: Listed + Explain + Prove + super::slips::Slips> Complete for P {}
