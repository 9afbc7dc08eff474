//! What can be said of a program's mistake from its answers alone: a name, or else suspects and
//! clues. A false pointer is worse than none, so each must survive cases made to refute it.

mod clues;
pub mod diagnose;
pub mod evidence;
pub mod exact;
pub mod suspects;

pub use clues::Clue;
pub use diagnose::{Diagnosed, diagnose};
pub use evidence::Reply;
pub use suspects::Suspect;
