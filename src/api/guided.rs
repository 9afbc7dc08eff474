//! What [`fuzz_target!`](crate::fuzz_target) expands to. It is not part of the library's interface.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use fastrand::Rng;

use super::built_in;
pub use super::crash::fail;
use super::crash::{variable, words_on_stall};
use super::recent::{self, Recent};
use crate::harness::execution::{Execution, OUTCOMES};
use crate::harness::fault::Model;
use crate::harness::guard::{Stall, with_crash_handler};
use crate::harness::schema::bytes::Codec;
use crate::harness::schema::fit::Wanted;
use crate::harness::spec::Spec;
use crate::harness::{Counterexample, Range};

/// A whole cargo-fuzz target for a puzzle: `twinboard::fuzz_target!(MyPuzzle);`. The crate needs
/// `libfuzzer-sys`, as `cargo fuzz init` leaves it.
///
/// Most executions compare a few steps, and a case that turns out in a new way is compared whole.
/// With `steps_only` after the puzzle, none is. `TWINBOARD_FAULT` plants a fault.
#[macro_export]
macro_rules! fuzz_target {
    ($puzzle:expr) => {
        $crate::fuzz_target!(@ $puzzle, true);
    };
    ($puzzle:expr, steps_only) => {
        $crate::fuzz_target!(@ $puzzle, false);
    };
    (@ $puzzle:expr, $goes_deep:expr) => {
        // libFuzzer reads this as coverage on Linux, and clears it before each execution.
        // SAFETY: the section holds only counters, for which any bytes are valid.
        #[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
        #[used]
        static COUNTERS: $crate::guided::Counters = $crate::guided::counters();

        fn guide() -> ::std::sync::MutexGuard<'static, $crate::guided::Guide> {
            static GUIDE: ::std::sync::LazyLock<::std::sync::Mutex<$crate::guided::Guide>> =
                ::std::sync::LazyLock::new(|| $crate::guided::Guide::configured($puzzle).into());
            GUIDE.lock().unwrap_or_else(::std::sync::PoisonError::into_inner)
        }

        struct Bytes<'a>(&'a [u8]);

        impl<'a> ::libfuzzer_sys::arbitrary::Arbitrary<'a> for Bytes<'a> {
            fn arbitrary(
                input: &mut ::libfuzzer_sys::arbitrary::Unstructured<'a>,
            ) -> ::libfuzzer_sys::arbitrary::Result<Self> {
                input.bytes(input.len()).map(Self)
            }
        }

        impl ::std::fmt::Debug for Bytes<'_> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
                f.write_str(&guide().describe($puzzle, self.0))
            }
        }

        ::libfuzzer_sys::fuzz_target!(init: drop(guide()), |input: Bytes<'_>| {
            guide().execute($puzzle, input.0, $goes_deep, &COUNTERS);
        });

        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
            let edited = guide().mutated($puzzle, &data[..size], limit, seed);
            match edited {
                Some(bytes) => $crate::guided::overwrite(data, &bytes, limit),
                None => ::libfuzzer_sys::fuzzer_mutate(data, size, limit),
            }
        });
    };
}

/// Feedback, as words of eight one-byte counters: for each fact those with it, and then outcomes.
pub type Counters = [AtomicU64; 128 * 16 + OUTCOMES / 8];

/// Before any execution.
pub const fn counters() -> Counters {
    [const { AtomicU64::new(0) }; _]
}

/// What a fuzzing process keeps between executions.
pub struct Guide {
    codec: Codec,
    /// The usual form of the planted fault.
    fault: Option<Box<dyn Any + Send>>,
    has_feedback: bool,
    has_mutator: bool,
    has_met: [bool; OUTCOMES],
    recent: Recent,
    started: Instant,
    steps: u64,
    next_report: u64,
}

