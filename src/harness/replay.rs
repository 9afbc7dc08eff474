//! A recorded play, and a wrong one beside it.

use super::picture::{Frame, Scenery};
use super::puzzle::Answer;

pub(crate) struct Refutation {
    pub(crate) reason: String,
    /// The board after each possible first move.
    pub(crate) first_moves: Vec<Frame>,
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

/// What should happen in a case, and what happens under a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Explanation {
    pub(crate) scenery: Scenery,
    pub(crate) round_name: &'static str,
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
                format!("The first difference is in {} {round}.", self.round_name)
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
