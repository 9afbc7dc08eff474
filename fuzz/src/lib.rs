//! What the fuzz targets share: feedback, the mix of mutations, and the report of a crash.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use twinboard::Counterexample;
use twinboard::guided::{COUNTER_WORDS, Guide};

/// libFuzzer reads this as coverage on Linux, and clears it before each execution.
// SAFETY: the section holds only counters, for which any bytes are valid.
#[cfg_attr(target_os = "linux", unsafe(link_section = "__libfuzzer_extra_counters"))]
#[used]
static COUNTERS: [AtomicU64; COUNTER_WORDS] = [const { AtomicU64::new(0) }; COUNTER_WORDS];

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// `TWINBOARD_WITHOUT` switches `feedback` or the `mutator` off, to measure what each is worth.
fn is_on(part: &str) -> bool {
    !variable("TWINBOARD_WITHOUT").contains(part)
}

static GUIDE: LazyLock<Mutex<Guide>> = LazyLock::new(|| {
    let name = variable("TWINBOARD_FAULT");
    let engines = if name.is_empty() { Ok(Default::default()) } else { name.parse() };
    let mut guide = Guide::new(engines.unwrap_or_else(|error| {
        eprintln!("error: TWINBOARD_FAULT: {error}");
        std::process::exit(2)
    }));
    if !name.is_empty() {
        eprintln!("note: the fault {name} is planted in its puzzle's targets");
    }
    guide.has_feedback = is_on("feedback");
    Mutex::new(guide)
});

/// Reads the settings before fuzzing starts, so that a mistyped one is an error and not a crash.
pub fn prepare() {
    LazyLock::force(&GUIDE);
}

/// Adds to one word of counters.
pub fn count(word: usize, counters: u64) {
    let slot = &COUNTERS[word];
    slot.store(slot.load(Relaxed) | counters, Relaxed);
}

/// Runs one execution. libFuzzer counts those; the steps compared are reported here, so that
/// empty executions cannot pass for speed.
pub fn execute(bytes: &[u8], run: impl FnOnce(&mut Guide) -> Result<(), Counterexample>) {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    static NEXT_REPORT: AtomicU64 = AtomicU64::new(1 << 16);
    let (started, mut guide) = (*STARTED, GUIDE.lock().unwrap_or_else(PoisonError::into_inner));
    if let Err(found) = run(&mut guide) {
        fail(bytes, &found);
    }
    if guide.steps >= NEXT_REPORT.load(Relaxed) {
        NEXT_REPORT.store(guide.steps + guide.steps / 2, Relaxed);
        let rate = guide.steps as f64 / started.elapsed().as_secs_f64();
        eprintln!("twinboard: {} steps compared, {rate:.0} a second", guide.steps);
    }
}

/// Stops the run, with the line that turns this input into a regression test.
pub fn fail(bytes: &[u8], found: &Counterexample) -> ! {
    let path = artifact_path(bytes);
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(&path).display().to_string();
    let is_plain =
        path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    let path = if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) };
    let fault = Some(variable("TWINBOARD_FAULT")).filter(|name| !name.is_empty());
    let fault = fault.map_or(String::new(), |name| format!(" --fault {name}"));
    panic!(
        "{found}\n\nTo minimize this and keep it as a regression test:\n\n    cargo run -- minimize {path}{fault} --save tests/regressions/\n"
    );
}

/// The file that is being replayed, or else where libFuzzer is about to save these bytes.
fn artifact_path(bytes: &[u8]) -> PathBuf {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let flag = |name: &str| arguments.iter().rev().find_map(|argument| argument.strip_prefix(name));
    let replayed = arguments
        .iter()
        .map(Path::new)
        .find(|path| std::fs::read(path).is_ok_and(|read| read == bytes));
    replayed.or(flag("-exact_artifact_path=").map(Path::new)).map_or_else(
        || {
            format!(
                "{}crash-{}",
                flag("-artifact_prefix=").unwrap_or(""),
                sha1_smol::Sha1::from(bytes).digest()
            )
            .into()
        },
        Path::to_owned,
    )
}

/// Rewrites `data` by `structured`, or by libFuzzer's own byte mutations.
pub fn mutate(
    data: &mut [u8],
    [size, limit]: [usize; 2],
    is_turn_of_bytes: bool,
    structured: impl FnOnce(&[u8]) -> Vec<u8>,
) -> usize {
    static HAS_MUTATOR: LazyLock<bool> = LazyLock::new(|| is_on("mutator"));
    if is_turn_of_bytes || !*HAS_MUTATOR {
        return libfuzzer_sys::fuzzer_mutate(data, size, limit);
    }
    let bytes = structured(&data[..size]);
    let length = bytes.len().min(limit);
    data[..length].copy_from_slice(&bytes[..length]);
    length
}

/// A target on the puzzle with these rules, and its mutator.
#[macro_export]
macro_rules! target {
    ($rules:ty, $depth:expr) => {
        libfuzzer_sys::fuzz_target!(init: $crate::prepare(), |input: twinboard::guided::Trial<'_, $rules>| {
            $crate::execute(input.bytes, |guide| guide.run(&input, $depth, $crate::count));
        });

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, limit: usize, seed: u32| {
            $crate::mutate(data, [size, limit], seed.is_multiple_of(5), |bytes| {
                twinboard::guided::mutated::<$rules>(bytes, limit, seed.into())
            })
        });
    };
}
