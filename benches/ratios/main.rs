//! Speed and memory, as ratios measured side by side in one run.
//!
//! `cargo bench --bench ratios -- [FILTER]`. The rows against Java solutions need
//! `TWINBOARD_REFERENCE=DIR`, where DIR has `2048/Main.java` and `stack-game/Main.java`.

#[path = "../inputs/mod.rs"]
mod inputs;

use std::fs::{self, File};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::time::{Duration, Instant};

use twinboard::game2048::{self, Engine as _};
use twinboard::stack_game::{self, Engine as _};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Prints some rows, given a scratch folder.
type Measure = fn(&Path);

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let groups: [(&str, Measure); 5] = [
        ("java", against_java),
        ("hard", hard),
        ("verify", verify),
        ("check", check),
        ("stress", stress),
    ];
    println!("{:<40} {:>10} {:>10} {:>9}", "work", "against", "ours", "ratio");
    for (_, measure) in groups.into_iter().filter(|(name, _)| name.contains(&filter)) {
        measure(scratch.path());
    }
}

fn row(work: &str, against: Duration, ours: Duration) {
    let ratio = against.as_secs_f64() / ours.as_secs_f64();
    println!("{work:<40} {against:>10.2?} {ours:>10.2?} {ratio:>8.2}x");
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    black_box(work());
    started.elapsed()
}

