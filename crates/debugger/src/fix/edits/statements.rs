//! Statements that are too many, in the wrong place, or missing here and found elsewhere.

use tree_sitter::Node;
use twinboard_judge::source::pattern;
use twinboard_judge::source::syntax::{Role, ancestors, children, descendants, line_of};

use super::Editor;

/// How many places away a statement is moved.
const FARTHEST: usize = 7;
/// No longer statement is moved or copied.
const LONGEST: usize = 500;
/// Where a line is suspected so strongly, any statement may be missing.
const SUSPECTED: f32 = 2.0;

/// A place before or after a statement.
#[derive(Clone, Copy)]
struct Gap<'a> {
    beside: Node<'a>,
    is_after: bool,
}

impl Gap<'_> {
    fn byte(self) -> usize {
        if self.is_after { self.beside.end_byte() } else { self.beside.start_byte() }
    }

    /// Nothing may come to stand after a jump, where it would be dead.
    fn takes(self, role: Role) -> bool {
        let is_last =
            || self.beside.parent().and_then(|it| children(it).pop()) == Some(self.beside);
        role != Role::Jump || (self.is_after && is_last())
    }
}

fn function(node: Node) -> Option<Node> {
    ancestors(node).find(|it| Role::of(*it) == Role::Function)
}

fn likeness(one: &[&str], other: &[&str]) -> f32 {
    one.iter().zip(other).filter(|(a, b)| a == b).count() as f32
        / one.len().max(other.len()).max(1) as f32
}

