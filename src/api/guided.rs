//! What the targets in `fuzz/` run. It is not part of the library's interface.
#![expect(private_bounds, reason = "only the built-in puzzles have fuzz targets")]

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

use super::fuzz::Engines;
use crate::harness::trial::{self, Fuzz, OUTCOMES};
use crate::harness::{Counterexample, Generate, Range, Shape};
use crate::puzzles::for_each_puzzle;

/// The input of a target: a case, and a plan that bounds the work done on it.
pub struct Trial<'a, P: Fuzz> {
    /// What it was read from, whose hash names its artifact.
    pub bytes: &'a [u8],
    trial: trial::Trial<P>,
}

impl<'a, P: Fuzz> Arbitrary<'a> for Trial<'a, P> {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = input.bytes(input.len())?;
        Ok(Self { bytes, trial: trial::Trial::decode(bytes) })
    }
}

impl<P: Fuzz> fmt::Debug for Trial<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.trial.fmt(f)
    }
}

/// How far a target's executions may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// A few steps.
    Steps,
    /// A few steps, and rarely or when earned the whole case.
    Cases,
}

/// What a fuzzing process keeps between executions.
pub struct Guide {
    /// The engines to compare.
    pub engines: Engines,
    /// How many steps have been compared.
    pub steps: u64,
    /// Without it, no outcome earns a whole comparison.
    pub has_feedback: bool,
    has_met: [bool; OUTCOMES],
}

/// Feedback is this many words of eight one-byte counters.
pub const COUNTER_WORDS: usize = 128 * 16 + OUTCOMES / 8;

impl Guide {
    /// Before any execution.
    pub fn new(engines: Engines) -> Self {
        Self { engines, steps: 0, has_feedback: true, has_met: [false; OUTCOMES] }
    }

    /// Runs one execution, and gives `count` the counters of its situations and outcomes.
    ///
    /// # Errors
    /// The first disagreement.
    pub fn run<P: Fuzz>(
        &mut self,
        input: &Trial<P>,
        depth: Depth,
        mut count: impl FnMut(usize, u64),
    ) -> Result<(), Counterexample> {
        let Self { has_feedback, has_met, .. } = self;
        let is_new =
            &mut |outcome: usize| *has_feedback && !std::mem::replace(&mut has_met[outcome], true);
        let reached =
            input.trial.run(self.engines.fault(P::MAIN), depth == Depth::Cases, is_new)?;
        self.steps += reached.steps as u64;
        if self.has_feedback {
            for (fact, &row) in
                reached.situations.0.iter().enumerate().filter(|(_, row)| **row != 0)
            {
                for (word, byte) in (row >> fact).to_le_bytes().into_iter().enumerate() {
                    count(16 * fact + word, spread(byte));
                }
            }
            reached
                .outcomes
                .iter()
                .for_each(|outcome| count(128 * 16 + outcome / 8, 1 << (outcome % 8 * 8)));
        }
        Ok(())
    }
}

/// Each bit as a byte of its own.
fn spread(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

/// New bytes for an input, at most `limit` of them: its case edited, or made plainer if the input
/// is itself too long.
pub fn mutated<P: Fuzz>(bytes: &[u8], limit: usize, seed: u64) -> Vec<u8> {
    let (mut trial, rng) = (trial::Trial::<P>::decode(bytes), &mut Rng::with_seed(seed));
    if bytes.len() > limit {
        trial.shrink(rng, limit);
    } else {
        trial.mutate(rng);
    }
    let mut bytes = trial.encode();
    bytes.truncate(limit);
    bytes
}

/// The text of a small case of any puzzle, for the `parse` target to garble.
pub fn any_text(seed: u64) -> Vec<u8> {
    let mut texts = Vec::new();
    let shape = Shape { side: Some(4), pieces: Some(4) };
    for_each_puzzle!(puzzle => texts.push(puzzle.generate_at(seed, 0, Range::Harness, shape).to_string()));
    let rng = &mut Rng::with_seed(seed);
    let text = texts.swap_remove(rng.usize(..texts.len()));
    // The ways in which people paste one.
    let pasted = match rng.u8(..6) {
        0 => format!("```\n{text}```\n예제 출력 1\n16"),
        1 => format!("입력: {}답: -1", text.replace('\n', " // ４\n")),
        2 => format!("board = [[{}]]", text.trim_end().replace(' ', ", ").replace('\n', "],\n[")),
        _ => text,
    };
    pasted.into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::{game2048, stack_game};

    #[test]
    fn each_bit_becomes_a_counter() {
        assert_eq!(
            [0, 0b1000_0101, 0xff].map(spread),
            [0, 0x0100_0000_0001_0001, 0x0101_0101_0101_0101]
        );
    }

    fn bytes_keep_their_promises<P: Fuzz>() {
        let mut rng = Rng::with_seed(1);
        let (mut bytes, mut sizes) = (Vec::new(), Vec::new());
        for seed in 0..3000 {
            bytes = mutated::<P>(&bytes, 4096, seed);
            let trial = trial::Trial::<P>::decode(&bytes);
            assert_eq!(
                (P::breach(&trial.case, Range::Harness), trial.encode()),
                (None, bytes.clone())
            );
            sizes.push(P::size(&trial.case).side);
        }
        assert!(sizes.contains(&20));
        let side_of = |length: usize| {
            let mut bytes = vec![0; length];
            rng.fill(&mut bytes);
            P::size(&P::decode(&bytes)).side
        };
        assert!((0..700).map(side_of).collect::<Vec<_>>().is_sorted());
    }

    #[test]
    fn mutants_are_legal_and_fewer_bytes_never_mean_a_larger_board() {
        bytes_keep_their_promises::<game2048::Rules>();
        bytes_keep_their_promises::<stack_game::Rules>();
    }
}
