//! A puzzle that has a statement: its text form, its ranges, our engines and generators.

use std::hash::{BuildHasher, Hash};

use fastrand::Rng;

use super::panics::aside;
use super::{Answer, Compared, Disagreement, Lockstep, Machine, Puzzle};
use crate::text::{self, Numbers, ParseError};

/// Which cases are allowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Range {
    /// What the problem statement promises: all that an outside program may be given.
    Statement,
    /// All that our engines handle, up to N=20.
    Harness,
}

/// The dimensions that a user asked for; the generator picks the others.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) side: Option<usize>,
    pub(crate) pieces: Option<usize>,
}

pub(crate) trait Problem: Puzzle {
    /// Reads a case in the harness range.
    fn read(numbers: &mut Numbers) -> Result<Self::Case, ParseError>;
    /// What puts `case` outside `range`, if anything does.
    fn breach(case: &Self::Case, range: Range) -> Option<String>;
    /// The built-in suite, in the format of [`super::suite`].
    fn suite_text(self) -> &'static str;

    /// Every engine that runs here: the two references, and then the fast ones.
    fn engines(self) -> Vec<Box<dyn Machine<Self>>>;
    /// The answer by the fastest engine.
    #[cfg(any(test, feature = "cli"))]
    fn solve(self, case: &Self::Case) -> Answer;
    /// Whether the references' own searches are worth their time, after these steps agreed.
    fn asks_references(self, case: &Self::Case, compared: &Compared) -> bool;
    /// Checks the laws of a whole case: those of answers on machine number `solver`.
    fn check_laws(
        self,
        lockstep: &mut Lockstep<Self>,
        solver: usize,
        case: &Self::Case,
        answer: Answer,
    ) -> Result<(), Disagreement>;

    /// Compares our engines on every step and on the answers, and checks the laws.
    fn compare_own(
        self,
        lockstep: &mut Lockstep<Self>,
        case: &Self::Case,
    ) -> Result<Compared, Disagreement> {
        const REFERENCES: usize = 2;
        let compared = lockstep.walk(case)?;
        let are_asked = lockstep.len() <= REFERENCES || self.asks_references(case, &compared);
        let first = if are_asked { 0 } else { REFERENCES };
        let answer = lockstep.answers(case, &compared, first..)?;
        self.check_laws(lockstep, first, case, answer)?;
        Ok(Compared { has_every_answer: are_asked, ..compared })
    }

    /// Holds one machine to the reference, on every step and on its answer.
    fn compare_rival<'a>(
        self,
        rival: Box<dyn Machine<Self> + 'a>,
        case: &Self::Case,
    ) -> Result<Compared, Disagreement> {
        let mut lockstep = Lockstep::of(self, vec![self.engines().swap_remove(0), rival]);
        let compared = lockstep.walk(case)?;
        let first = usize::from(!self.asks_references(case, &compared));
        lockstep.answers(case, &compared, first..).map(|_| compared)
    }
}

pub(crate) trait Generate: Problem {
    /// A case aimed at the rules.
    fn generate(self, rng: &mut Rng, range: Range, shape: Shape) -> Self::Case;
    /// Uniform sizes and uniform cells in the statement range: the baseline for scores.
    fn generate_uniform(rng: &mut Rng) -> Self::Case;

    /// A case like `case`, in the harness range.
    fn mutate(self, rng: &mut Rng, case: &Self::Case) -> Self::Case;

    /// Case number `index` of a seeded stream. Generators play on the fast engine; if that
    /// panics, a uniform case lets the lockstep report it.
    fn generate_at(self, seed: u64, index: u64, range: Range, shape: Shape) -> Self::Case {
        aside("a generator", || self.generate(&mut rng_at(seed, index), range, shape))
            .unwrap_or_else(|| Self::generate_uniform(&mut rng_at(seed, index)))
    }
}

/// A hash that is the same on every run.
#[inline]
pub(crate) fn hash_of(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the library reads only the case"))]
pub(crate) struct Parsed<Case> {
    pub(crate) case: Case,
    /// About what was skipped.
    pub(crate) notes: Vec<String>,
    /// An answer that is labelled below the case.
    pub(crate) answer: Option<Answer>,
}

/// Reads a whole text as one case. Only a text that is no case as it stands is cleared of what
/// people paste around one, so that clearing can change the meaning of none.
pub(crate) fn parse<P: Problem>(bytes: &[u8]) -> Result<Parsed<P::Case>, ParseError> {
    let read = |text: &str| {
        let mut numbers = Numbers::new(text);
        let case = P::read(&mut numbers)?;
        let notes = numbers.finish(format_args!("a whole case with N={}", P::size(&case).side))?;
        Ok(Parsed { case, notes, answer: None })
    };
    let (text, _) = text::decode(bytes);
    read(&text).or_else(|error| {
        let pasted = text::Pasted::of(&text)?;
        if pasted.text.trim_end() == text.trim_end()
            || !pasted.text.contains(|digit: char| digit.is_ascii_digit())
        {
            return Err(error);
        }
        read(&pasted.text).map(|parsed| Parsed { answer: pasted.answer, ..parsed })
    })
}

/// The generator for item `index` of a seeded stream. It depends on no other item, so threads
/// may take items in any order.
pub(crate) fn rng_at(seed: u64, index: u64) -> Rng {
    let stream = Rng::with_seed(seed).u64(..);
    Rng::with_seed(Rng::with_seed(stream ^ index).u64(..))
}
