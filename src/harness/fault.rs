//! A puzzle's catalogue of mistakes.

use super::{Machine, Problem};

/// The name of every planted fault's machine.
pub(crate) const FAULTY: &str = "faulty engine";

/// A puzzle whose common mistakes can be planted.
pub(crate) trait Faults: Problem {
    /// One concrete form of a mistake.
    type Model: Copy + PartialEq + Send + Sync;

    fn faults(self) -> Vec<Fault<Self::Model>>;
    fn planted(self, fault: Self::Model) -> Box<dyn Machine<Self>>;

    /// The answer of a program with all these mistakes at once.
    fn solve_with(self, case: &Self::Case, faults: &[Self::Model]) -> super::Answer;

    fn solve_wrongly(self, case: &Self::Case, fault: Self::Model) -> super::Answer {
        self.solve_with(case, &[fault])
    }

    /// As [`Self::solve_with`], unless the mistakes leave the answer to chance, as when they index
    /// outside an array.
    #[cfg(feature = "cli")]
    fn predict(self, case: &Self::Case, faults: &[Self::Model]) -> Option<super::Answer>;

    /// Compares all our engines, or the reference and a fault.
    fn compare(
        self,
        case: &Self::Case,
        fault: Option<Self::Model>,
    ) -> Result<super::Compared, super::Disagreement> {
        match fault {
            None => self.compare_own(&mut super::Lockstep::of(self, self.engines()), case),
            Some(fault) => self.compare_rival(self.planted(fault), case),
        }
    }
}

/// A mistake that people make, with the programs that model it.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only reports read the sentences"))]
pub(crate) struct Fault<Model> {
    pub(crate) name: &'static str,
    /// The mistake, in one sentence.
    pub(crate) summary: &'static str,
    /// The rule of the statement that it breaks.
    pub(crate) rule: &'static str,
    /// The forms it takes, such as each direction that might be left out. Never empty.
    pub(crate) forms: Vec<Model>,
}

impl<Model: Copy> Fault<Model> {
    /// The form that `--fault` plants.
    pub(crate) fn usual_form(&self) -> Model {
        self.forms[0]
    }
}
