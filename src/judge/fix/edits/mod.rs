//! The small edits that undo slips, each with how likely its kind is to be the one.

mod expressions;
mod statements;
mod words;

use std::ops::Range;
use std::time::Instant;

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
    /// The same edit of the source as it was before `earlier`, unless the two overlap.
    pub(super) fn before(&self, earlier: &Self) -> Option<Self> {
        let written = earlier.range.start + earlier.text.len();
        let start = match self.range.start.checked_sub(written) {
            Some(distance) => earlier.range.end + distance,
            None => (self.range.end <= earlier.range.start).then_some(self.range.start)?,
        };
        Some(Self { range: start..start + self.range.len(), ..self.clone() })
    }

    pub(super) fn apply(&self, source: &str) -> String {
        [&source[..self.range.start], &self.text, &source[self.range.end..]].concat()
    }
}

struct Editor<'t, 'a> {
    tokens: &'t Tokens<'a>,
    edits: Vec<Edit>,
}

/// The edits of line number `line` among those that have tokens, as far as there is time.
pub(super) fn of_line(tokens: &Tokens, line: usize, deadline: Instant) -> Vec<Edit> {
    let mut editor = Editor { tokens, edits: Vec::new() };
    for at in tokens.lines[line].clone().take_while(|_| Instant::now() < deadline) {
        editor.confusions(at);
        editor.constants(at);
        editor.names(at);
        editor.off_by_one(at);
        editor.swaps(at);
        editor.places(at);
        editor.conditions(at);
        editor.copies(at);
    }
    editor.statements(line);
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
            false => {
                self.tokens.all[at].is_word()
                    && previous.is_some_and(|token| {
                        token.is_word() && !matches!(token.text, "return" | "else" | "case")
                    })
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::language::CPP;

    #[test]
    fn common_slips_are_one_edit_away() {
        let right = "int f() { if (seen[nx][ny]) next[i] = map[i].clone(); map[x][y] = \"a < b\"; } // x < y\n";
        for (old, new) in
            [("seen[nx][ny]", "seen[x][y]"), ("map[i].clone()", "map[i]"), ("\n", "\nx = 0;\n")]
        {
            let wrong = right.replace(old, new) + "go(nx, ny);";
            let (tokens, later) = (Tokens::of(&wrong, &CPP), std::time::Duration::from_secs(600));
            let edits = (0..tokens.lines.len())
                .flat_map(|line| of_line(&tokens, line, Instant::now() + later));
            let edited: Vec<String> = edits.map(|edit| edit.apply(&wrong)).collect();
            assert!(edited.contains(&format!("{right}go(nx, ny);")), "{new}");
            assert!(
                edited.iter().all(|text| text.contains("\"a < b\"") && text.contains("// x < y"))
            );
        }
    }

    #[test]
    fn a_second_edit_can_be_made_without_the_first() {
        let edit = |range, text: &str| Edit { range, text: text.to_owned(), likelihood: 0.0 };
        let (source, first) = ("k < N", edit(2..3, "<="));
        let alone = |second: Edit| second.before(&first).map(|alone| alone.apply(source));
        assert_eq!(alone(edit(5..6, "K")).as_deref(), Some("k < K"));
        assert_eq!(alone(edit(0..1, "i")).as_deref(), Some("i < N"));
        assert_eq!(alone(edit(2..4, ">")), None);
    }
}
