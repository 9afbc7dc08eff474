//! A whole tool for a puzzle of your own: problem 1495. A guitarist starts at volume S, and before
//! each of N songs turns it up or down by that song's amount, within 0 to M. How loud can the last
//! song be?
//!
//!     cargo run --example volume -- verify

use twinboard::spec::{About, Answer, Engines, Input, NoMistakes, Schema, engine};
use twinboard::spec::{int, line, list, up_to};
use twinboard::{Cli, Spec, engines};

#[derive(Clone, Copy)]
struct Volume;

impl Spec for Volume {
    type Case = Input;
    /// The songs played, and the volume unless it has left its bounds.
    type State = (usize, Option<i64>);
    type Step = &'static str;
    type Mistake = NoMistakes;

    const SCHEMA: Schema = &[
        line(&[int("N", 1..=50), up_to("S", 0, "M"), int("M", 1..=1000)]),
        list("N", up_to("amount", 1, "M")),
    ];

    fn about(self) -> About {
        About::new("volume").limits(2000, 128)
    }

    fn engines(self) -> Engines<Self> {
        let start = |case: &Input| (0, Some(case.value("S")));
        engines![
            engine::<Self, _>("sums", start, sums::step, sums::answer),
            engine::<Self, _>("flags", start, flags::step, flags::answer),
        ]
    }

    fn next_step(
        self,
        case: &Input,
        state: &Self::State,
        _: usize,
        choice: usize,
    ) -> Option<&'static str> {
        let goes_on = state.0 < case.part(1).len() && state.1.is_some();
        ["up", "down"].get(choice).copied().filter(|_| goes_on)
    }

    fn answer_at(self, case: &Input, &(played, volume): &Self::State, _: usize) -> Option<Answer> {
        Some(volume.filter(|_| played == case.part(1).len()).unwrap_or(-1))
    }
}

fn main() -> std::process::ExitCode {
    Cli::new().puzzle(Volume).run()
}

/// Arithmetic on a set of volumes.
mod sums {
    use std::collections::BTreeSet;

    use twinboard::spec::Input;

    pub(crate) fn step(
        case: &Input,
        &(song, volume): &(usize, Option<i64>),
        turn: &str,
    ) -> (usize, Option<i64>) {
        let amount = if turn == "up" { case.part(1)[song] } else { -case.part(1)[song] };
        (song + 1, volume.map(|it| it + amount).filter(|it| (0..=case.value("M")).contains(it)))
    }

    pub(crate) fn answer(case: &Input) -> i64 {
        let mut volumes = BTreeSet::from([case.value("S")]);
        for song in 0..case.part(1).len() {
            let turned =
                |&it: &i64| ["up", "down"].map(|turn| step(case, &(song, Some(it)), turn).1);
            volumes = volumes.iter().flat_map(turned).flatten().collect();
        }
        volumes.pop_last().unwrap_or(-1)
    }
}

/// A flag for each volume.
mod flags {
    use twinboard::spec::Input;

    pub(crate) fn step(
        case: &Input,
        &(song, volume): &(usize, Option<i64>),
        turn: &str,
    ) -> (usize, Option<i64>) {
        let (amount, loudest) = (case.part(1)[song], case.value("M"));
        let turned = volume.and_then(|volume| match turn {
            "up" => (amount <= loudest - volume).then_some(volume + amount),
            _ => (amount <= volume).then_some(volume - amount),
        });
        (song + 1, turned)
    }

    pub(crate) fn answer(case: &Input) -> i64 {
        let start = case.value("S");
        let mut flags: Vec<bool> = (0..=case.value("M")).map(|volume| volume == start).collect();
        for amount in case.values("amount") {
            let was_set = |volume: i64| flags.get(volume as usize) == Some(&true);
            flags = (0..flags.len() as i64)
                .map(|it| was_set(it - amount) || was_set(it + amount))
                .collect();
        }
        flags.iter().rposition(|&is_set| is_set).map_or(-1, |volume| volume as i64)
    }
}
