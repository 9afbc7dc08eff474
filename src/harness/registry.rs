//! What the command line needs of a puzzle beyond the library's traits.

use std::time::Duration;

use fastrand::Rng;

use super::{Answer, Compared, Disagreement, Explain, Generate, Lockstep, Prove, Shape};

/// A puzzle's names and its limits on the judge.
pub(crate) struct Info {
    pub(crate) name: &'static str,
    pub(crate) problem_number: &'static str,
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
pub(crate) trait Listed: Generate {
    fn info(self) -> &'static Info;

    /// Whether a plain search of this case takes too long to be repeated for many faults.
    fn is_costly(self, _case: &Self::Case) -> bool {
        false
    }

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

    /// The cases that the fuzz target `target` goes through for these bytes.
    fn decode_artifact(self, target: &str, bytes: &[u8]) -> Vec<Self::Case>;
    /// Bytes that start `target` on this case, for its corpus.
    fn encode_artifact(self, target: &str, case: &Self::Case, rng: &mut Rng) -> Vec<u8>;
}

/// A puzzle that every command works on.
pub(crate) trait Complete: Listed + Explain + Prove + super::slips::Slips {
    /// The answer by the first reference, or by the second if that one panics.
    fn reference_answer(self, case: &Self::Case) -> Answer {
        let alone = |machine| Lockstep::of(self, vec![machine]).reference_answer(case);
        self.engines().into_iter().find_map(alone).unwrap_or_default()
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
