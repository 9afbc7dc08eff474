//! One operator, number or name for another.

use std::collections::BTreeMap;

use twinboard_judge::source::syntax::line_of;

use super::Editor;
use crate::fix::leaves::number_in;

/// A word, and those that it is typed for, the likeliest first.
const CONFUSIONS: &str = "< <= > >= != ==, <= < >= == >, > >= < == != <=, >= > <= == <, == != >= <= > <, \
    != == < >, + - *, - +, * + /, / * %, // * %, % /, ^ + |, ++ --, -- ++, += -= *= = ^=, -= +=, *= += = <<=, \
    /= *=, <<= *= >>=, && ||, || &&, and or, or and, break continue, continue break, true false, false true, \
    True False, False True, max min, min max, while if, elif if, push_back push_front, push_front push_back, \
    pop_back pop_front, pop_front pop_back, back front, front back, first second, second first, begin rbegin, \
    append appendleft extend, appendleft append, extend append, pop popleft, popleft pop, copy deepcopy, \
    addLast addFirst, addFirst addLast, pollLast pollFirst, pollFirst pollLast, removeLast removeFirst, \
    removeFirst removeLast, peekLast peekFirst, peekFirst peekLast, offerLast offerFirst, offerFirst offerLast";

impl<'a> Editor<'a> {
    pub(super) fn words(&mut self) {
        let mut uses: BTreeMap<_, BTreeMap<&str, Vec<usize>>> = BTreeMap::new();
        for (at, leaf) in self.leaves.nodes.iter().enumerate() {
            if ["identifier", "field_identifier"].contains(&leaf.kind()) {
                let alike = uses.entry(self.usage(at)).or_default();
                alike.entry(self.leaves.text(at)).or_default().push(at);
            }
        }
        for at in 0..self.leaves.nodes.len() {
            let leaf = self.leaves.nodes[at];
            let Some(parent) = leaf.parent().filter(|_| self.has_time()) else { continue };
            let is_it = |field| parent.child_by_field_name(field) == Some(leaf);
            let is_declared = is_it("declarator") || is_it("name");
            if !["template", "type_arg", "parameter"].iter().any(|it| parent.kind().contains(it)) {
                self.confusions(at);
                self.numbers(at);
                if let Some(uses) = uses.get(&self.usage(at)).filter(|_| !is_declared) {
                    self.names(at, uses);
                }
            }
        }
    }

    /// The word `back` words earlier.
    fn earlier(&self, at: usize, back: usize) -> &'a str {
        self.leaves.text(at.wrapping_sub(back))
    }

    /// Whether a name is a member, and whether it is called or indexed.
    fn usage(&self, at: usize) -> (bool, Option<&'a str>) {
        let next = Some(self.leaves.text(at + 1)).filter(|it| matches!(*it, "(" | "[" | "."));
        (matches!(self.earlier(at, 1), "." | "->"), next)
    }

    fn confusions(&mut self, at: usize) {
        let (text, range) = (self.leaves.text(at), self.leaves.nodes[at].byte_range());
        for mut words in CONFUSIONS.split(", ").map(str::split_whitespace) {
            for (other, rank) in
                (words.next() == Some(text)).then_some(words).into_iter().flatten().zip(0_u8..)
            {
                let splices = vec![(range.clone(), other.to_owned())];
                // Hardly anyone meant a counter to count down. That would cancel a reversed test.
                let is_by_one = text == "++" || self.leaves.text(at + 1) == "1";
                let counts_down = is_by_one && text.starts_with('+') && other.starts_with('-');
                self.add(
                    splices,
                    6.0 - 1.5 * f32::from(rank) - 3.0 * f32::from(counts_down),
                    "changes one word or sign",
                );
            }
        }
    }

    fn numbers(&mut self, at: usize) {
        // A macro's body is one leaf.
        let word = self.leaves.text(at).split_whitespace().next().unwrap_or_default();
        let (Some(size), mut start) = (number_in(word), self.leaves.nodes[at].start_byte()) else {
            return;
        };
        let end = start + word.len();
        let is_sign =
            self.leaves.nodes[at].parent().is_some_and(|it| it.kind().starts_with("unary"));
        let is_negative = is_sign && self.earlier(at, 1) == "-";
        start -= usize::from(is_negative);
        let (value, before) =
            if is_negative { (-size, self.earlier(at, 2)) } else { (size, self.earlier(at, 1)) };
        let is_entry = [before, self.leaves.text(at + 1)].contains(&",");
        let mut others =
            vec![(value + 1, 6.0), (value - 1, 6.0), (value + 2, 2.0), (value - 2, 2.0)];
        others.extend([
            (-value, if is_entry || value < 0 { 6.0 } else { 2.0 }),
            (0, 2.5),
            (value / 2, 1.0),
        ]);
        others
            .extend((0..=4).filter(|_| size <= 4).map(|it| (it, if is_entry { 2.5 } else { 0.0 })));
        others.extend([(1000, 4.0), (1001, 4.0)].into_iter().filter(|_| size >= 99));
        others.extend(
            [(21, 3.0), (13, 2.0), (11, 2.0)]
                .into_iter()
                .filter(|it| before == "[" && (4..it.0).contains(&size)),
        );
        others.retain(|&(other, _)| other != value && (other > 0 || !matches!(before, "-" | "+")));
        for (other, likelihood) in others {
            let is_odd = other < 0 && value == 0 && !is_entry;
            let likelihood = likelihood - 2.0 * f32::from(is_odd);
            self.add(vec![(start..end, other.to_string())], likelihood, "changes a number");
        }
    }

    /// A name for a nearby one that is used in the same way.
    fn names(&mut self, at: usize, uses: &BTreeMap<&str, Vec<usize>>) {
        let (leaf, text) = (self.leaves.nodes[at], self.leaves.text(at));
        let is_name = uses.contains_key(text);
        if is_name && self.scopes.is_only_reading(leaf, text) {
            // All that is done to work that variable out would be dead.
            return;
        }
        let is_bound = |at| {
            matches!(self.earlier(at, 1), "<" | "<=" | ">" | ">=") || self.earlier(at, 2) == "range"
        };
        let weigh = |(&name, places): (&&str, &Vec<usize>)| {
            let shared =
                name.to_lowercase().chars().filter(|&it| text.to_lowercase().contains(it)).count();
            let nearness = |&other: &usize| {
                let distance = line_of(self.leaves.nodes[other]).abs_diff(line_of(leaf)) as f32;
                2.0 * f32::from(is_bound(at) && is_bound(other)) - 0.8 * (1.0 + distance).log2()
            };
            let likelihood = if is_name { 3.0 } else { 0.5 }
                + places.iter().map(nearness).fold(f32::MIN, f32::max)
                + 1.5 * f32::from(name.len().abs_diff(text.len()) <= 1 && shared + 1 >= name.len())
                + 4.0 * f32::from(name.eq_ignore_ascii_case(text));
            (name.to_owned(), likelihood)
        };
        let may_stand = |(name, _): &(&&str, _)| {
            (is_name || matches!(text, "0" | "1"))
                && **name != text
                && self.scopes.allow(name, leaf.end_byte())
        };
        let mut others: Vec<(String, f32)> = uses.iter().filter(may_stand).map(weigh).collect();
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (name, likelihood) in others.into_iter().take(if is_name { 8 } else { 4 }) {
            self.add(vec![(leaf.byte_range(), name)], likelihood, "uses another variable");
        }
    }
}
