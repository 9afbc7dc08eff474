//! The small edits that undo slips, each with how likely its kind is to be the one.

mod expressions;
mod statements;
mod words;

use std::ops::Range;

use super::tokens::Tokens;

#[derive(Clone)]
pub(super) struct Edit {
    /// In bytes.
    pub(super) range: Range<usize>,
    pub(super) text: String,
    /// Each point is about twice as likely.
    pub(super) likelihood: f32,
}

impl Edit {
    pub(super) fn apply(&self, source: &str) -> String {
        [&source[..self.range.start], &self.text, &source[self.range.end..]].concat()
    }
}

struct Editor<'t, 'a> {
    tokens: &'t Tokens<'a>,
    edits: Vec<Edit>,
}

pub(super) fn all(tokens: &Tokens) -> Vec<Edit> {
    let mut editor = Editor { tokens, edits: Vec::new() };
    for at in 0..tokens.all.len() {
        editor.confusions(at);
        editor.constants(at);
        editor.names(at);
        editor.off_by_one(at);
        editor.swaps(at);
        editor.conditions(at);
        editor.copies(at);
    }
    editor.statements();
    editor.edits
}

impl<'a> Editor<'_, 'a> {
    fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>, likelihood: f32) {
        self.edits.push(Edit { range: self.tokens.bytes(tokens), text: text.into(), likelihood });
    }

    fn before(&self, at: usize) -> &'a str {
        self.tokens.text(at.wrapping_sub(1))
    }

    fn ends_operand(&self, at: usize) -> bool {
        self.tokens.all.get(at).is_some_and(|token| {
            token.is_name() || token.number().is_some() || matches!(token.text, ")" | "]")
        })
    }

    /// Whether the name is being declared, as after a type.
    fn is_declared(&self, at: usize) -> bool {
        let previous = self
            .tokens
            .all
            .get(at.wrapping_sub(1))
            .filter(|token| token.line == self.tokens.all[at].line);
        match self.tokens.is_python {
            true => matches!(self.before(at), "def" | "class" | "global" | "nonlocal"),
            false => previous.is_some_and(|token| {
                token.is_word() && !matches!(token.text, "return" | "else" | "case")
            }),
        }
    }

    fn swap(&mut self, first: Range<usize>, second: Range<usize>, likelihood: f32) {
        let [a, b] = [&first, &second].map(|part| self.tokens.slice(part.clone()));
        let between = &self.tokens.source
            [self.tokens.bytes(first.clone()).end..self.tokens.bytes(second.clone()).start];
        if a != b {
            self.replace(first.start..second.end, [b, between, a].concat(), likelihood);
        }
    }
}
