//! What a watch comes to.

use std::collections::HashSet;

use super::sighting::{Mishap, Origin, Sighting};
use super::story::Story;
use super::viewing::Viewing;
use crate::harness::oracle::AnyPuzzle;
use crate::harness::tour::Replayed;

/// What a watch tells the search for a patch.
#[derive(Clone, Default)]
pub(in crate::judge) struct Review {
    /// Every line that is worth a look, likeliest first.
    pub(in crate::judge) ranked: Vec<usize>,
    pub(in crate::judge) only_in_wrong_steps: Vec<usize>,
    pub(in crate::judge) has_wrong_move: bool,
    /// The steps before the first wrong one, over all the runs.
    pub(in crate::judge) right_steps: usize,
    /// The text of each line that ran.
    pub(in crate::judge) ran: HashSet<String>,
}

pub(crate) struct Account {
    pub(crate) kind: &'static str,
    pub(crate) variable: String,
    /// At most three, likeliest first.
    pub(crate) lines: Vec<usize>,
    pub(in crate::judge) review: Review,
    pub(crate) story: Story,
    /// Whether the story is of another case, since the counterexample shows nothing sure.
    pub(crate) is_elsewhere: bool,
    /// What to look at, and why.
    pub(crate) advice: String,
    /// A case that shows the same wrong move sooner.
    pub(crate) sooner: Option<Story>,
    /// The faults, by their places in the catalogue, that cannot be what was seen.
    pub(crate) ruled_out: Vec<usize>,
    /// Where a move was missed, the faults that pass over that very move.
    pub(crate) skipping: Option<Vec<usize>>,
    pub(crate) source: String,
}

impl Account {
    /// The same account, of a case that is not the counterexample.
    pub(super) fn elsewhere(self) -> Self {
        let mut story = self.sooner.unwrap_or(self.story);
        let lead = "The counterexample does not show which step goes wrong, but this input does. ";
        story.text.insert_str(0, lead);
        Self { story, is_elsewhere: true, sooner: None, ..self }
    }

    /// The story's input, unless that is the counterexample.
    pub(crate) fn other_input(&self) -> Option<String> {
        self.is_elsewhere.then(|| self.story.case.to_string())
    }

    pub(crate) fn text(&self) -> String {
        format!("{} {}", self.story.text, self.advice).trim_end().to_owned()
    }
}

pub(super) fn kind(mishap: &Mishap) -> &'static str {
    match mishap {
        Mishap::WrongMove(..) | Mishap::Crashes(_) | Mishap::Hangs(_) => "wrong-move",
        Mishap::Misses(_) => "missed-move",
        Mishap::PlaysOn | Mishap::Overruns(_) | Mishap::StopsEarly => "wrong-end",
        Mishap::Misreports => "wrong-answer",
    }
}

/// Whether no form of a fault, by its place in the catalogue, does what was seen.
pub(super) fn rules_out(
    puzzle: AnyPuzzle,
    viewing: &Viewing,
    sighting: &Sighting,
    fault: usize,
) -> bool {
    let (tour, play) = (&viewing.tour, &sighting.play[..]);
    let never = |play: &[usize], wanted| !tour.replays(play, fault).contains(&wanted);
    let earlier = &play[..play.len().saturating_sub(1)];
    match &sighting.mishap {
        Mishap::WrongMove(state) => match state.origin {
            Origin::Step => never(play, Replayed::Wrongly),
            Origin::State => (0..tour.options(earlier).len())
                .all(|choice| never(&[earlier, &[choice]].concat(), Replayed::Wrongly)),
            Origin::Unknown => false,
        },
        Mishap::PlaysOn | Mishap::StopsEarly | Mishap::Misreports if viewing.is_a_game() => {
            never(earlier, Replayed::Rightly)
        }
        // It held a best state, so it did not fall short by missing that.
        Mishap::Misreports => {
            viewing.answer().is_some_and(|it| puzzle.goal().prefers(viewing.expected, it))
                && never(play, Replayed::Rightly)
        }
        _ => false,
    }
}

pub(super) fn advice(lines: &[usize], writer: Option<usize>) -> String {
    let named = |&line: &usize| match Some(line) == writer {
        true => format!("line {line}, which wrote the part that differs"),
        false => format!("line {line}"),
    };
    match &lines.iter().map(named).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!("Look at {only}."),
        [first, others @ ..] => format!("Look at {first}; then at {}.", others.join(", and ")),
    }
}
