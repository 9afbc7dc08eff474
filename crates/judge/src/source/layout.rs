//! Takes statements out and puts them in, in the manner of the lines around.

use tree_sitter::Node;

use super::syntax::{Role, Syntax, children};
use crate::language::Recipe;

/// Some bytes, and what takes their place.
pub type Splice = (std::ops::Range<usize>, String);

/// Whether it is the body of a branch or a loop, without braces.
fn is_bare(statement: Node) -> bool {
    statement.parent().is_some_and(|it| {
        matches!(Role::of(it), Role::Branch | Role::Loop) || it.kind() == "else_clause"
    })
}

impl<'a> Syntax<'a> {
    /// What stands on its first line before it, and on its last line after it.
    fn margins(&self, node: Node) -> [&'a str; 2] {
        let text = self.text;
        let before = text[..node.start_byte()].rsplit('\n').next();
        [before, text[node.end_byte()..].split(['\r', '\n']).next()].map(Option::unwrap_or_default)
    }

    /// Its text, as if it stood at the left edge.
    pub fn lifted(&self, node: Node) -> String {
        let [before, _] = self.margins(node);
        let indent = &before[..before.len() - before.trim_start().len()];
        self.slice(node).replace('\r', "").replace(&format!("\n{indent}"), "\n")
    }

    /// Lifted code, as if it stood where `node` does.
    pub fn lowered(&self, code: &str, node: Node) -> String {
        let [before, after] = self.margins(node);
        let has_return = self.text[node.end_byte() + after.len()..].starts_with('\r');
        match before.trim().is_empty() {
            true => {
                code.replace('\n', &format!("{}\n{before}", if has_return { "\r" } else { "" }))
            }
            false => code.replace('\n', if *self.recipe == Recipe::Python { "; " } else { " " }),
        }
    }

    pub fn insertion(&self, code: &str, beside: Node, is_after: bool) -> Vec<Splice> {
        let (start, mut end) = (beside.start_byte(), beside.end_byte());
        let texts = if is_bare(beside) {
            let code = code.replace('\n', " ");
            let [first, last] = if is_after { ["", &code] } else { [&code, ""] };
            [
                format!("{{ {first}").trim_end().to_owned() + " ",
                format!(" {last}").trim_end().to_owned() + " }",
            ]
        } else if is_after {
            let [before, after] = self.margins(beside);
            let has_comment = ["//", "#"].iter().any(|it| after.trim_start().starts_with(it));
            end += if has_comment && before.trim().is_empty() { after.len() } else { 0 };
            [String::new(), self.lowered(&format!("\n{code}"), beside)]
        } else {
            [self.lowered(&format!("{code}\n"), beside), String::new()]
        };
        [start..start, end..end].into_iter().zip(texts).filter(|it| !it.1.is_empty()).collect()
    }

    /// A comment beside it stays. What cannot be left empty is not emptied.
    pub fn removal(&self, statement: Node) -> Option<Splice> {
        let is_alone = *self.recipe == Recipe::Python && children(statement.parent()?).len() == 1;
        let ([before, after], mut range) = (self.margins(statement), statement.byte_range());
        if before.trim().is_empty() && after.trim().is_empty() {
            let rest = &self.text[range.end..];
            range = range.start - before.len()..range.end + rest.find('\n').map_or(0, |it| it + 1);
        }
        (!is_alone && !is_bare(statement)).then(|| (range, String::new()))
    }
}
