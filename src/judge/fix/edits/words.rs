//! One operator, number or name for another.

use super::{Edit, Editor};

/// A name is sought within this many tokens.
const NEAR: usize = 2000;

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

impl Editor<'_, '_> {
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

    pub(super) fn confusions(&mut self, at: usize) {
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

    pub(super) fn constants(&mut self, at: usize) {
        let Some(size) = self.tokens.all[at].number() else {
            return;
        };
        let is_negative = self.before(at) == "-" && !self.ends_operand(at.wrapping_sub(2));
        let (span, value) = if is_negative { (at - 1..at + 1, -size) } else { (at..at + 1, size) };
        let is_index =
            self.before(span.start) == "[" && self.ends_operand(span.start.wrapping_sub(2));
        let is_entry = !is_index
            && matches!(self.before(span.start), "," | "{" | "[" | "(" | ":")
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
    pub(super) fn names(&mut self, at: usize) {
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
        let is_bound = |at: usize| {
            matches!(tokens.text(at.wrapping_sub(1)), "<" | "<=" | ">" | ">=")
                || tokens.text(at.wrapping_sub(2)) == "range"
        };
        let mut others: Vec<(&str, f32)> = Vec::new();
        let near = all.iter().enumerate().take(at + NEAR).skip(at.saturating_sub(NEAR));
        for (index, other) in near.filter(|(index, other)| {
            other.text != token.text && other.is_name() && role(*index) == role(at)
        }) {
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
                + f32::from(u8::from(is_twin)) * 5.0
                + f32::from(u8::from(is_bound(at) && is_bound(index))) * 2.0;
            if !(self.is_declared(index) && role(index).1 == Some("(") && !is_alike) {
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
}
