//! What [`fuzz_target!`](crate::fuzz_target) expands to. It is not part of the library's interface.

use std::any::Any;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use fastrand::Rng;

pub use super::crash::fail;
use super::crash::{artifact_path, next_step, variable, words_on_stall};
use super::recent;
use super::recent::Recent;
use super::test_case::{OUTCOMES, Outcomes, TestCase};
use crate::compare::counterexample::Counterexample;
use crate::guard::{Stall, with_crash_handler};
use crate::puzzle::Spec;
use crate::puzzle::fault::Model;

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
        static COUNTERS: $crate::fuzz::target::Counters = $crate::fuzz::target::counters();

        fn guide() -> ::std::sync::MutexGuard<'static, $crate::fuzz::target::Guide> {
            static GUIDE: ::std::sync::LazyLock<::std::sync::Mutex<$crate::fuzz::target::Guide>> =
                ::std::sync::LazyLock::new(|| $crate::fuzz::target::Guide::configured($puzzle).into());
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
                Some(bytes) => $crate::fuzz::target::overwrite(data, &bytes, limit),
                None => ::libfuzzer_sys::fuzzer_mutate(data, size, limit),
            }
        });
    };
}

/// Feedback, as words of eight one-byte counters: for each feature those with it, and then outcomes.
pub type Counters = [AtomicU64; 128 * 16 + OUTCOMES / 8];

/// Before any execution.
pub const fn counters() -> Counters {
    [const { AtomicU64::new(0) }; _]
}

/// What a fuzzing process keeps between executions.
pub struct Guide {
    /// The usual variant of the planted fault.
    fault: Option<Box<dyn Any + Send>>,
    has_feedback: bool,
    has_mutator: bool,
    met: Outcomes,
    recent: Recent,
    started: Instant,
    steps: u64,
    next_report: u64,
}

impl Guide {
    /// Before any execution, with the fault of this name planted if the puzzle has one.
    fn new<P: Spec>(puzzle: P, fault: &str) -> Self {
        let fault = P::Mistake::catalogue(puzzle).into_iter().find(|listed| listed.name == fault);
        Self {
            fault: fault.map(|fault| Box::new(fault.usual_variant()) as _),
            has_feedback: true,
            has_mutator: true,
            met: Outcomes::default(),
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

            (None, _) => {
                eprintln!(
                    "error: TWINBOARD_FAULT: {} has no fault `{name}`; `faults` lists them",
                    puzzle.about().name
                );
                std::process::exit(2)
            }
        }
        let [has_feedback, has_mutator] = ["feedback", "mutator"].map(|it| !without.contains(it));
        let met = Outcomes([!has_feedback; OUTCOMES]);
        Self { has_feedback, has_mutator, met, recent: Recent::new(), ..guide }
    }

    fn mistake<P: Spec>(&self) -> Option<P::Mistake> {
        self.fault.as_ref().and_then(|variant| variant.downcast_ref().copied())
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
    fn run<P: Spec>(
        &mut self,
        puzzle: P,
        bytes: &[u8],
        goes_deep: bool,
        counters: &Counters,
    ) -> Result<(), Counterexample> {
        let (mistake, met) = (self.mistake::<P>(), goes_deep.then_some(&mut self.met));
        let reached = TestCase::decode(puzzle, bytes).check(mistake, met)?;
        let count = |word: usize, ones: u64| {
            counters[word].store(counters[word].load(Relaxed) | ones, Relaxed)
        };
        if self.has_feedback {
            for (feature, &row) in
                reached.situations.0.iter().enumerate().filter(|(_, row)| **row != 0)
            {
                for (word, byte) in (row >> feature).to_le_bytes().into_iter().enumerate() {
                    count(16 * feature + word, spread(byte));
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

    /// The case of an input and the line that keeps it, which cargo-fuzz prints at its very end.
    pub fn describe<P: Spec>(&self, puzzle: P, bytes: &[u8]) -> String {
        let test_case = TestCase::decode(puzzle, bytes);
        let (name, next) = (test_case.rules().about().name, next_step(&artifact_path(bytes), &[]));
        format!("{name}, with this input:\n{}\n{next}", test_case.case)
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
            let (mut test_case, rng) =
                (TestCase::decode(puzzle, bytes), &mut Rng::with_seed(seed.into()));
            // Generators play on the engines too.
            with_crash_handler(&|stall| words_on_stall(None, stall, None), || {
                match bytes.len() > limit {
                    true => test_case.shrink(rng, limit),
                    false => test_case.mutate(rng),
                }
            });
            test_case.encode()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_becomes_a_counter() {
        assert_eq!(
            [0, 0b1000_0101, 0xff].map(spread),
            [0, 0x0100_0000_0001_0001, 0x0101_0101_0101_0101]
        );
    }
}
