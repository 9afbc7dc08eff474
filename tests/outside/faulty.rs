//! A tool whose first engine has the bug that `BUG` names. The puzzle is to add up a list.
//! With `library` as its argument it calls the library, as a test would.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use twinboard::spec::{About, Answer, Engines, Input, NoMistakes, Schema, engine, int, line, list};
use twinboard::{Cases, Cli, Spec};

#[derive(Clone, Copy)]
struct Sum;

/// How many numbers have been added, and their sum.
type State = (usize, i64);

fn add(case: &Input, &(count, sum): &State, _: u8) -> State {
    (count + 1, sum + case.part(1)[count])
}

fn recurse(depth: u64) -> u64 {
    if depth == u64::MAX { 0 } else { black_box([recurse(depth + 1); 64])[1] }
}

fn add_wrongly(case: &Input, state: &State, step: u8) -> State {
    static LONGEST: AtomicI64 = AtomicI64::new(0);
    let (count, sum) = add(case, state, step);
    let is_struck = count == 3 && sum >= 20;
    let mut eaten = Vec::new();
    match std::env::var("BUG").unwrap_or_default().as_str() {
        "spins" if is_struck => loop {
            std::hint::spin_loop();
        },
        "eats" if is_struck => loop {
            eaten.push(black_box(vec![1_u8; 1 << 16]));
        },
        "is-slow-beside-a-glutton" if is_struck => {
            std::thread::spawn(|| {
                std::thread::sleep(Duration::from_millis(200));
                let meal = black_box(vec![1_u8; 300 << 20]);
                std::thread::sleep(Duration::from_millis(300));
                drop(meal);
            })
            .join()
            .unwrap();
            (count, sum)
        }
        "aborts" if is_struck => std::process::abort(),
        "recurses" if is_struck => (count, recurse(0) as i64),
        "adds-one" | "adds-one-of-two" if is_struck => (count, sum + 1),
        "remembers" if LONGEST.fetch_max(case.value("N"), Relaxed) > case.value("N") + 4 => {
            (count, 0)
        }
        _ => (count, sum),
    }
}

impl Spec for Sum {
    type Case = Input;
    type State = State;
    type Step = u8;
    type Mistake = NoMistakes;

    const SCHEMA: Schema = &[line(&[int("N", 1..=20)]), list("N", int("number", 1..=9))];

    fn about(self) -> About {
        About::new("sum")
    }

    fn engines(self) -> Engines<Self> {
        let total = |case: &Input| case.part(1).iter().sum();
        let mut engines: Engines<Self> =
            vec![Box::new(engine::<Self, _>("faulty", |_| (0, 0), add_wrongly, total))];
        let others = if std::env::var("BUG").is_ok_and(|it| it.ends_with("two")) { 1 } else { 2 };
        for name in &["second", "third"][..others] {
            engines.push(Box::new(engine::<Self, _>(name, |_| (0, 0), add, total)));
        }
        engines
    }

    fn next_step(self, case: &Input, _: &State, made: usize, choice: usize) -> Option<u8> {
        (choice == 0 && made < case.part(1).len()).then_some(0)
    }

    fn answer_at(self, _: &Input, state: &State, _: usize) -> Option<Answer> {
        Some(state.1)
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).as_deref() != Some("library") {
        return Cli::new().puzzle(Sum).run();
    }
    let case = twinboard::spec::parse::<Sum>("6\n9 9 9 1 2 3\n").unwrap();
    let test = move || Cases::new(Sum).verify(&case).is_ok();
    let thread = std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap();
    ExitCode::from(u8::from(!thread.join().unwrap()))
}
