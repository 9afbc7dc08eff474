//! The words of a source, and the places where they fit a pattern. `docs/library.md` has the notation.

use std::ops::Range;

use tree_sitter::Node;
use twinboard_judge::language::Recipe;
use twinboard_judge::source::syntax::{Role, Syntax, descendants, is_quoted, line_of};

/// No pattern but a loop's is tried on a node of more words.
const LONGEST: usize = 160;
const OPERANDS: &str = "identifier call call_expression method_invocation subscript subscript_expression \
    array_access attribute field_expression field_access";

pub(crate) struct Leaves<'a> {
    syntax: &'a Syntax<'a>,
    pub(crate) nodes: Vec<Node<'a>>,
    /// For each leaf, the nodes that begin with it, outermost first, each with the leaf after it.
    spans: Vec<Vec<(Node<'a>, usize)>>,
}

#[derive(Clone)]
pub(crate) struct Fit<'a> {
    pub(crate) node: Node<'a>,
    /// The bytes between the pattern's backquotes, or else all.
    pub(crate) part: Range<usize>,
    pub(crate) holes: Vec<(char, &'a str)>,
}

struct Fitting<'a> {
    end: usize,
    fit: Fit<'a>,
    marks: Vec<usize>,
    found: Vec<Fit<'a>>,
}

/// The value of a whole number, however it is written.
pub(crate) fn number_in(word: &str) -> Option<i64> {
    let digits = word.starts_with(|it: char| it.is_ascii_digit() || it == '-');
    let value: f64 = word.replace(['_', '\''], "").parse().ok().filter(|_| digits)?;
    (value.fract() == 0.0 && value.abs() < 1e10).then_some(value as i64)
}

impl<'a> Leaves<'a> {
    /// Those on some lines. Comments, imports and the insides of literals are left out.
    pub(crate) fn of(syntax: &'a Syntax<'a>, is_wanted: impl Fn(usize) -> bool) -> Self {
        let (mut nodes, mut spans, mut begun, mut next) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for node in descendants(syntax.root()).filter(|it| !it.byte_range().is_empty()) {
            let is_skipped = node.is_extra() && !node.is_error()
                || ["import", "preproc_include", "package", "using"]
                    .iter()
                    .any(|it| node.kind().starts_with(it));
            if node.start_byte() < next {
                continue;
            }
            begun.retain(|it: &Node| it.start_byte() == node.start_byte());
            begun.push(node);
            if is_skipped || node.child_count() == 0 || is_quoted(node) {
                next = node.end_byte();
                if !is_skipped && is_wanted(line_of(node)) {
                    nodes.push(node);
                    spans.push(std::mem::take(&mut begun));
                }
            }
        }
        let with_end = |node: Node<'a>| {
            (node, nodes.partition_point(|leaf: &Node| leaf.start_byte() < node.end_byte()))
        };
        let spans = spans.into_iter().map(|begun| begun.into_iter().map(with_end).collect());
        Self { syntax, spans: spans.collect(), nodes }
    }

    /// Nothing beyond either end.
    pub(crate) fn text(&self, leaf: usize) -> &'a str {
        self.nodes.get(leaf).map_or("", |&node| self.syntax.slice(node))
    }

    /// Every way in which a whole node fits. One that ends in a semicolon fits only a statement.
    pub(crate) fn fitting(&self, pattern: &str) -> Vec<Fit<'a>> {
        let is_statement = pattern.trim_end_matches('`').ends_with(';');
        let is_python = *self.syntax.recipe == Recipe::Python;
        let pattern = if is_python { pattern.replace(';', "") } else { pattern.to_owned() };
        let mut found = Vec::new();
        for (leaf, spans) in self.spans.iter().enumerate() {
            let mut spans = spans.clone();
            spans.retain(|&(node, end)| {
                let role = Role::of(node);
                (end - leaf <= LONGEST || pattern.starts_with("for "))
                    && role != Role::Block
                    && (role.is_statement() || !is_statement)
            });
            spans.dedup_by_key(|(_, end)| *end);
            for (node, end) in spans {
                let fit = Fit { node, part: node.byte_range(), holes: Vec::new() };
                let mut fitting = Fitting { end, fit, marks: Vec::new(), found };
                self.fit(&pattern, leaf, &mut fitting);
                found = fitting.found;
            }
        }
        found
    }

    fn fit(&self, pattern: &str, leaf: usize, state: &mut Fitting<'a>) {
        let (pattern, has_more) = (pattern.trim_start(), leaf < state.end);
        match pattern.as_bytes() {
            [] if has_more => {}
            [] => {
                let mut fit = state.fit.clone();
                if let [first, after] = state.marks[..] {
                    let end = self.nodes[after - 1].end_byte();
                    fit.part =
                        if first < after { self.nodes[first].start_byte() } else { end }..end;
                }
                state.found.push(fit);
            }
            [b'`', ..] => {
                state.marks.push(leaf);
                self.fit(&pattern[1..], leaf, state);
                state.marks.pop();
            }
            [b'$', b'_', ..] => {
                (leaf..=state.end).for_each(|it| self.fit(&pattern[2..], it, state))
            }
            _ if !has_more => {}
            &[b'$', letter, ..] => {
                let mut last_end = 0;
                for &(node, end) in &self.spans[leaf] {
                    let hole = (char::from(letter), self.syntax.slice(node));
                    let is_new = end <= state.end && end != last_end;
                    if is_new && agrees(&state.fit.holes, hole) && self.fills(hole.0, node) {
                        last_end = end;
                        state.fit.holes.push(hole);
                        self.fit(&pattern[2..], end, state);
                        state.fit.holes.pop();
                    }
                }
            }
            [b'~', ..] => {
                let (words, rest) = pattern[1..].split_once(' ').unwrap_or((&pattern[1..], ""));
                let text = self.text(leaf).to_lowercase();
                let is_in =
                    |word: &str| word.starts_with(char::is_alphabetic) && text.contains(word);
                if words.split(',').any(|word| word == text || is_in(word)) {
                    self.fit(rest, leaf + 1, state);
                }
            }
            _ => {
                if let Some(rest) = pattern.strip_prefix(self.text(leaf)) {
                    self.fit(rest, leaf + 1, state);
                }
            }
        }
    }

    fn fills(&self, hole: char, node: Node) -> bool {
        let is_logic =
            |node: Node| ["&&", "||", "and", "or"].contains(&self.syntax.field(node, "operator"));
        let is_bracket =
            |node: Node| ["parenthesized_expression", "condition_clause"].contains(&node.kind());
        let is_condition = || {
            let outer = node.parent().filter(|it| is_bracket(*it)).unwrap_or(node);
            !is_bracket(node)
                && outer.parent().and_then(|it| it.child_by_field_name("condition")) == Some(outer)
        };
        node.is_named()
            && match hole {
                'c' | 'C' => is_condition(),
                'd' => !is_logic(node) && (is_condition() || node.parent().is_some_and(is_logic)),
                'n' | 'o' => number_in(self.syntax.slice(node)).is_some(),
                'p'..='s' => OPERANDS.split_whitespace().any(|kind| kind == node.kind()),
                't'..='z' => ["identifier", "field_identifier"].contains(&node.kind()),
                _ => true,
            }
    }
}

