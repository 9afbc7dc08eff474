//! Removes all that is printed, but for the answer.

use tree_sitter::Node;
use twinboard_judge::source::syntax::{Role, ancestors, children, descendants, is_output};

use super::Editor;

fn shows(name: &str) -> bool {
    is_output(name) || ["show", "debug", "display"].iter().any(|it| name.starts_with(it))
}

/// Whether it holds some of the `prints`, and nothing else but loops and tests.
fn only_holds(node: Node, prints: &[Node]) -> bool {
    let is_plain = |it: &Node| matches!(Role::of(*it), Role::Simple | Role::Jump | Role::Function);
    let mut plain = descendants(node).filter(is_plain).peekable();
    plain.peek().is_some() && plain.all(|it| prints.contains(&it))
}

impl Editor<'_> {
    pub(super) fn debug_output(&mut self) {
        let syntax = self.syntax;
        let prints = |node: &Node| {
            let is_helper = |it: Node| Role::of(it) == Role::Function && shows(syntax.name_of(it));
            syntax.names(*node).take(3).any(shows)
                && !syntax.names(*node).any(|it| it == "tie")
                && !ancestors(*node).any(is_helper)
        };
        let mut all = self.all_statements();
        all.retain(|it| Role::of(*it) == Role::Simple && prints(it));
        let is_final = |print: &Node| {
            let later = children(print.parent().unwrap_or(*print));
            let mut later = later.into_iter().filter(|it| it.start_byte() > print.start_byte());
            !ancestors(*print).any(|it| Role::of(it) == Role::Loop)
                || later.any(|it| Role::of(it) == Role::Jump || syntax.slice(it).contains("exit("))
        };
        let finals: Vec<Node> = all.iter().copied().filter(is_final).collect();
        let lasts = (0..finals.len()).rev().take(4).map(|first| &finals[first..]);
        let choices = [&finals[..]].into_iter().chain(lasts).chain(finals.chunks(1));
        for answers in choices.filter(|it| it.len() < all.len()).take(12) {
            let others: Vec<Node> =
                all.iter().copied().filter(|it| !answers.contains(it)).collect();
            let whole = |&print: &Node| {
                let around = ancestors(print).take_while(|it| only_holds(*it, &others));
                self.syntax.removal(
                    around.filter(|it| Role::of(*it).is_statement()).last().unwrap_or(print),
                )
            };
            let mut splices: Vec<_> = others.iter().filter_map(whole).collect();
            splices.dedup();
            // An answer's print that no case reaches is still the user's, so the least is removed.
            self.add(splices, 9.0 + answers.len().min(6) as f32, "removes the debug output");
        }
    }
}
