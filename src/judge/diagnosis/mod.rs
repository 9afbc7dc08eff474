//! What can be said of a program's mistake from its answers alone: a name, or else suspects and
//! clues. A false pointer is worse than none, so each must survive cases made to refute it.

mod clues;
mod diagnose;
mod evidence;
mod exact;
mod suspects;
#[cfg(test)]
mod tests;

pub(crate) use clues::Clue;
pub(crate) use diagnose::{Diagnosed, diagnose};
pub(crate) use evidence::Reply;
pub(crate) use suspects::Suspect;
