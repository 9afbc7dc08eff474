//! `twinboard verify`

mod arguments;
mod files;
mod generated;

use anyhow::Result;
pub(super) use arguments::Arguments;
pub(super) use generated::{search, stream};

use crate::output::Outcome;
use crate::registry::chosen_puzzles;

pub(super) fn run(arguments: &Arguments) -> Result<Outcome> {
    match chosen_puzzles(arguments.puzzle, arguments.fault.as_deref())[..] {
        [puzzle, ..] if !arguments.paths.is_empty() => files::verify(puzzle, arguments),
        ref puzzles => generated::verify(puzzles, arguments),
    }
}