impl Guide {
    /// Before any execution, with the fault of this name planted if the puzzle has one.
    pub fn new<P: Spec>(puzzle: P, fault: &str) -> Self {
        let fault = P::Mistake::catalogue(puzzle).into_iter().find(|listed| listed.name == fault);
        Self {
            codec: Codec::new(P::SCHEMA),
            fault: fault.map(|fault| Box::new(fault.usual_form()) as _),
            has_feedback: true,
            has_mutator: true,
            has_met: [false; OUTCOMES],
            recent: Recent::default(),
            started: Instant::now(),
            steps: 0,
            next_report: 1 << 16,
        }
    }

    /// Reads the settings before fuzzing starts, so that a mistyped one is an error and not a
    /// crash. `TWINBOARD_WITHOUT` switches `feedback` or the `mutator` off, to measure their worth.
    pub fn configured<P: Spec>(puzzle: P) -> Self {
        let (name, without) = (variable("TWINBOARD_FAULT"), variable("TWINBOARD_WITHOUT"));
        let guide = Self::new(puzzle, &name);
        recent::serve(puzzle, guide.mistake::<P>());
        match (&guide.fault, name.is_empty()) {
            (_, true) => {}
            (Some(_), _) => eprintln!("note: the fault {name} is planted"),
            (None, _) if built_in::puzzles().iter().any(|it| it.fault_named(&name).is_some()) => {
                eprintln!("note: {name} is another puzzle's fault, so none is planted here");
            }
            (None, _) => {
                eprintln!(
                    "error: TWINBOARD_FAULT: no fault is named `{name}`; `faults` lists them"
                );
                std::process::exit(2)
            }
        }
        let [has_feedback, has_mutator] = ["feedback", "mutator"].map(|it| !without.contains(it));
        Self { has_feedback, has_mutator, recent: Recent::new(), ..guide }
    }

    fn mistake<P: Spec>(&self) -> Option<P::Mistake> {
        self.fault.as_ref().and_then(|form| form.downcast_ref().copied())
    }

    /// As [`Self::run`], but a failure or a stall is repeated in a fresh process, and ends this one.
    pub fn execute<P: Spec>(
        &mut self,
        puzzle: P,
        bytes: &[u8],
        goes_deep: bool,
        counters: &Counters,
    ) {
        let recent = std::mem::take(&mut self.recent);
        let words = |stall: &Stall| {
            let found = Counterexample::new(puzzle, "", stall.clone().into());
            words_on_stall(
                Some(bytes),
                stall,
                Some(&recent.repeat(puzzle, bytes, goes_deep, found)),
            )
        };
        if let Err(found) =
            with_crash_handler(&words, || self.run(puzzle, bytes, goes_deep, counters))
        {
            fail(bytes, &recent.repeat(puzzle, bytes, goes_deep, found));
        }
        self.recent = recent.with(bytes);
    }

    /// Runs one execution, and counts its situations and outcomes.
    ///
    /// # Errors
    /// The first disagreement.
    pub fn run<P: Spec>(
        &mut self,
        puzzle: P,
        bytes: &[u8],
        goes_deep: bool,
        counters: &Counters,
    ) -> Result<(), Counterexample> {
        let mistake = self.mistake::<P>();
        let Self { has_feedback, has_met, .. } = self;
        let is_new =
            &mut |outcome: usize| *has_feedback && !std::mem::replace(&mut has_met[outcome], true);
        let reached =
            Execution::decode(puzzle, &self.codec, bytes).run(mistake, goes_deep, is_new)?;
        let count = |word: usize, ones: u64| {
            counters[word].store(counters[word].load(Relaxed) | ones, Relaxed)
        };
        if self.has_feedback {
            for (fact, &row) in
                reached.situations.0.iter().enumerate().filter(|(_, row)| **row != 0)
            {
                for (word, byte) in (row >> fact).to_le_bytes().into_iter().enumerate() {
                    count(16 * fact + word, spread(byte));
                }
            }
            for outcome in reached.outcomes {
                count(128 * 16 + outcome / 8, 1 << (outcome % 8 * 8));
            }
        }
        // libFuzzer counts executions. This is so that empty ones cannot pass for speed.
        self.steps += reached.steps as u64;
        if self.steps >= self.next_report {
            self.next_report = self.steps + self.steps / 2;
            let rate = self.steps as f64 / self.started.elapsed().as_secs_f64();
            eprintln!("twinboard: {} steps compared, {rate:.0} a second", self.steps);
        }
        Ok(())
    }

