//! Edits of whole lines.

use std::ops::Range;

use super::{Edit, Editor};

/// A copy of some code is sought within this many lines.
const NEAR: usize = 300;

impl Editor<'_, '_> {
    /// A statement too many, two in the wrong order, or one that is missing here and stands elsewhere.
    pub(super) fn statements(&mut self, number: usize) {
        let tokens = self.tokens;
        let is_simple = |line: &Range<usize>| {
            let (first, last) = (&tokens.all[line.start], tokens.text(line.end - 1));
            let is_closed = line
                .clone()
                .all(|at| tokens.partners[at].is_none_or(|partner| line.contains(&partner)));
            let declares = line.len() > 1 && self.is_declared(line.start + 1);
            is_closed
                && !declares
                && first.is_word()
                && if tokens.is_python { !matches!(last, ":" | "," | "\\") } else { last == ";" }
        };
        let near = number.saturating_sub(NEAR)..tokens.lines.len().min(number + NEAR);
        let are_simple: Vec<bool> = tokens.lines[near.clone()].iter().map(is_simple).collect();
        let simple = |number: usize| are_simple.get(number - near.start) == Some(&true);
        let start_of = |line: &Range<usize>| {
            tokens.source[..tokens.all[line.start].range.start].rfind('\n').map_or(0, |end| end + 1)
        };
        let end_of = |line: &Range<usize>| {
            tokens.source[tokens.bytes(line.clone()).end..]
                .find('\n')
                .map_or(tokens.source.len(), |at| tokens.bytes(line.clone()).end + at + 1)
        };
        let indent = |line: &Range<usize>| {
            &tokens.source[start_of(line)..tokens.all[line.start].range.start]
        };
        let likeness = |a: &Range<usize>, b: &Range<usize>| {
            let same =
                a.clone().zip(b.clone()).filter(|&(a, b)| tokens.text(a) == tokens.text(b)).count();
            same as f32 / a.len().max(b.len()) as f32
        };
        let ending = if tokens.source.contains("\r\n") { "\r\n" } else { "\n" };
        let line = &tokens.lines[number];
        let whole = start_of(line)..end_of(line);
        let next = tokens.lines.get(number + 1);
        if simple(number) {
            // Any comment on the line stays.
            let has_comment = tokens.source[whole.clone()].trim() != tokens.slice(line.clone());
            let range = if has_comment { tokens.bytes(line.clone()) } else { whole.clone() };
            self.edits.push(Edit { range, text: String::new(), likelihood: 2.5 });
            if let Some(next) =
                next.filter(|next| simple(number + 1) && indent(next) == indent(line))
            {
                self.swap(line.clone(), next.clone(), 2.0);
            }
            let outer = tokens.lines[..number]
                .iter()
                .rev()
                .map(indent)
                .find(|outer| outer.len() < indent(line).len());
            let inner = tokens.lines[..number]
                .last()
                .map(indent)
                .filter(|inner| inner.len() > indent(line).len());
            for other in outer
                .into_iter()
                .chain(inner)
                .filter(|_| tokens.is_python && indent(line).trim().is_empty())
            {
                self.edits.push(Edit {
                    range: whole.start..whole.start + indent(line).len(),
                    text: other.to_owned(),
                    likelihood: 2.0,
                });
            }
        }
        // A copy of this code has a line here that this one lacks.
        for other in near.clone().filter(|&other| other != number && simple(other + 1)) {
            let twin = &tokens.lines[other];
            let (missing, after) = (&tokens.lines[other + 1], tokens.lines.get(other + 2));
            let fit = likeness(line, twin)
                + next.zip(after).map_or(0.0, |(next, after)| likeness(next, after));
            if fit < 1.2
                || next.is_some_and(|next| likeness(next, missing) > 0.95)
                || !tokens.source[..whole.end].ends_with('\n')
            {
                continue;
            }
            // It takes on whatever sets this copy apart from that one, or some of it.
            let mut renames: Vec<(&str, &str)> = twin
                .clone()
                .zip(line.clone())
                .map(|(from, to)| (tokens.text(from), tokens.text(to)))
                .collect();
            renames.retain(|(from, to)| from != to && line.len() == twin.len());
            let (mut renamed, mut copied) = (String::new(), tokens.all[missing.start].range.start);
            for token in &tokens.all[missing.clone()] {
                renamed += &tokens.source[copied..token.range.start];
                renamed += renames
                    .iter()
                    .find(|(from, _)| *from == token.text)
                    .map_or(token.text, |(_, to)| to);
                copied = token.range.end;
            }
            let depth =
                (indent(line).len() + indent(missing).len()).saturating_sub(indent(twin).len());
            let margin = if indent(missing).contains('\t') { "\t" } else { " " }.repeat(depth);
            for text in [tokens.slice(missing.clone()), &renamed] {
                self.edits.push(Edit {
                    range: whole.end..whole.end,
                    text: format!("{margin}{text}{ending}"),
                    likelihood: 4.0 * fit - 3.0,
                });
            }
        }
    }
}
