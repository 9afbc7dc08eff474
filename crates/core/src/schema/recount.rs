//! Changes cells until as many pass a test as a `count` rule asks for.

use fastrand::Rng;

use super::choices::Range;
use super::format::{Rule, RuleKind};
use super::input::{Input, Place};
use super::rules::holds;

/// How many of a field's values are tried in a cell.
const VALUES: u64 = 2000;

fn passes(rule: &Rule, input: &Input, at: Place) -> bool {
    match &rule.kind {
        RuleKind::Count { test, .. } | RuleKind::Require(test) => holds(test, input, at),
        _ => true,
    }
}

/// Adds what is too few, or clears what is too many. Returns whether a rule may now be broken.
pub(super) fn recount(
    input: &mut Input,
    (rule, block): (&Rule, usize),
    range: Range,
    adds: bool,
    rng: Option<&mut Rng>,
) -> bool {
    let (format, Some((passing, [least, most]))) = (input.format, input.tally(rule, block)) else {
        return false;
    };
    let mut due =
        if adds { least.saturating_sub(passing.len()) } else { passing.len().saturating_sub(most) };
    let Some(field) = rule.subject.filter(|_| due > 0).map(|it| &format.fields[it]) else {
        return false;
    };
    let mut places =
        if adds { input.subjects(rule, block) } else { Vec::from_iter(passing.into_iter().rev()) };
    let (count, Some(&first)) = (places.len(), places.first()) else { return true };
    match rng {
        Some(rng) if adds => places.rotate_left(rng.usize(..count)),
        Some(rng) => rng.shuffle(&mut places),
        None => {}
    }
    // The field's other rules, each with how many passing cells it can lose, and gain.
    let slack = |other: &'static Rule| match input.tally(other, block) {
        Some((found, [least, most])) => {
            (other, [found.len().saturating_sub(least), most.saturating_sub(found.len())])
        }
        None => (other, [if other.after.is_some() { usize::MAX } else { 0 }, usize::MAX]),
    };
    let others = format
        .rules
        .iter()
        .filter(|it| it.subject == rule.subject && it.holds_in(range) && !std::ptr::eq(*it, rule));
    let mut others = Vec::from_iter(others.map(slack));
    let choices = input.choices(field, first, range);
    let mut values = Vec::from_iter((0..choices.len().min(VALUES)).map(|rank| choices.nth(rank)));
    if adds {
        // Values that no cell has come first, in case they must be distinct.
        let used = std::collections::BTreeSet::from_iter(input.values_of(field));
        values.sort_by_key(|it| used.contains(it));
    } else {
        values.insert(0, choices.blank());
    }
    for at in places {
        if due == 0
            || passes(rule, input, at) == adds
            || (field.rim.is_some() && input.is_on_rim(at))
        {
            continue;
        }
        let (old, before) =
            (input.get(field, at), Vec::from_iter(others.iter().map(|it| passes(it.0, input, at))));
        let found = values.iter().position(|&value| {
            input.set(field, at, value);
            let is_spared = |(other, &was): (&(&Rule, [usize; 2]), &bool)| {
                other.1[usize::from(!was)] > 0 || passes(other.0, input, at) == was
            };
            passes(rule, input, at) == adds && others.iter().zip(&before).all(is_spared)
        });
        let Some(found) = found else {
            input.set(field, at, old.unwrap_or_default());
            continue;
        };
        for (other, &was) in others.iter_mut().zip(&before) {
            other.1[usize::from(!was)] -= usize::from(passes(other.0, input, at) != was);
        }
        // A value that will do is tried first next time, unless others like it are still unused.
        let next = values.get(found + 1).is_some_and(|&next| {
            input.set(field, at, next);
            adds && passes(rule, input, at)
        });
        input.set(field, at, values[found]);
        values.rotate_left(found + usize::from(next));
        due -= 1;
    }
    due > 0
        || field.varies
        || format.rules.iter().any(|it| !matches!(it.kind, RuleKind::Count { .. }))
}