/// One letter stands for one text, and two letters for names stand for two names.
pub(crate) fn agrees(holes: &[(char, &str)], (letter, text): (char, &str)) -> bool {
    holes.iter().all(|&(other, its)| match other == letter {
        true => its
            .split_whitespace()
            .flat_map(str::chars)
            .eq(text.split_whitespace().flat_map(str::chars)),
        false => its != text || other.min(letter) < 't',
    })
}

#[cfg(test)]
mod tests {
    use twinboard_judge::language::{CPP, Language, PYTHON};

    use super::*;

    fn parts(language: &Language, text: &str, pattern: &str) -> Vec<String> {
        let syntax = Syntax::of(text, language);
        let fits = Leaves::of(&syntax, |_| true).fitting(pattern);
        fits.into_iter().map(|fit| text[fit.part].to_owned()).collect()
    }

    #[test]
    fn a_pattern_fits_whole_nodes_of_code() {
        let text =
            "void f() { vector<int> v; if (a<b[i] && c) v[i] = v[ i ]; puts(\"x < y\"); } // p < q";
        assert_eq!(parts(&CPP, text, "$a < `$p`"), ["b[i]"]);
        assert_eq!(parts(&CPP, text, "$p = $p;"), ["v[i] = v[ i ];"]);
        assert_eq!(parts(&CPP, text, "$c"), ["a<b[i] && c"]);
        assert_eq!(parts(&CPP, text, "$d"), ["a<b[i]", "c"]);
        assert_eq!(parts(&PYTHON, "a.popleft()\nb = a.pop()\n", "$t.~pop ($_);"), ["a.popleft()"]);
        assert_eq!(parts(&PYTHON, "f(x, x)\nf(x, y)\n", "f($x, $y)"), ["f(x, y)"]);
    }
}
