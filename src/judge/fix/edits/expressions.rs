//! Edits that add to an expression, take from it, or reorder it.

use super::{Edit, Editor};
use crate::judge::fix::tokens::Token;

impl Editor<'_, '_> {
    /// One more or less at the end of a bound, an index or a value, and a missing sign.
    pub(super) fn off_by_one(&mut self, at: usize) {
        let (token, next) = (&self.tokens.all[at], self.tokens.text(at + 1));
        let ends_line = self.tokens.all.get(at + 1).is_none_or(|next| next.line > token.line);
        let ends_value = matches!(next, ";" | ")" | "]" | "," | ":" | "&&" | "||" | "and" | "or")
            || (ends_line && self.tokens.is_python);
        let is_counter = matches!(self.before(at), "++" | "--");
        if self.ends_operand(at)
            && token.number().is_none()
            && ends_value
            && !is_counter
            && !self.is_declared(at)
        {
            let is_bound = matches!(self.before(at), "<" | "<=" | ">" | ">=" | "=" | "return")
                || self.tokens.text(at.wrapping_sub(2)) == "range";
            let likelihood =
                if token.is_name() { 2.5 } else { 0.5 } + if is_bound { 2.0 } else { 0.0 };
            for change in [" - 1", " + 1"] {
                self.replace(at..at + 1, format!("{}{change}", token.text), likelihood);
            }
            if token.text != ")" && (next == ";" || ends_line) {
                self.replace(at..at + 1, format!("{} * 2", token.text), likelihood - 1.0);
            }
        }
        if token.is_name() && matches!(self.before(at), "=" | ",") {
            self.replace(at..at + 1, format!("-{}", token.text), 0.0);
        } else if token.text == "-" && !self.ends_operand(at.wrapping_sub(1)) {
            self.replace(at..at + 1, "", 2.0);
        }
        if token.text == "range" && next == "(" {
            match &self.tokens.parts(at + 1, ",")[..] {
                [_] => self.replace(at..at + 2, "range(1, ", 3.0),
                [_, end] => self.replace(
                    end.clone(),
                    format!("{}, -1", self.tokens.slice(end.clone())),
                    3.0,
                ),
                _ => {}
            }
        }
        // A count that is taken before or after its use.
        if token.is_name() && matches!(next, "++" | "--") && self.before(at) == "[" {
            self.replace(at..at + 2, format!("{next}{}", token.text), 3.0);
            self.replace(at..at + 2, token.text, 2.0);
        } else if is_counter && token.is_name() && next == "]" {
            self.replace(at - 1..at + 1, format!("{}{}", token.text, self.before(at)), 3.0);
        } else if token.is_name() && self.before(at) == "[" && next == "]" && !self.tokens.is_python
        {
            ["++", "--"]
                .into_iter()
                .for_each(|step| self.replace(at..at + 1, format!("{}{step}", token.text), -0.5));
        }
    }

    /// Two indexes, two arguments, or two entries of a table.
    pub(super) fn swaps(&mut self, at: usize) {
        let Some(close) = self.tokens.partners[at].filter(|&close| close > at + 1) else {
            return;
        };
        if self.tokens.text(at) == "["
            && self.tokens.text(close + 1) == "["
            && let Some(end) = self.tokens.partners[close + 1].filter(|&end| end > close + 2)
        {
            self.swap(at + 1..close, close + 2..end, 5.5);
        }
        let parts = self.tokens.parts(at, ",");
        let may_be_swapped = parts.len() <= 8 && !self.is_declared(at.saturating_sub(1));
        for (index, first) in parts.iter().enumerate().filter(|_| may_be_swapped) {
            for (distance, second) in parts[index + 1..].iter().enumerate() {
                let is_table =
                    self.tokens.text(at) != "(" || !self.ends_operand(at.wrapping_sub(1));
                self.swap(
                    first.clone(),
                    second.clone(),
                    if is_table { 4.5 } else { 3.0 } - 1.5 * distance as f32,
                );
            }
        }
    }

    /// Where the two names of a cell are, as in `[x][y]` or `x, y`.
    fn place_at(&self, at: usize) -> Option<[usize; 2]> {
        let is_name = |at: usize| self.tokens.all.get(at).is_some_and(Token::is_name);
        let second = match [1, 2].map(|ahead| self.tokens.text(at + ahead)) {
            ["]", "["] if self.before(at) == "[" && self.tokens.text(at + 4) == "]" => at + 3,
            [",", _] if !matches!(self.tokens.text(at + 3), "[" | "(" | ".") => at + 2,
            _ => return None,
        };
        (is_name(at) && is_name(second) && !self.is_declared(at)).then_some([at, second])
    }

