//! The small edits that undo slips, each with how likely its kind is to be the one.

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

/// Tokens that are typed for one another, the likeliest mends first.
const CONFUSIONS: [(&str, &[&str]); 36] = [
    ("<", &["<=", ">", ">=", "!=", "=="]),
    ("<=", &["<", ">=", "==", ">"]),
    (">", &[">=", "<", "==", "!=", "<="]),
    (">=", &[">", "<=", "==", "<"]),
    ("==", &["!=", ">=", "<=", ">", "<"]),
    ("!=", &["==", "<", ">"]),
    ("+", &["-", "*"]),
    ("-", &["+"]),
    ("*", &["+", "/"]),
    ("/", &["*", "%"]),
    ("//", &["*", "%"]),
    ("%", &["/"]),
    ("^", &["+", "|"]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("+=", &["-=", "*=", "=", "^="]),
    ("-=", &["+="]),
    ("*=", &["+=", "=", "<<="]),
    ("/=", &["*="]),
    ("<<=", &["*=", ">>="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("break", &["continue"]),
    ("continue", &["break"]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("True", &["False"]),
    ("False", &["True"]),
    ("max", &["min"]),
    ("min", &["max"]),
    ("if", &["while"]),
    ("while", &["if"]),
    ("elif", &["if"]),
    ("=", &["+=", "==", "*="]),
];

/// Members that are typed for one another.
const TWINS: [[&str; 2]; 14] = [
    ["push_back", "push_front"],
    ["pop_back", "pop_front"],
    ["back", "front"],
    ["first", "second"],
    ["begin", "rbegin"],
    ["append", "appendleft"],
    ["pop", "popleft"],
    ["append", "extend"],
    ["addLast", "addFirst"],
    ["pollLast", "pollFirst"],
    ["removeLast", "removeFirst"],
    ["peekLast", "peekFirst"],
    ["offerLast", "offerFirst"],
    ["copy", "deepcopy"],
];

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

    /// Whether `<` or `>` is a bracket of a type.
    fn is_angle_bracket(&self, at: usize) -> bool {
        let is_type = |text: &str| {
            matches!(
                text,
                "int"
                    | "bool"
                    | "char"
                    | "long"
                    | "vector"
                    | "pair"
                    | "deque"
                    | "queue"
                    | "stack"
                    | "List"
                    | "ArrayList"
                    | "Integer"
                    | "<"
                    | ">"
            )
        };
        !self.tokens.is_python && (is_type(self.before(at)) || is_type(self.tokens.text(at + 1)))
    }

    fn confusions(&mut self, at: usize) {
        let text = self.tokens.text(at);
        if matches!(text, "<" | ">") && self.is_angle_bracket(at)
            || (text == "=" && self.is_declared(at.saturating_sub(1)))
        {
            return;
        }
        let unlikely = if matches!(text, "=" | "if") { 4.5 } else { 0.0 };
        for (rank, other) in CONFUSIONS
            .iter()
            .filter(|entry| entry.0 == text)
            .flat_map(|entry| entry.1.iter().enumerate())
        {
            self.replace(at..at + 1, *other, 6.0 - 1.5 * rank as f32 - unlikely);
        }
        for twins in TWINS.iter().filter(|twins| twins.contains(&text)) {
            self.replace(at..at + 1, twins[usize::from(twins[0] == text)], 5.0);
        }
        if text == "else" && self.tokens.text(at + 1) == "if" {
            self.replace(at..at + 2, "if", 3.0);
        } else if text == "if"
            && self.before(at) != "else"
            && (self.tokens.is_python || matches!(self.before(at), "}" | ";"))
        {
            self.replace(at..at + 1, if self.tokens.is_python { "elif" } else { "else if" }, 2.0);
        }
    }

    fn constants(&mut self, at: usize) {
        let Some(size) = self.tokens.all[at].number() else {
            return;
        };
        let is_negative = self.before(at) == "-" && !self.ends_operand(at.wrapping_sub(2));
        let (span, value) = if is_negative { (at - 1..at + 1, -size) } else { (at..at + 1, size) };
        let is_entry = matches!(self.before(span.start), "," | "{" | "[" | "(" | ":")
            && matches!(self.tokens.text(at + 1), "," | "}" | "]" | ")");
        let mut others =
            vec![(value + 1, 6.0), (value - 1, 6.0), (value + 2, 2.0), (value - 2, 2.0)];
        others.extend([
            (-value, if is_entry || is_negative { 6.0 } else { 2.0 }),
            (0, 2.5),
            (value * 10, -1.0),
            (value / 2, 1.0),
        ]);
        others.extend(
            (0..=4).filter(|_| size <= 4).map(|small| (small, if is_entry { 2.5 } else { 0.0 })),
        );
        others.extend([1000, 1001].into_iter().filter(|_| size >= 99).map(|limit| (limit, 5.0)));
        others.extend(
            [(21, 3.0), (13, 2.0)]
                .into_iter()
                .filter(|&(room, _)| self.before(at) == "[" && (5..room).contains(&size)),
        );
        let follows_sign = matches!(self.before(span.start), "-" | "+");
        for (other, likelihood) in
            others.into_iter().filter(|&(other, _)| other != value && !(other < 0 && follows_sign))
        {
            match other {
                0 if follows_sign && self.ends_operand(at.wrapping_sub(2)) => {
                    let start = self.tokens.all[at - 2].range.end;
                    self.edits.push(Edit {
                        range: start..self.tokens.all[at].range.end,
                        text: String::new(),
                        likelihood: likelihood + 0.1,
                    });
                }
                _ => self.replace(
                    span.clone(),
                    other.to_string(),
                    likelihood - if other < 0 && value == 0 && !is_entry { 2.0 } else { 0.0 },
                ),
            }
        }
    }

    /// A name for a nearby one that is used in the same way.
    fn names(&mut self, at: usize) {
        let (all, token) = (&self.tokens.all, &self.tokens.all[at]);
        if !(token.is_name() || token.number().is_some_and(|number| number <= 1))
            || self.is_declared(at)
        {
            return;
        }
        let tokens = self.tokens;
        let role = |at: usize| {
            (
                matches!(tokens.text(at.wrapping_sub(1)), "." | "->"),
                Some(tokens.text(at + 1)).filter(|next| matches!(*next, "(" | "[" | ".")),
            )
        };
        let mut others: Vec<(&str, f32)> = Vec::new();
        for (index, other) in
            all.iter().enumerate().filter(|(_, other)| other.text != token.text && other.is_name())
        {
            let distance = other.line.abs_diff(token.line) as f32;
            let shared = other
                .text
                .to_lowercase()
                .chars()
                .filter(|&letter| token.text.to_lowercase().contains(letter))
                .count();
            let is_alike =
                other.text.len().abs_diff(token.text.len()) <= 1 && shared + 1 >= other.text.len();
            let is_twin = other.text.eq_ignore_ascii_case(token.text);
            let likelihood = 3.0 - (1.0 + distance).log2() * 0.8
                + f32::from(u8::from(is_alike)) * 1.5
                + f32::from(u8::from(is_twin)) * 5.0;
            if role(index) == role(at)
                && !(self.is_declared(index) && role(index).1 == Some("(") && !is_alike)
            {
                others.push((other.text, likelihood - if token.is_name() { 0.0 } else { 2.5 }));
            }
        }
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut taken = std::collections::HashSet::new();
        others.retain(|(name, _)| taken.insert(*name));
        for (name, likelihood) in others.into_iter().take(if token.is_name() { 10 } else { 4 }) {
            self.replace(at..at + 1, name, likelihood);
        }
        if token.is_name()
            && role(at) == (false, None)
            && matches!(self.before(at), "=" | "[" | "(")
            && self.tokens.text(at + 1) != "="
        {
            self.replace(at..at + 1, "0", 0.0);
        }
    }

    /// One more or less at the end of a bound, an index or a value, and a missing sign.
    fn off_by_one(&mut self, at: usize) {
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
                self.replace(at..at + 1, format!("{} * 2", token.text), 0.5);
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

    fn swap(&mut self, first: Range<usize>, second: Range<usize>, likelihood: f32) {
        let [a, b] = [&first, &second].map(|part| self.tokens.slice(part.clone()));
        let between = &self.tokens.source
            [self.tokens.bytes(first.clone()).end..self.tokens.bytes(second.clone()).start];
        if a != b {
            self.replace(first.start..second.end, [b, between, a].concat(), likelihood);
        }
    }

    /// Two indexes, two arguments, or two entries of a table.
    fn swaps(&mut self, at: usize) {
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

    /// A negation too many or too few, and a clause too many.
    fn conditions(&mut self, at: usize) {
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
    fn copies(&mut self, at: usize) {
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
            self.tokens
                .all
                .windows(2)
                .any(|pair| pair[0].text == token.text && matches!(pair[1].text, "[" | "."))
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
            let is_helper = |pair: &&[super::tokens::Token]| {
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

    /// A statement too many, two in the wrong order, or one that is missing here and stands elsewhere.
    fn statements(&mut self) {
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
        let simple: Vec<bool> = tokens.lines.iter().map(is_simple).collect();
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
        for (number, line) in tokens.lines.iter().enumerate() {
            let whole = start_of(line)..end_of(line);
            let next = tokens.lines.get(number + 1);
            if simple[number] {
                // Any comment on the line stays.
                let has_comment = tokens.source[whole.clone()].trim() != tokens.slice(line.clone());
                let range = if has_comment { tokens.bytes(line.clone()) } else { whole.clone() };
                self.edits.push(Edit { range, text: String::new(), likelihood: 2.5 });
                if let Some(next) =
                    next.filter(|next| simple[number + 1] && indent(next) == indent(line))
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
            for (other, twin) in tokens
                .lines
                .iter()
                .enumerate()
                .filter(|&(other, _)| other != number && simple.get(other + 1) == Some(&true))
            {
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
                let (mut renamed, mut copied) =
                    (String::new(), tokens.all[missing.start].range.start);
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
}
