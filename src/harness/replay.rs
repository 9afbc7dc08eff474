//! A recorded game, in terms that can be drawn without knowing any rule.

use super::{Answer, Faults};

/// A puzzle whose play can be shown.
pub(crate) trait Explain: Faults {
    /// What happens in `case`, beside what happens under `fault`.
    fn explain(self, case: &Self::Case, fault: Option<Self::Model>) -> Explanation;
    /// One plain line for each step, to diff against a solution's debug output.
    fn trace(self, case: &Self::Case, fault: Option<Self::Model>) -> Vec<String>;

    /// Both of those for the moves that the user spells out, or why there are none such.
    fn follow(
        self,
        _case: &Self::Case,
        _fault: Option<Self::Model>,
        _moves: &str,
    ) -> Result<(Explanation, Vec<String>), String> {
        Err(format!("{} has no moves to choose; --moves is for 2048", self.name()))
    }

    /// Why an answer cannot be reached, if it is too high.
    fn refute(self, _case: &Self::Case, _claimed: Answer) -> Option<Refutation> {
        None
    }

    /// One of the eight rotations and mirror images of a case, which all have its answer.
    fn image(case: &Self::Case, number: u8) -> Self::Case;
    /// The direction that a form lies in, if it is just one.
    fn only_direction(form: Self::Model) -> Option<String>;
    /// Where the player chooses: for each direction, the form that never plays it.
    fn without_a_direction() -> Vec<Self::Model> {
        Vec::new()
    }
}

pub(crate) struct Refutation {
    pub(crate) reason: String,
    /// The board after each possible first move.
    pub(crate) first_moves: Vec<Frame>,
}

/// What a cell is painted with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Floor {
    Plain,
    Red,
    Blue,
}

/// Something on the board: a tile, or a stack from bottom to top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Content {
    /// Row times side, plus column.
    pub(crate) cell: usize,
    pub(crate) labels: Vec<String>,
}

/// The board after one step.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The move or turn that the step belongs to; 0 for the start.
    pub(crate) round: u32,
    /// What the player chose, in a puzzle that has choices.
    pub(crate) choice: Option<String>,
    pub(crate) sentence: String,
    /// In the order of their cells.
    pub(crate) contents: Vec<Content>,
    /// The cells where the step had its effect.
    pub(crate) marked: Vec<usize>,
    /// The one of them that the sentence is about.
    pub(crate) focus: Option<usize>,
    /// Whether play stops here by a rule of the step itself.
    pub(crate) ends_game: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Replay {
    /// The start, then every step.
    pub(crate) frames: Vec<Frame>,
    /// Why play stopped.
    pub(crate) conclusion: String,
    /// The first round of a cycle that goes on for ever.
    pub(crate) repeats_from: Option<u32>,
    pub(crate) answer: Answer,
}

impl Replay {
    /// The frame at `index`, or the last one if play stopped sooner.
    pub(crate) fn frame_or_last(&self, index: usize) -> &Frame {
        &self.frames[index.min(self.frames.len() - 1)]
    }
}

/// How a puzzle's boards are written down.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) legend: &'static str,
    /// "move" or "turn".
    pub(crate) round_name: &'static str,
    /// What a marked cell means.
    pub(crate) marked: &'static str,
    /// What each floor means, if there are several.
    pub(crate) floors: &'static [(Floor, &'static str)],
    /// Whether labels pile up in a cell. Otherwise a cell holds one number.
    pub(crate) piles: bool,
}

/// What should happen in a case, and what happens under a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub(crate) side: usize,
    pub(crate) floor: Vec<Floor>,
    pub(crate) notation: &'static Notation,
    pub(crate) right: Replay,
    pub(crate) wrong: Option<Replay>,
}

impl Explanation {
    /// Whether there is a fault, and it takes every step that the right play does.
    pub(crate) fn has_same_steps(&self) -> bool {
        let alike =
            |(a, b): (&Frame, &Frame)| a.contents == b.contents && a.ends_game == b.ends_game;
        let right = &self.right.frames;
        self.wrong.as_ref().is_some_and(|wrong| {
            right.len() == wrong.frames.len() && right.iter().zip(&wrong.frames).all(alike)
        })
    }

    /// How the fault's play compares with the right one, in a sentence.
    pub(crate) fn comparison(&self) -> Option<String> {
        let wrong = self.wrong.as_ref()?;
        Some(match self.first_difference() {
            None => "The mistake changes nothing in this case.".to_owned(),
            Some(_) if self.has_same_steps() => {
                "Every step is the same; only the answers differ.".to_owned()
            }
            Some(index) => {
                let round =
                    self.right.frame_or_last(index).round.max(wrong.frame_or_last(index).round);
                format!("The first difference is in {} {round}.", self.notation.round_name)
            }
        })
    }

    /// The first frame that the two replays do not share. Where only the answers differ, that
    /// is the last frame.
    pub(crate) fn first_difference(&self) -> Option<usize> {
        let (right, wrong) = (&self.right, self.wrong.as_ref()?);
        let shared = right.frames.len().min(wrong.frames.len());
        let differs =
            |(a, b): (&Frame, &Frame)| a.contents != b.contents || a.ends_game != b.ends_game;
        (right.frames.iter().zip(&wrong.frames).position(differs))
            .or((right.frames.len() != wrong.frames.len()).then_some(shared))
            .or((right.answer != wrong.answer).then_some(shared - 1))
    }
}
