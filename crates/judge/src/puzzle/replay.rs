//! A recorded play, and a wrong one beside it.

use twinboard_core::puzzle::picture::{Frame, Scenery};

pub struct Refutation {
    pub reason: String,
    /// The board after each possible first move.
    pub first_moves: Vec<Frame>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Replay {
    /// The start, then every step.
    pub frames: Vec<Frame>,
    /// Why play stopped.
    pub conclusion: String,
    /// The first round of a cycle that goes on for ever.
    pub repeats_from: Option<u32>,
    pub output: String,
}

impl Replay {
    /// The frame at `index`, or the last one if play stopped sooner.
    pub fn frame_or_last(&self, index: usize) -> &Frame {
        &self.frames[index.min(self.frames.len() - 1)]
    }
}

/// What should happen in a case, and what happens under a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    pub scenery: Scenery,
    pub round_name: &'static str,
    pub right: Replay,
    pub wrong: Option<Replay>,
}

impl Explanation {
    /// Whether there is a fault, and it takes every step that the right play does.
    pub fn has_same_steps(&self) -> bool {
        let alike =
            |(a, b): (&Frame, &Frame)| a.contents == b.contents && a.ends_game == b.ends_game;
        let right = &self.right.frames;
        self.wrong.as_ref().is_some_and(|wrong| {
            right.len() == wrong.frames.len() && right.iter().zip(&wrong.frames).all(alike)
        })
    }

    /// How the fault's play compares with the right one, in a sentence.
    pub fn comparison(&self) -> Option<String> {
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
    pub fn first_difference(&self) -> Option<usize> {
        let (right, wrong) = (&self.right, self.wrong.as_ref()?);
        let shared = right.frames.len().min(wrong.frames.len());
        let differs =
            |(a, b): (&Frame, &Frame)| a.contents != b.contents || a.ends_game != b.ends_game;
        (right.frames.iter().zip(&wrong.frames).position(differs))
            .or((right.frames.len() != wrong.frames.len()).then_some(shared))
            .or((right.output != wrong.output).then_some(shared - 1))
    }
}
