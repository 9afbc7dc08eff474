//! Colours and wrapping.

use anstyle::{AnsiColor, Style};

pub(super) const WIDTH: usize = 80;
pub(super) const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();

pub(super) fn paint(style: Style, text: impl std::fmt::Display) -> String {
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