    /// One cell for a nearby other, as `[x][y]` for `[nx][ny]`.
    pub(super) fn places(&mut self, at: usize) {
        let (tokens, Some([first, second])) = (self.tokens, self.place_at(at)) else {
            return;
        };
        let between = &tokens.source[tokens.all[first].range.end..tokens.all[second].range.start];
        let near = at.saturating_sub(300)..(at + 300).min(tokens.all.len());
        let mut others: Vec<[usize; 2]> = near.filter_map(|other| self.place_at(other)).collect();
        others.sort_by_key(|other| other[0].abs_diff(at));
        let mut taken = std::collections::HashSet::new();
        let others =
            others.into_iter().map(|other| other.map(|at| tokens.text(at))).filter(|&names| {
                names[0] != tokens.text(first)
                    && names[1] != tokens.text(second)
                    && taken.insert(names)
            });
        for (rank, names) in others.take(3).enumerate().collect::<Vec<_>>() {
            let likelihood = if between.contains('[') { 5.0 } else { 3.5 } - rank as f32;
            self.replace(first..second + 1, names.join(between), likelihood);
        }
    }

    /// A negation too many or too few, and a clause too many.
    pub(super) fn conditions(&mut self, at: usize) {
        let (text, is_python) = (self.tokens.text(at), self.tokens.is_python);
        if matches!(text, "!" | "not") {
            let end = self
                .tokens
                .all
                .get(at + 1)
                .map_or(self.tokens.all[at].range.end, |next| next.range.start);
            self.edits.push(Edit {
                range: self.tokens.all[at].range.start..end,
                text: String::new(),
                likelihood: 5.0,
            });
        }
        let opens = matches!(text, "&&" | "||" | "and" | "or")
            || (matches!(text, "if" | "elif" | "while") && is_python)
            || (text == "(" && matches!(self.before(at), "if" | "while"));
        let Some(first) = self
            .tokens
            .all
            .get(at + 1)
            .filter(|first| opens && (first.is_name() || matches!(first.text, "(" | "0")))
        else {
            return;
        };
        let end = self.tokens.operand_end(at + 1);
        let is_alone = matches!(self.tokens.text(end), ")" | ":" | "&&" | "||" | "and" | "or");
        if is_alone || is_python {
            self.replace(
                at + 1..at + 2,
                format!("{}{}", if is_python { "not " } else { "!" }, first.text),
                if is_alone { 5.0 } else { 1.0 },
            );
        }
    }

    /// A board or a list that is shared where it should be copied, or is not reversed.
    pub(super) fn copies(&mut self, at: usize) {
        let token = &self.tokens.all[at];
        if !self.tokens.is_python {
            if token.text == "&"
                && self.tokens.all.get(at + 1).is_some_and(|next| next.is_name())
                && matches!(self.tokens.text(at + 2), "," | ")" | "=" | ":")
            {
                self.replace(at..at + 1, " ", 3.0);
            } else if token.is_name()
                && (self.is_declared(at) || matches!(self.before(at), ">" | ">>"))
                && !matches!(self.before(at), "int" | "bool")
                && matches!(self.tokens.text(at + 1), "," | ")" | "=" | ":")
            {
                self.replace(at..at + 1, format!("&{}", token.text), 2.0);
            }
        }
        let end = self.tokens.operand_end(at);
        let is_value = token.is_name()
            && matches!(self.before(at), "=" | "(" | "," | "+=" | "in")
            && !self.is_declared(at);
        let is_whole = matches!(self.tokens.text(end), ")" | "," | ";" | ":")
            || self.tokens.all.get(end).is_none_or(|next| next.line > token.line);
        let is_indexed = || {
            self.tokens.all.windows(2).any(|pair| {
                (pair[0].text == token.text && matches!(pair[1].text, "[" | "."))
                    || (pair[0].text == "in" && pair[1].text == token.text)
            }) || self.tokens.source.contains(&format!("{} = [", token.text))
        };
        if is_value && is_whole && end - at <= 7 && is_indexed() {
            let value = self.tokens.slice(at..end);
            let likelihood = if end == at + 1 { 3.0 } else { 1.0 };
            if self.tokens.is_python {
                let copies = [
                    format!("[row[:] for row in {value}]"),
                    format!("{value}[:]"),
                    format!("{value}[::-1]"),
                ];
                copies.into_iter().for_each(|copy| self.replace(at..end, copy, likelihood));
            } else if self.before(at) == "=" {
                self.replace(at..end, format!("{value}.clone()"), likelihood - 1.0);
            }
            // The program's own helper for copying.
            let is_helper = |pair: &&[Token]| {
                pair[0].text.to_lowercase().contains("copy") && pair[1].text == "("
            };
            if let Some(helper) =
                self.tokens.all.windows(2).find(is_helper).filter(|pair| pair[0].text != "deepcopy")
            {
                self.replace(at..end, format!("{}({value})", helper[0].text), likelihood + 1.0);
            }
        }
        // A shallow copy of a board.
        let shallow = [&["[", ":", "]"][..], &[".", "copy", "(", ")"]]
            .into_iter()
            .find(|tail| tail.iter().zip(at + 1..).all(|(text, at)| self.tokens.text(at) == *text));
        if let Some(tail) = shallow.filter(|_| token.is_name() && self.tokens.is_python) {
            self.replace(
                at..at + 1 + tail.len(),
                format!("[row[:] for row in {}]", token.text),
                4.0,
            );
        }
        if self.tokens.source[token.range.start..].starts_with("[::-1]") {
            self.edits.push(Edit {
                range: token.range.start..token.range.start + 6,
                text: String::new(),
                likelihood: 3.0,
            });
        }
    }
}
