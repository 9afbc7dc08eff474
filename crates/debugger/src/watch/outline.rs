//! What each line of a source is, as far as that bears on blame.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use tree_sitter::Node;
use twinboard_judge::source::syntax::{
    Role, Syntax, ancestors, children, descendants, is_output, line_of,
};

/// The statements that begin on one line. Of a branch or a loop, that is its head.
#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) roles: Vec<Role>,
    pub(super) names: Vec<&'a str>,
    /// The variables that it sets, or sets a part of.
    pub(super) sets: Vec<&'a str>,
    pub(super) calls: Vec<&'a str>,
    /// Whether it chooses between values or does sums with a number, and does not just pass one on.
    pub(super) computes: bool,
    /// Whether it makes a variable's new value of its old one, as `x += dx` does.
    pub(super) updates: bool,
    /// The branches and loops around it, innermost first.
    pub(super) guards: Vec<usize>,
    pub(super) function: Option<(&'a str, RangeInclusive<usize>)>,
}

impl Line<'_> {
    pub(super) fn returns_to(&self, caller: &Line) -> bool {
        self.roles.contains(&Role::Jump)
            && self.function.as_ref().is_some_and(|it| caller.calls.contains(&it.0))
    }

    pub(super) fn prints(&self) -> bool {
        self.names.iter().any(|name| is_output(name))
    }
}

pub(super) struct Outline<'a> {
    pub(super) lines: BTreeMap<usize, Line<'a>>,
    /// Each whole number in the source, with its line.
    pub(super) numbers: Vec<(usize, i64)>,
}

fn head(statement: Node) -> impl Iterator<Item = Node> {
    let is_body = |it: &Node| Role::of(*it) != Role::Other || it.kind() == "else_clause";
    let parts = children(statement).into_iter();
    let is_compound = matches!(Role::of(statement), Role::Branch | Role::Loop);
    parts
        .filter(move |it| !is_compound || !is_body(it) || Role::of(*it) == Role::Declaration)
        .flat_map(descendants)
}

/// Which argument a library function writes to.
fn filled_argument(function: &str) -> Option<usize> {
    match function {
        "memcpy" | "memmove" | "memset" | "fill" => Some(0),
        "copy" | "arraycopy" => Some(2),
        _ => None,
    }
}

impl<'a> Outline<'a> {
    pub(super) fn of(syntax: &Syntax<'a>) -> Self {
        let mut lines: BTreeMap<usize, Line> = BTreeMap::new();
        for statement in descendants(syntax.root()).filter(|it| Role::of(*it).is_statement()) {
            let line = lines.entry(line_of(statement)).or_default();
            if line.roles.is_empty() {
                let is_guard = |it: &Node| matches!(Role::of(*it), Role::Branch | Role::Loop);
                line.guards = ancestors(statement).filter(is_guard).map(line_of).collect();
                let function = ancestors(statement).find(|it| Role::of(*it) == Role::Function);
                line.function = function
                    .map(|it| (syntax.name_of(it), line_of(it)..=it.end_position().row + 1));
            }
            line.roles.push(Role::of(statement));
            for node in head(statement) {
                let first = |field| {
                    node.child_by_field_name(field).into_iter().flat_map(|it| syntax.names(it))
                };
                match node.kind() {
                    "identifier" | "field_identifier" => line.names.push(syntax.slice(node)),
                    "call" | "call_expression" | "method_invocation" => {
                        line.calls.extend(first("function").chain(first("name")).last());
                        let filled = line.calls.last().and_then(|it| filled_argument(it));
                        let arguments =
                            node.child_by_field_name("arguments").map(children).unwrap_or_default();
                        let target = filled
                            .and_then(|at| arguments.iter().filter(|it| it.is_named()).nth(at));
                        line.sets.extend(target.and_then(|it| syntax.names(*it).next()));
                    }
                    "update_expression" => {
                        line.sets.extend(syntax.names(node).next());
                        line.updates = true;
                    }
                    kind if kind.contains("assignment") => {
                        let target = first("left").next();
                        let operator =
                            node.child_by_field_name("operator").map(|it| syntax.slice(it));
                        line.updates |= operator.is_some_and(|it| it != "=")
                            || first("right").any(|it| Some(it) == target);
                        line.sets.extend(target);
                    }
                    "init_declarator" | "variable_declarator" => {
                        line.sets.extend(syntax.names(node).next())
                    }
                    "conditional_expression" | "ternary_expression" => line.computes = true,
                    "binary_operator" | "binary_expression" => {
                        let is_number = |it: Node| syntax.slice(it).parse::<i64>().is_ok();
                        line.computes |= children(node).into_iter().any(is_number);
                    }
                    _ => {}
                }
            }
        }
        let leaves = descendants(syntax.root()).filter(|it| it.child_count() == 0);
        let numbers =
            leaves.filter_map(|it| Some((line_of(it), syntax.slice(it).trim().parse().ok()?)));
        Self { lines, numbers: numbers.collect() }
    }

    /// The lines that a branch or a loop holds.
    pub(super) fn inside(&self, guard: usize) -> impl Iterator<Item = (usize, &Line<'a>)> {
        let later = self.lines.range(guard + 1..).map(|(&number, line)| (number, line));
        later.take_while(move |(_, line)| line.guards.contains(&guard))
    }
}