impl<'a> Editor<'a> {
    pub(super) fn all_statements(&self) -> Vec<Node<'a>> {
        let is_a_part = |node: Node| {
            let is_head = |it: Node| {
                Role::of(it) == Role::Loop && it.child_by_field_name("body") != Some(node)
            };
            node.kind() == "elif_clause" || node.parent().is_some_and(is_head)
        };
        let is_statement =
            |it: &Node| Role::of(*it).is_statement() || it.kind() == "global_statement";
        let wanted =
            descendants(self.syntax.root()).filter(|it| (self.pull)(line_of(*it)).is_some());
        wanted.filter(|it| is_statement(it) && !is_a_part(*it)).take(2000).collect()
    }

    pub(super) fn statements(&mut self) {
        let (all, mut gaps) = (self.all_statements(), Vec::new());
        for &beside in all.iter().filter(|it| self.is_python || function(**it).is_some()) {
            let is_first = !beside.prev_named_sibling().is_some_and(|it| all.contains(&it));
            gaps.extend(is_first.then_some(Gap { beside, is_after: false }));
            gaps.extend((Role::of(beside) != Role::Jump).then_some(Gap { beside, is_after: true }));
        }
        gaps.sort_by_key(|gap| gap.byte());
        for &statement in &all {
            if self.has_time() {
                self.take_out(statement);
                self.shift(statement, &gaps);
                self.repeat(statement);
            }
        }
        self.fill(&all, &gaps);
    }

    fn take_out(&mut self, statement: Node) {
        let (role, has_else) =
            (Role::of(statement), statement.child_by_field_name("alternative").is_some());
        let holds = |role| descendants(statement).filter(|it| Role::of(*it) == role).count();
        // A branch that only leaves is most often a shortcut that does not hold.
        let exits = pattern(r"\b(exit|quit) *\(").is_match(self.syntax.slice(statement));
        let leaves =
            matches!((holds(Role::Jump), holds(Role::Simple), exits), (1, 0, _) | (0, 1..=2, true));
        let is_shortcut = role == Role::Branch && leaves;
        let likelihood = if is_shortcut { 6.0 } else { 4.0 - 0.5 * holds(Role::Simple) as f32 };
        let removal = self.syntax.removal(statement).filter(|_| role != Role::Declaration);
        self.add(Vec::from_iter(removal), likelihood, "removes a statement");
        if let Some(body) = statement.child_by_field_name("consequence").filter(|_| !has_else) {
            let inner = if Role::of(body) == Role::Block { children(body) } else { vec![body] };
            let code: Vec<String> = inner.iter().map(|&it| self.syntax.lifted(it)).collect();
            if inner.iter().all(|it| Role::of(*it) != Role::Jump)
                && body.byte_range().len() < 8 * LONGEST
            {
                let splice =
                    (statement.byte_range(), self.syntax.lowered(&code.join("\n"), statement));
                self.add(vec![splice], 4.5, "removes a test");
            }
        }
    }

    /// Statements that stand twice in a row may be wanted once more.
    fn repeat(&mut self, last: Node) {
        let block = last.parent().map(children).unwrap_or_default().into_iter().rev();
        let earlier = block.skip_while(|it| *it != last).take(8).map(|it| self.syntax.lifted(it));
        let earlier: Vec<String> = earlier.collect();
        for length in (1..=earlier.len() / 2).filter(|&it| earlier[..it] == earlier[it..2 * it]) {
            let run = Vec::from_iter(earlier[..length].iter().rev().map(String::as_str));
            let splices = self.syntax.insertion(&run.join("\n"), last, true);
            self.add(splices, 6.0, "repeats a step once more");
        }
    }

    fn shift(&mut self, statement: Node, gaps: &[Gap]) {
        let (range, home) = (statement.byte_range(), function(statement));
        let Some(removal) = self.syntax.removal(statement).filter(|_| range.len() < LONGEST) else {
            return;
        };
        let (code, names) =
            (self.syntax.lifted(statement), Vec::from_iter(self.syntax.names(statement)));
        let earlier =
            gaps.iter().rev().filter(|it| it.byte() < range.start).take(FARTHEST).zip(0_u8..);
        let later = gaps.iter().filter(|it| it.byte() >= range.end && it.beside != statement);
        for (gap, distance) in earlier.chain(later.take(FARTHEST).zip(0_u8..)) {
            if function(gap.beside) == home && gap.takes(Role::of(statement)) {
                let splices =
                    [self.syntax.insertion(&code, gap.beside, gap.is_after), vec![removal.clone()]];
                self.add(splices.concat(), 3.0 - 0.4 * f32::from(distance), "moves a statement");
            }
        }
        // What every level of a search shares may belong to each.
        for gap in gaps.iter().filter(|it| !it.is_after && home.is_none() && code.contains('[')) {
            let owner = function(gap.beside)
                .filter(|&it| gap.beside.parent() == it.child_by_field_name("body"));
            if owner
                .is_some_and(|it| self.syntax.names(it).any(|name| names.first() == Some(&name)))
            {
                let splices =
                    [self.syntax.insertion(&code, gap.beside, false), vec![removal.clone()]];
                self.add(splices.concat(), 4.5, "gives each call a variable of its own");
            }
        }
    }

    /// A statement of the program's, where its neighbours are most like those that it has.
    fn fill(&mut self, all: &[Node], gaps: &[Gap]) {
        let word = pattern(r"\w+|\S");
        let head = |&node: &Node| self.syntax.slice(node).lines().next().unwrap_or_default();
        let heads: Vec<Vec<&str>> =
            all.iter().map(|it| word.find_iter(head(it)).map(|it| it.as_str()).collect()).collect();
        let neighbours = |start: usize, end: usize| {
            let [first, next] =
                [start, end].map(|at| all.partition_point(|it| it.start_byte() < at));
            [first.wrapping_sub(1), next].map(|at| heads.get(at).map_or(&[][..], Vec::as_slice))
        };
        let model = |&node: &Node| {
            let code = match (Role::of(node), node.child_by_field_name("declarator")) {
                (Role::Declaration, Some(it)) => {
                    Some(format!("{};", self.syntax.slice(it))).filter(|it| it.contains('='))
                }
                _ => Some(self.syntax.lifted(node)).filter(|it| it.len() < LONGEST),
            };
            Some((code?, Role::of(node), neighbours(node.start_byte(), node.end_byte())))
        };
        let mut models: Vec<_> = all.iter().filter_map(model).collect();
        let end = if self.is_python { "" } else { ";" };
        models.extend(
            ["break", "continue", "return"]
                .map(|it| (format!("{it}{end}"), Role::Jump, [&[][..]; 2])),
        );
        for gap in gaps {
            let line =
                if gap.is_after { gap.beside.end_position().row + 1 } else { line_of(gap.beside) };
            let is_suspected = (line - 1..=line + 1).any(|it| (self.pull)(it) > Some(SUSPECTED));
            let (here, takes_jump) = (neighbours(gap.byte(), gap.byte()), gap.takes(Role::Jump));
            for (code, role, there) in
                models.iter().take(if self.has_time() { usize::MAX } else { 0 })
            {
                let own: Vec<&str> = word.find_iter(code).map(|it| it.as_str()).take(40).collect();
                let fit = likeness(here[0], there[0]) + likeness(here[1], there[1]);
                if (fit < 1.0 && !is_suspected)
                    || here.contains(&&own[..])
                    || (*role == Role::Jump && !takes_jump)
                {
                    continue;
                }
                // It takes on whatever sets this place apart from that one.
                let pairs = [0, 1].map(|it| {
                    there[it]
                        .iter()
                        .zip(here[it])
                        .filter(move |_| there[it].len() == here[it].len())
                });
                let rename = |found: &regex_lite::Captures| {
                    let pair = pairs.clone().into_iter().flatten().find(|it| **it.0 == found[0]);
                    pair.map_or(&found[0], |it| it.1).to_owned()
                };
                let renamed = word.replace_all(code, rename).into_owned();
                // What follows such a statement everywhere else is likely to be missing here.
                let is_like =
                    |it: &&(String, Role, [&[&str]; 2])| it.0 == *code && it.2[0] == here[0];
                let habit =
                    if there[0] == here[0] { models.iter().filter(is_like).count() } else { 1 };
                let likelihood = if there[0].is_empty() {
                    2.0
                } else {
                    2.5 * fit - 3.0 + 2.0 * habit.min(3) as f32
                };
                for code in [code].into_iter().chain((fit >= 1.0).then_some(&renamed)) {
                    let splices = self.syntax.insertion(code, gap.beside, gap.is_after);
                    self.add(splices, likelihood, "adds a statement");
                }
            }
        }
    }
}
