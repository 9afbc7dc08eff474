//! Where each name of a source may be used.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::Node;

use super::syntax::{Role, Syntax, descendants};
use crate::judge::language::Recipe;

pub(in crate::judge) struct Scopes<'a> {
    /// The bytes in which each of the source's own names is visible.
    visible: HashMap<&'a str, Vec<Range<usize>>>,
    /// Where each is read, and where it is assigned to.
    uses: HashMap<&'a str, [Vec<usize>; 2]>,
}

impl<'a> Scopes<'a> {
    pub(in crate::judge) fn of(syntax: &'a Syntax<'a>) -> Self {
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
    pub(in crate::judge) fn is_only_reading(&self, leaf: Node, name: &str) -> bool {
        let around = self
            .visible
            .get(name)
            .into_iter()
            .flatten()
            .filter(|it| it.contains(&leaf.start_byte()));
        let scope = around.min_by_key(|it| (std::cmp::Reverse(it.end), it.start));
        scope.zip(self.uses.get(name)).is_some_and(|(scope, uses)| {
            let [reads, writes] = uses
                .each_ref()
                .map(|all| Vec::from_iter(all.iter().filter(|it| scope.contains(it))));
            reads == [&leaf.start_byte()] && writes.len() > 1
        })
    }

    /// Whether each variable of the source that `code` names is visible at this byte.
    pub(in crate::judge) fn allow(&self, code: &str, at: usize) -> bool {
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