/// Other work on the machine only ever adds time.
fn fastest<T>(rounds: u32, mut work: impl FnMut() -> T) -> Duration {
    (0..rounds).map(|_| timed(&mut work)).min().unwrap_or_default()
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn twinboard(scratch: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_twinboard"));
    command.args(arguments.split(' ')).current_dir(scratch);
    command
}

fn against_java(scratch: &Path) {
    let Some(reference) = std::env::var_os("TWINBOARD_REFERENCE").map(PathBuf::from) else {
        return println!("(TWINBOARD_REFERENCE is not set: no rows against Java solutions)");
    };
    let boards = inputs::boards(20, &inputs::UNIFORM, 300);
    let solve = |board: &_| game2048::Packed::default().solve(board, game2048::Rules::EASY).into();
    against_one_java(scratch, &reference, "2048", &boards, solve);
    let solve =
        |game: &_| stack_game::Packed::new(game, stack_game::Rules::EVERY_PIECE).answer().into();
    against_one_java(scratch, &reference, "stack-game", &inputs::games(12, 5000), solve);
}

fn against_one_java<Case: ToString + FromStr>(
    scratch: &Path,
    reference: &Path,
    puzzle: &str,
    cases: &[Case],
    solve: fn(&Case) -> i64,
) {
    let texts: Vec<String> = cases.iter().map(Case::to_string).collect();
    let (classes, file) = (scratch.join(puzzle), scratch.join("cases"));
    fs::write(&file, texts.join("\n")).expect("a writable folder");
    let sources = [
        reference.join(puzzle).join("Main.java"),
        Path::new(ROOT).join("benches/ratios/WarmedUp.java"),
    ];
    output_of(Command::new("javac").args(["-encoding", "UTF-8", "-d"]).arg(&classes).args(sources));
    let printed = output_of(
        Command::new("java")
            .args(["-XX:+UseSerialGC", "-cp"])
            .arg(&classes)
            .arg("WarmedUp")
            .arg(&file),
    );
    let numbers: Vec<i64> =
        printed.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert_eq!(numbers[1..], cases.iter().map(solve).collect::<Vec<_>>(), "the answers differ");

    let java_round = Duration::from_nanos(numbers[0] as u64);
    // Our rounds are as many and as long as Java's, so a busy spell weighs on both alike.
    let ours = |pass: &dyn Fn() -> i64| {
        let passes = java_round.div_duration_f64(timed(pass)).ceil() as u32;
        fastest(5, || (0..passes).map(|_| black_box(pass())).sum::<i64>()) / passes
    };
    let from_text = ours(&|| {
        black_box(&texts).iter().filter_map(|text| text.parse().ok()).map(|case| solve(&case)).sum()
    });
    let solving = ours(&|| black_box(cases).iter().map(solve).sum());
    let each = |total: Duration| total / cases.len() as u32;
    row(&format!("{puzzle}: text to answer / Java"), each(java_round), each(from_text));
    row(&format!("{puzzle}: solving alone / Java"), each(java_round), each(solving));
}

fn hard(scratch: &Path) {
    let with_gaps = |gaps: usize| [&vec![0; gaps], &inputs::UNIFORM[1..]].concat();
    for (kind, cells) in [
        ("full", with_gaps(0)),
        ("half full", with_gaps(10)),
        ("sparse", with_gaps(90)),
        ("2, 4 and 8", vec![2, 4, 8]),
    ] {
        let (mut plain, mut packed) = (Duration::ZERO, Duration::ZERO);
        let boards = inputs::boards(20, &cells, 5);
        for board in &boards {
            fs::write(scratch.join("board"), board.to_string()).expect("a writable folder");
            let solve = |engine: &str| {
                output_of(&mut twinboard(
                    scratch,
                    &format!("solve 2048-hard board --engine {engine}"),
                ))
            };
            let mut expected = String::new();
            plain += timed(|| expected = solve("array"));
            packed += fastest(5, || assert_eq!(solve("packed"), expected));
        }
        row(
            &format!("2048-hard, {kind} / --engine array"),
            plain / boards.len() as u32,
            packed / boards.len() as u32,
        );
    }
}

fn verify(scratch: &Path) {
    let command = |cases: u32, jobs: u32| {
        twinboard(scratch, &format!("verify --seed 1 --cases {cases} --jobs {jobs}"))
    };
    let time = |jobs: u32| fastest(2, || output_of(&mut command(1000, jobs)));
    row("verify --jobs 2 / --jobs 1", time(1), time(2));
    let [(long, long_peak), (short, short_peak)] =
        [10_000, 1000].map(|cases| time_and_peak_kb(&mut command(cases, 2)));
    row("verify, ten times the cases / once", long, short);
    println!(
        "{:<40} {:>7} MB {:>7} MB",
        "  its peak memory (Linux)",
        long_peak / 1024,
        short_peak / 1024,
    );
}

fn time_and_peak_kb(command: &mut Command) -> (Duration, u64) {
    let started = Instant::now();
    let mut child = command.stdout(std::process::Stdio::null()).spawn().expect("twinboard starts");
    let mut peak = 0;
    while child.try_wait().expect("twinboard can be waited for").is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let now = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
        peak = now.unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    (started.elapsed(), peak)
}

/// The time for each case. A run of one case is taken off, since it is nearly all build.
fn check_time(scratch: &Path, program: &str, flags: &str, cases: u32) -> Duration {
    let run = |cases: u32| {
        let arguments = format!("check stack-game --seed 1 --jobs 1 --cases {cases}{flags}");
        timed(|| {
            output_of(
                twinboard(scratch, &arguments)
                    .arg(Path::new(ROOT).join("tests/programs").join(program)),
            )
        })
    };
    let build = run(1).min(run(1));
    run(cases + 1).saturating_sub(build) / cases
}

fn check(scratch: &Path) {
    const CASES: u32 = 8000;
    let binary = scratch.join("solution");
    output_of(
        Command::new("g++")
            .args(["-O2", "-static", "-o"])
            .arg(&binary)
            .arg(Path::new(ROOT).join("tests/programs/stack_game.cpp")),
    );
    output_of(&mut twinboard(
        scratch,
        &format!("gen stack-game --seed 1 --count {CASES} --out loop"),
    ));
    let start = |number: u32| {
        let input = File::open(scratch.join(format!("loop/seed-1-{number:03}.in")))
            .expect("a generated case");
        output_of(Command::new(&binary).stdin(input))
    };
    let bare_loop = timed(|| (1..=CASES).map(start).collect::<Vec<_>>()) / CASES;
    row(
        "check, C++, one job / a bare loop",
        bare_loop,
        check_time(scratch, "stack_game.cpp", "", CASES),
    );
    for (language, program) in [("Java", "StackGame.java"), ("Python", "stack_game.py")] {
        let (cold, warm) =
            (check_time(scratch, program, " --cold", 250), check_time(scratch, program, "", 2500));
        row(&format!("check, {language} / --cold"), cold, warm);
    }
}

/// The usual stress loop, which starts a generator, two solutions and `diff` for each case.
fn stress(scratch: &Path) {
    const CASES: u32 = 4000;
    let folder = Path::new(ROOT).join("benches/ratios/sum");
    for name in ["generator", "correct"] {
        let source = folder.join(name).with_extension("cpp");
        output_of(Command::new("g++").args(["-O2", "-o"]).arg(scratch.join(name)).arg(source));
    }
    let script = format!(
        "for i in $(seq {CASES}); do ./generator $i >in; ./correct <in >a; ./correct <in >b; diff a b || exit 1; done"
    );
    let shell =
        timed(|| output_of(Command::new("bash").args(["-c", &script]).current_dir(scratch)));
    let run = |cases: u32| {
        let mut command = twinboard(scratch, &format!("check --seed 1 --cases {cases}"));
        time_and_peak_kb(command.arg(&folder).arg(folder.join("correct.cpp")))
    };
    // The first run fills the cache of builds, and the second is nearly all the solution's build.
    let [_, (build, _), (whole, peak)] = [1000, 1000, CASES + 1000].map(run);
    row(
        "check with a generator / a shell loop",
        shell / CASES,
        whole.saturating_sub(build) / CASES,
    );
    println!("{:<40} {:>18} MB", "  its peak memory (Linux)", peak / 1024);
}
