//! Where each name of a source may be used.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;
use twinboard_judge::language::Recipe;
use twinboard_judge::source::syntax::{Role, Syntax, descendants};

pub(crate) struct Scopes<'a> {
    /// The bytes in which each of the source's own names is visible.
    visible: HashMap<&'a str, Vec<Range<usize>>>,
    /// Where each is read, and where it is assigned to.
    uses: HashMap<&'a str, [Vec<usize>; 2]>,
}

impl<'a> Scopes<'a> {
    pub(crate) fn of(syntax: &'a Syntax<'a>) -> Self {
        let (mut names, mut open) = (HashMap::<_, Vec<_>>::new(), Vec::<Node>::new());
        let is_python = *syntax.recipe == Recipe::Python;
        let (mut uses, mut written) = (HashMap::<_, [Vec<_>; 2]>::new(), 0);
        for node in descendants(syntax.root()) {
            let target =
                ["left", "declarator", "name"].iter().find_map(|it| node.child_by_field_name(it));
            if ["assignment", "declarator"].iter().any(|it| node.kind().contains(it)) {
                written = target.map_or(written, |it| it.id());
            } else if node.kind() == "identifier" {
                uses.entry(syntax.slice(node)).or_default()[usize::from(node.id() == written)]
                    .push(node.start_byte());
            }
            open.retain(|scope| node.start_byte() < scope.end_byte());
            let fields: &[&str] = match node.kind() {
                "assignment" | "for_statement" | "for_in_clause" if is_python => &["left"],
                "variable_declarator" | "formal_parameter" | "enhanced_for_statement" => &["name"],
                _ => &["declarator"],
            };
            let role = Role::of(node);
            let opens =
                role == Role::Function || (!is_python && matches!(role, Role::Block | Role::Loop));
            open.extend(opens.then_some(node));
            let mut declared: Vec<Node> = Vec::new();
            for field in fields.iter().filter(|_| node.kind() != "function_declarator") {
                declared.extend(node.children_by_field_name(field, &mut node.walk()));
            }
            declared.extend(
                ["parameters", "reference_declarator"].contains(&node.kind()).then_some(node),
            );
            let is_list = |it: &Node| it.kind().contains("pattern") || *it == node;
            let parts = |it: Node<'a>| descendants(it).take(if is_list(&it) { 30 } else { 1 });
            for name in declared.into_iter().flat_map(parts).filter(|it| it.kind() == "identifier")
            {
                let scope =
                    open.last().map_or(0..usize::MAX, |it| name.start_byte()..it.end_byte() + 1);
                names.entry(syntax.slice(name)).or_default().push(scope);
            }
        }
        Self { visible: names, uses }
    }

    /// Whether the variable `name` is assigned to more than once, and is read only at `leaf`.
    pub(crate) fn is_only_reading(&self, leaf: Node, name: &str) -> bool {
        let scope = |at: usize| {
            self.visible.get(name)?.iter().filter(|it| it.contains(&at)).min_by_key(|it| it.len())
        };
        let own = scope(leaf.start_byte());
        self.uses.get(name).filter(|_| own.is_some()).is_some_and(|uses| {
            let [reads, writes] =
                uses.each_ref().map(|all| all.iter().filter(|&&at| scope(at) == own));
            reads.eq([&leaf.start_byte()]) && writes.count() > 1
        })
    }

    /// Whether each variable of the source that `code` names is visible at this byte.
    pub(crate) fn allow(&self, code: &str, at: usize) -> bool {
        let is_visible = |name: &str| {
            let is_own = [" ", "for "].iter().zip([" =", " in"]).any(|(before, after)| {
                code.contains("for") && code.contains(&format!("{before}{name}{after}"))
            });
            is_own || self.visible.get(name).is_none_or(|all| all.iter().any(|it| it.contains(&at)))
        };
        let words = code.split(|it: char| !it.is_alphanumeric() && it != '_' && it != '.');
        words.filter_map(|path| path.split('.').next()).all(is_visible)
    }
}

#[cfg(test)]
mod tests {
    use twinboard_judge::language::CPP;

    use super::*;

    #[test]
    fn the_only_reading_of_a_variable_that_is_worked_out_is_known() {
        let text = "void f(int a) { int way = 0, once = 1, twice = 2; if (a) way = twice = 1; \
            g(way, once, twice, twice); { int way = 0; h(way); } }";
        let syntax = Syntax::of(text, &CPP);
        let scopes = Scopes::of(&syntax);
        let only = descendants(syntax.root())
            .filter(|&it| scopes.is_only_reading(it, syntax.slice(it)) && it.child_count() == 0);
        assert_eq!(
            Vec::from_iter(only.map(|it| it.start_byte())),
            [text.find("way, once").unwrap()]
        );
    }
}
