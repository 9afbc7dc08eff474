//! What a watch comes to.

use std::collections::HashSet;

use twinboard_judge::puzzle::AnyPuzzle;
use twinboard_judge::puzzle::plays::Replayed;

use super::divergence::{Divergence, Origin, Symptom};
use super::run::WatchedRun;
use super::story::Story;

/// What a watch tells the search for a patch.
#[derive(Clone, Default)]
pub(crate) struct Review {
    /// Every line that is worth a look, likeliest first.
    pub(crate) ranked: Vec<usize>,
    pub(crate) only_in_wrong_steps: Vec<usize>,
    pub(crate) has_wrong_move: bool,
    /// The steps before the first wrong one, over all the runs.
    pub(crate) right_steps: usize,
    /// The text of each line that ran.
    pub(crate) ran: HashSet<String>,
}

pub struct Report {
    pub kind: &'static str,
    pub variable: String,
    /// At most three, likeliest first.
    pub lines: Vec<usize>,
    pub(crate) review: Review,
    pub story: Story,
    /// Whether the story is of another case, since the counterexample shows nothing sure.
    pub is_elsewhere: bool,
    /// Why some of those lines are named.
    pub(super) reasons: Vec<(usize, &'static str)>,
    /// A case that shows the same wrong move sooner.
    pub sooner: Option<Story>,
    /// The faults, by their places in the catalogue, that cannot be what was seen.
    pub ruled_out: Vec<usize>,
    /// Where a move was missed, the faults that pass over that very move.
    pub skipping: Option<Vec<usize>>,
    pub source: String,
}

impl Report {
    /// The same report, of a case that is not the counterexample.
    pub(super) fn elsewhere(self) -> Self {
        let mut story = self.sooner.unwrap_or(self.story);
        let lead = "This was seen on another input, which shows it better. ";
        story.text.insert_str(0, lead);
        Self { story, is_elsewhere: true, sooner: None, ..self }
    }

    /// The story's input, unless that is the counterexample.
    pub fn other_input(&self) -> Option<String> {
        self.is_elsewhere.then(|| self.story.case.to_string())
    }

    /// What to say beside one of the lines.
    pub fn reason(&self, line: usize) -> &'static str {
        let plain = if self.lines.first() == Some(&line) { "look here first" } else { "then here" };
        self.reasons.iter().find(|it| it.0 == line).map_or(plain, |it| it.1)
    }

    pub fn text(&self) -> String {
        let lines = self.lines.iter().map(|&line| format!(" Line {line}: {}.", self.reason(line)));
        self.story.text.clone() + &String::from_iter(lines)
    }
}

pub(super) fn kind(symptom: &Symptom) -> &'static str {
    match symptom {
        Symptom::WrongMove(..) | Symptom::Crashes(_) | Symptom::Hangs(_) => "wrong-move",
        Symptom::Misses(_) => "missed-move",
        Symptom::PlaysOn | Symptom::Overruns(_) | Symptom::StopsEarly => "wrong-end",
        Symptom::Misreports => "wrong-answer",
    }
}

/// Whether no variant of a fault, by its place in the catalogue, does what was seen.
pub(super) fn rules_out(
    puzzle: AnyPuzzle,
    watched: &WatchedRun,
    divergence: &Divergence,
    fault: usize,
) -> bool {
    let (plays, play) = (&watched.plays, &divergence.play[..]);
    let never = |play: &[usize], wanted| !plays.replays(play, fault).contains(&wanted);
    let earlier = &play[..play.len().saturating_sub(1)];
    match &divergence.symptom {
        Symptom::WrongMove(state) => match state.origin {
            Origin::Step => never(play, Replayed::Wrongly),
            Origin::State => (0..plays.options(earlier).len())
                .all(|choice| never(&[earlier, &[choice]].concat(), Replayed::Wrongly)),
            Origin::Unknown => false,
        },
        Symptom::PlaysOn | Symptom::StopsEarly | Symptom::Misreports if watched.is_a_game() => {
            never(earlier, Replayed::Rightly)
        }
        // It held a best state, so it did not fall short by missing that.
        Symptom::Misreports => {
            watched.answer().is_some_and(|it| puzzle.goal().prefers(watched.expected, it))
                && never(play, Replayed::Rightly)
        }
        _ => false,
    }
}
