//! A source with some edits made. Only the edits are kept, so that memory is linear in the source.

use super::edits::Edit;

#[derive(Clone, Default)]
pub(super) struct Candidate {
    /// Each is of the text that the one before it left.
    pub(super) edits: Vec<Edit>,
}

impl Candidate {
    pub(super) fn text(&self, original: &str) -> String {
        self.edits.iter().fold(original.to_owned(), |text, edit| edit.apply(&text))
    }

    pub(super) fn with(&self, edit: Edit) -> Self {
        Self { edits: self.edits.iter().cloned().chain([edit]).collect() }
    }

    /// How many bytes were changed.
    pub(super) fn size(&self) -> usize {
        self.edits.iter().map(|edit| edit.range.len().max(edit.text.len())).sum()
    }

    /// The second of two edits alone, which may be enough.
    pub(super) fn without_first(&self) -> Option<Self> {
        let [first, second] = &self.edits[..] else {
            return None;
        };
        Some(Self { edits: vec![second.before(first)?] })
    }
}
