//! The edits of a source, each with how likely its kind is to be the mend.

mod debug_output;
mod statements;
mod templates;
mod words;

use std::time::Instant;

use tree_sitter::Node;
use twinboard_judge::language::Recipe;
use twinboard_judge::source::layout::Splice;
use twinboard_judge::source::syntax::{Syntax, ancestors};

use super::leaves::Leaves;
use super::scopes::Scopes;

#[derive(Clone)]
pub(super) struct Edit {
    /// In the order of the text, and apart from one another.
    pub(super) splices: Vec<Splice>,
    /// Each point is about twice as likely.
    pub(super) likelihood: f32,
    /// What it does, as in "changes a number".
    pub(super) deed: &'static str,
    /// If it is made in several branches at once, the edit of each alone.
    pub(super) members: Vec<Edit>,
}

impl Edit {
    pub(super) fn new(
        mut splices: Vec<Splice>,
        likelihood: f32,
        deed: &'static str,
    ) -> Option<Self> {
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let are_apart = splices.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
        let edit = Self { splices, likelihood, deed, members: Vec::new() };
        (are_apart && !edit.splices.is_empty()).then_some(edit)
    }

    /// The same edit of the text as it was before `earlier`, unless the two overlap.
    pub(super) fn before(&self, earlier: &Self) -> Option<Self> {
        let mut edit = self.clone();
        for (range, _) in &mut edit.splices {
            for (old, new) in &earlier.splices {
                let start = match range.start.checked_sub(old.start + new.len()) {
                    Some(distance) => old.end + distance,
                    None => (range.end <= old.start).then_some(range.start)?,
                };
                *range = start..start + range.len();
            }
        }
        Some(edit)
    }

    pub(super) fn apply(&self, source: &str) -> String {
        let mut text = source.to_owned();
        self.splices.iter().rev().for_each(|(range, new)| text.replace_range(range.clone(), new));
        text
    }
}

struct Editor<'a> {
    syntax: &'a Syntax<'a>,
    leaves: Leaves<'a>,
    scopes: Scopes<'a>,
    /// How strongly each line is suspected, unless it is left alone.
    pull: &'a dyn Fn(usize) -> Option<f32>,
    is_python: bool,
    deadline: Instant,
    edits: Vec<Edit>,
}

/// As many as there is time for. Each of the `repair_templates` is some templates, with how likely they are.
pub(super) fn of<'a>(
    syntax: &'a Syntax<'a>,
    pull: &'a dyn Fn(usize) -> Option<f32>,
    repair_templates: &[(&'static str, f32)],
    deadline: Instant,
) -> Vec<Edit> {
    let (leaves, scopes) = (Leaves::of(syntax, |line| pull(line).is_some()), Scopes::of(syntax));
    let is_python = *syntax.recipe == Recipe::Python;
    let mut editor =
        Editor { syntax, leaves, scopes, pull, is_python, deadline, edits: Vec::new() };
    editor.words();
    editor.debug_output();
    for &(templates, likelihood) in
        repair_templates.iter().chain(&[(include_str!("common.txt"), 0.0)])
    {
        editor.templates(templates, likelihood);
    }
    editor.statements();
    editor.edits
}

impl Editor<'_> {
    fn add(&mut self, splices: Vec<Splice>, likelihood: f32, deed: &'static str) {
        let is_sane = |it: &Splice| self.scopes.allow(&it.1, it.0.end) && !self.makes_twins(it);
        if splices.iter().all(is_sane) {
            self.edits.extend(Edit::new(splices, likelihood, deed));
        }
    }

    /// A thing that is compared with itself, or is given its own value, switches code off.
    fn makes_twins(&self, (range, new): &Splice) -> bool {
        let (text, root) = (self.syntax.text, self.syntax.root());
        let edited = |side: Node| {
            let kept =
                text.get(side.start_byte()..range.start).zip(text.get(range.end..side.end_byte()));
            kept.map_or(self.syntax.slice(side).to_owned(), |it| [it.0, new, it.1].concat())
        };
        let inner = root.descendant_for_byte_range(range.start, range.end);
        inner.into_iter().flat_map(ancestors).take(5).any(|node| {
            matches!([0, 1, 2, 3].map(|it| node.child(it)), [Some(left), Some(sign), Some(right), None]
                if ["==", "!=", "="].contains(&sign.kind()) && edited(left) == edited(right))
        })
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use twinboard_judge::language::CPP;

    use super::*;

    #[test]
    fn no_edit_compares_a_thing_with_itself_or_gives_it_its_own_value() {
        let text = "int f(int r, int c, int s) {\n  if (r == c) r = s;\n  return r + c + s;\n}\n";
        let (syntax, deadline) =
            (Syntax::of(text, &CPP), Instant::now() + Duration::from_secs(600));
        let edits = of(&syntax, &|line| (line == 2).then_some(0.0), &[], deadline);
        let is_made = |code: &str| edits.iter().any(|edit| edit.apply(text).contains(code));
        assert_eq!(["(r == s)", "r = c;"].map(is_made), [true; 2]);
        assert_eq!(["(r == r)", "(c == c)", "r = r;", "s = s;"].map(is_made), [false; 4]);
    }

    #[test]
    fn an_edit_is_carried_back_past_one_that_it_does_not_touch() {
        let edit = |range, new: &str| Edit::new(vec![(range, new.to_owned())], 0.0, "").unwrap();
        let earlier = edit(1..2, "long");
        assert_eq!(edit(5..6, "C").before(&earlier).unwrap().apply("abc"), "abC");
        assert_eq!(edit(0..1, "A").before(&earlier).unwrap().apply("abc"), "Abc");
        assert!(edit(2..3, "x").before(&earlier).is_none());
    }
}
