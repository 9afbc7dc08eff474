//! A simulation whose answer is several lines of text, declared as another crate would.

use twinboard::spec::{Engines, Input, Machine};
use twinboard::{Cases, Simulation, engines};

/// A token goes round a ring. Each place where it rests is printed.
#[derive(Clone, Copy)]
struct Ring;

fn jump(case: &Input, places: &mut Vec<i64>) -> bool {
    let jumps = case.values("jump");
    places.push((places.last().unwrap_or(&0) + jumps[places.len()]) % case.value("N"));
    places.len() < jumps.len()
}

fn printed(places: &[i64]) -> String {
    places.iter().map(|it| format!("at {it}\n")).collect()
}

fn engine(name: &str, step: fn(&Input, &mut Vec<i64>) -> bool) -> impl Machine<Ring> {
    Ring::engine(name, |_| Vec::new(), step, |_, places| printed(places))
}

impl Simulation for Ring {
    type State = Vec<i64>;

    const NAME: &str = "ring";
    const FORMAT: &str = "N:2..100 K:2..100\njump[K]:0..1000";

    fn simulators(self) -> Engines<Self> {
        engines![engine("first", jump), engine("second", jump)]
    }
}

#[test]
fn a_further_engine_is_caught_on_the_least_values_and_at_the_earliest_step() {
    let laps_once = |case: &Input, places: &mut Vec<i64>| {
        let (goes_on, made) = (jump(case, places), places.len() - 1);
        places[made] += i64::from(case.values("jump")[made] > 2 * case.value("N"));
        goes_on
    };
    let cases = Cases::new(Ring);
    cases.check_engine(50, || engine("third", jump)).unwrap();
    let found = cases.check_engine(200, || engine("third", laps_once)).unwrap_err();
    assert_eq!((found.input(), found.engine()), ("2 2\n5 0\n", Some("third")));
    assert_eq!(found.outputs(), Some(["at 1\nat 1", "at 2\nat 0"]));
    assert!(found.to_string().contains("first difference: step 1\n"), "{found}");
}
