//! Results, drawn as terminal text, JSON or HTML. Terminal text always carries its colours;
//! the output stream removes them where they are not wanted.

mod board;
pub(crate) mod checked;
pub(crate) mod coverage;
pub(crate) mod explanation;
pub(crate) mod failure;
pub(crate) mod html;
pub(crate) mod json;
mod outputs;
mod panels;
pub(crate) mod scores;
mod screen;
mod style;
mod watch;

pub(crate) use style::{bad, good, labelled};
