//! Results, drawn as terminal text, JSON or HTML. Terminal text always carries its colours;
//! the output stream removes them where they are not wanted.

mod board;
pub(crate) mod checked;
pub(crate) mod coverage;
pub(crate) mod explanation;
pub(crate) mod failure;
pub(crate) mod html;
pub(crate) mod json;
mod panels;
pub(crate) mod scores;

use anstyle::{AnsiColor, Style};

use crate::harness::{Info, Size};

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(crate) fn good(text: impl std::fmt::Display) -> String {
    paint(GOOD, text)
}

pub(crate) fn bad(text: impl std::fmt::Display) -> String {
    paint(BAD, text)
}

/// `text` wrapped after `label`, with later lines indented to match, and a final line feed.
pub(crate) fn labelled(label: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// "N=3, 4 tiles"
pub(crate) fn size_text(info: &Info, size: Size) -> String {
    format!("N={}, {}", size.side, crate::text::count(size.items as u64, info.item))
}
