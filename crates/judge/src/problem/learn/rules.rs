//! Finds what holds in every example of a shape: ranges, order, distinct values, a rim.

use std::collections::{BTreeSet, HashMap};

use twinboard_core::schema::input::Input;
use twinboard_core::schema::read::read;

use super::fitting;
use super::shape::{Field, Part, Shape};

/// A field with no more values than this holds kinds of things, which may have to be counted.
const FEW: usize = 10;

pub(super) struct Learner<'a> {
    shape: Shape,
    examples: &'a [&'a str],
    /// The different values of each field.
    seen: HashMap<String, BTreeSet<i64>>,
    /// For a field that goes up to an earlier one, that bound.
    bounds: HashMap<String, String>,
}

fn is_single((part, field): (&Part, &Field)) -> bool {
    part.lines.is_none() && field.length.is_empty()
}

impl<'a> Learner<'a> {
    pub(super) fn new(mut shape: Shape, examples: &'a [&'a str]) -> Option<Self> {
        let format = fitting(&shape.loose_text(), &[])?;
        let inputs: Vec<Input> =
            examples.iter().map(|it| Some(read(format, it).ok()?.case)).collect::<Option<_>>()?;
        shape.limit_repeats(&inputs);
        let values = |field: &Field| inputs.iter().flat_map(|it| it.values(&field.name)).collect();
        let seen = shape.fields().map(|(_, field)| (field.name.clone(), values(field))).collect();
        let mut learner = Self { shape, examples, seen, bounds: HashMap::new() };
        learner.bounds = learner
            .numbers()
            .filter_map(|it| Some((it.1.name.clone(), learner.bound(it)?)))
            .collect();
        Some(learner)
    }

    fn numbers(&self) -> impl Iterator<Item = (&Part, &Field)> {
        self.shape.fields().filter(|it| it.1.words.is_none() && !self.seen[&it.1.name].is_empty())
    }

    fn ends(&self, field: &Field) -> [i64; 2] {
        let seen = &self.seen[&field.name];
        [seen.first(), seen.last()].map(|it| it.copied().unwrap_or(0))
    }

    fn holds(&self, rule: &str) -> bool {
        let format = fitting(&format!("{}\n{rule}", self.shape.loose_text()), &[]);
        format.is_some_and(|format| self.examples.iter().all(|it| read(format, it).is_ok()))
    }

    /// The least of the earlier numbers that a field stays within, and comes near to.
    fn bound(&self, own @ (_, field): (&Part, &Field)) -> Option<String> {
        let ([low, high], name) = (self.ends(field), &field.name);
        let earlier =
            self.numbers().take_while(|it| it.1.name != *name).filter(|&it| is_single(it));
        let mut near =
            Vec::from_iter(earlier.map(|it| it.1).filter(|it| self.ends(it)[1] / 2 < high));
        near.sort_by_key(|it| self.ends(it)[1]);
        // In a few samples, one single number is below another by chance.
        near.retain(|_| !is_single(own) || self.examples.len() >= FEW);
        let forms = near.iter().flat_map(|it| {
            [format!("{}-1", it.name), it.name.clone()].into_iter().skip(usize::from(low != 0))
        });
        forms.into_iter().find(|bound| self.holds(&format!("require {name} <= {bound}")))
    }

    /// The lines of the format. With `reach_lower`, numbers go down to 1 though no example does.
    pub(super) fn lines(&self, reach_lower: bool) -> Vec<String> {
        let numbers = |field: &Field| {
            let ([low, high], seen) = (self.ends(field), &self.seen[&field.name]);
            match self.bounds.get(&field.name) {
                None if !reach_lower
                    && (2..=FEW).contains(&seen.len())
                    && high - low >= seen.len() as i64 =>
                {
                    Vec::from_iter(seen.iter().map(i64::to_string)).join("|")
                }
                bound => format!(
                    "{}..{}",
                    if reach_lower { low.min(1) } else { low },
                    bound.cloned().unwrap_or(high.to_string())
                ),
            }
        };
        let mut shape = self.shape.clone();
        for field in shape.parts.iter_mut().flat_map(|it| &mut it.fields) {
            let Some((least, most)) =
                field.length.split_once("..").filter(|_| field.length.starts_with('{'))
            else {
                continue;
            };
            // Brackets, sums and decimals have a grammar of their own, which dropping a letter would break.
            let is_plain = field
                .words
                .iter()
                .all(|it| it.trim_matches('"').chars().all(char::is_alphanumeric));
            field.length = match (reach_lower, is_plain) {
                (true, _) => format!("{{1..{most}"),
                (false, true) => format!("{least}..{most}"),
                (false, false) => return Vec::new(),
            };
        }
        shape.lines(&numbers)
    }

    /// The rules that every example keeps. Without `compares`, only those that chance seldom keeps.
    pub(super) fn rules(&self, compares: bool) -> Vec<String> {
        let mut groups = Vec::new();
        for own in self.shape.fields().filter(|it| !is_single(*it)) {
            groups.extend(self.of_list(own, compares));
        }
        for own in self.numbers().filter(|_| compares) {
            groups.extend(self.comparisons(own));
        }
        // Of each group, the first that holds implies the others.
        let first = |group: Vec<String>| group.into_iter().find(|it| self.holds(it));
        let mut rules = Vec::from_iter(groups.into_iter().filter_map(first));
        rules.dedup();
        rules
    }

    fn comparisons(&self, own @ (part, field): (&Part, &Field)) -> Vec<Vec<String>> {
        let (name, [low, high]) = (&field.name, self.ends(field));
        let require = |tests: &[&str], other: &str| {
            Vec::from_iter(
                tests
                    .iter()
                    .map(|it| format!("require {}", it.replace('$', name).replace('@', other))),
            )
        };
        let mut groups = Vec::from_iter(
            (self.seen[name].len() > 2).then(|| require(&["$ % 2 = 0", "$ % 2 = 1"], "")),
        );
        groups.extend((low < 0 && high > 0).then(|| require(&["$ != 0"], "")));
        groups.extend(
            (!is_single(own) && low < high).then(|| require(&["$ < i", "$ <= i", "$ != i"], "")),
        );
        for other in self.numbers().take_while(|it| it.1.name != *name) {
            let (is_beside, [others_low, others_high]) =
                (std::ptr::eq(other.0, part), self.ends(other.1));
            let overlaps = low <= others_high && others_low <= high;
            if overlaps && (is_single(other) || is_beside) {
                groups.push(require(
                    &["$ = @", "$ < @", "$ > @", "$ <= @", "$ >= @", "$ != @", "$ >= @-1"],
                    &other.1.name,
                ));
            }
            if overlaps && is_single(other) && !is_single(own) {
                groups.push(require(&["count($ = @) >= 1"], &other.1.name));
            }
            if is_single(other) && !self.bounds.contains_key(name) {
                let tests = if is_single(own) {
                    &["$ <= @*(@-1)/2", "$ <= @*@"][..]
                } else {
                    &["sum($) = @", "sum($) <= @"]
                };
                groups.push(require(tests, &other.1.name));
            }
        }
        groups
    }

    fn of_list(&self, (part, field): (&Part, &Field), compares: bool) -> Vec<Vec<String>> {
        let (name, seen, mut groups) = (&field.name, &self.seen[&field.name], Vec::new());
        let (is_grid, is_number) =
            (part.lines.is_some() && !field.length.is_empty(), field.words.is_none());
        let mut add = |rules: &[&str], other: &str| {
            groups.push(Vec::from_iter(
                rules.iter().map(|it| it.replace('$', name).replace('@', other)),
            ))
        };
        if seen.len() < 2
            || (!compares && self.examples.iter().map(|it| it.len()).sum::<usize>() < 60)
        {
            return groups;
        }
        let in_line =
            if is_grid { &["distinct $", "distinct $ in each line"][..] } else { &["distinct $"] };
        add(&[if is_number { &["rising $"][..] } else { &[] }, in_line].concat(), "");
        if is_number && !is_grid {
            add(&["rising $", "sorted $", "require i = 1 or $[i-1] >= $"], "");
        }
        let before = part.fields.iter().take_while(|it| it.name != *name).last();
        if let Some(before) =
            before.filter(|it| it.length.is_empty() && field.length.is_empty() && is_number)
        {
            let edges = ["tree (@, $)", "distinct (@, $) with ($, @)", "distinct (@, $)"];
            let are_vertices =
                self.bounds.get(name).is_some_and(|it| self.bounds.get(&before.name) == Some(it));
            add(&edges[if are_vertices { 0 } else { 2 }..], &before.name);
        }
        if is_grid && compares {
            add(&["require $ = $[j][i]"], "");
            add(&["require i != j or $ = 0"], "");
        }
        let is_letter = |&&it: &&i64| is_number || it <= i64::from(u32::from(char::MAX));
        for &value in seen.iter().filter(|_| seen.len() <= FEW).filter(is_letter) {
            let value = if is_number {
                value.to_string()
            } else {
                format!("\"{}\"", char::from_u32(value as u32).unwrap_or(' '))
            };
            let counts = ["count($ = @): 1", "count($ = @): 2", "count($ = @): 1..1e9"];
            add(&counts[..if compares { 3 } else { 1 }], &value);
            if is_grid {
                let last = format!(
                    "require $[{}][{}] = @",
                    part.lines.as_deref().unwrap_or("1"),
                    field.length.trim_matches(['[', ']', '{', '}'])
                );
                add(&["rim $ = @", "require $[1][1] = @"][..1 + usize::from(compares)], &value);
                add(&[&*last][..usize::from(compares)], &value);
            }
        }
        groups
    }
}
