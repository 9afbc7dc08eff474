//! Why a text is not a case.

/// Why a text is not a case: the line, what was found and what was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{} {message}", if message.starts_with("column ") { "," } else { ":" })]
pub struct ParseError {
    pub line: usize,
    pub message: String,
}

impl ParseError {
    /// The line of the problem, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.message.extend(notes.into_iter().map(|note| format!("; {note}")));
        self
    }
}