    /// The case of an input, so that it can be pasted into a file.
    pub fn describe<P: Spec>(&self, puzzle: P, bytes: &[u8]) -> String {
        let execution = Execution::decode(puzzle, &self.codec, bytes);
        format!("{}, with this input:\n{}", execution.rules().about().name, execution.case)
    }

    /// An input with its case edited, or made plainer if the input is longer than `limit`. One
    /// time in five it is the turn of libFuzzer's own mutations.
    pub fn mutated<P: Spec>(
        &self,
        puzzle: P,
        bytes: &[u8],
        limit: usize,
        seed: u32,
    ) -> Option<Vec<u8>> {
        (self.has_mutator && !seed.is_multiple_of(5)).then(|| {
            let (mut execution, rng) =
                (Execution::decode(puzzle, &self.codec, bytes), &mut Rng::with_seed(seed.into()));
            // Generators play on the engines too.
            with_crash_handler(&|stall| words_on_stall(None, stall, None), || {
                match bytes.len() > limit {
                    true => execution.shrink(&self.codec, rng, limit),
                    false => execution.mutate(rng),
                }
            });
            execution.encode(&self.codec)
        })
    }
}

/// Each bit as a byte of its own.
fn spread(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

/// Puts at most `limit` of `bytes` into `data`, and returns their number.
pub fn overwrite(data: &mut [u8], bytes: &[u8], limit: usize) -> usize {
    let length = bytes.len().min(limit);
    data[..length].copy_from_slice(&bytes[..length]);
    length
}

/// The text of a small case of any built-in puzzle, for the `parse` target to garble.
pub fn any_text(seed: u64) -> Vec<u8> {
    let (puzzles, rng) = (built_in::puzzles(), &mut Rng::with_seed(seed));
    let wanted = Wanted::any(Range::Harness).side(4);
    let text = puzzles[rng.usize(..puzzles.len())].generate(rng, wanted).to_string();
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
    use crate::harness::schema::input::Case;
    use crate::harness::supply::breach;
    use crate::puzzles::{game2048, marbles::Marbles, stack_game};

    #[test]
    fn each_bit_becomes_a_counter() {
        assert_eq!(
            [0, 0b1000_0101, 0xff].map(spread),
            [0, 0x0100_0000_0001_0001, 0x0101_0101_0101_0101]
        );
    }

    fn bytes_keep_their_promises<P: Spec>(puzzle: P) {
        let (guide, mut rng) = (Guide::new(puzzle, ""), Rng::with_seed(1));
        let (mut bytes, mut sides) = (Vec::new(), Vec::new());
        for seed in (0..4000).filter(|seed| seed % 5 > 0) {
            bytes = guide.mutated(puzzle, &bytes, 4096, seed).unwrap();
            let execution = Execution::decode(puzzle, &guide.codec, &bytes);
            assert_eq!(breach::<P>(&execution.case, Range::Harness), None);
            assert_eq!(execution.encode(&guide.codec), bytes);
            sides.push(execution.case.to_input().size().side);
        }
        assert!(sides.contains(&20));
        let side_of = |length: usize| {
            let mut bytes = vec![0; length];
            rng.fill(&mut bytes);
            guide.codec.decode(&bytes).size().side
        };
        assert!((0..700).map(side_of).collect::<Vec<_>>().is_sorted());
    }

    #[test]
    fn mutants_are_legal_and_fewer_bytes_never_mean_a_larger_board() {
        bytes_keep_their_promises(game2048::Rules::EASY);
        bytes_keep_their_promises(stack_game::Rules::EVERY_PIECE);
        bytes_keep_their_promises(Marbles);
    }
}
