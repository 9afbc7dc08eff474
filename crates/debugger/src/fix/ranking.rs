//! Puts the likeliest edits first: by their kind, by where the watch and the diagnosis point, and
//! by whether they make a line more like the rest of the file.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

use twinboard_core::cases::rng::hash_of;
use twinboard_judge::source::layout::Splice;
use twinboard_judge::source::pattern;
use twinboard_judge::source::syntax::Syntax;

use super::edits;
use super::edits::Edit;
use super::request::Request;
use crate::watch::Review;

/// Only so many of a source's lines are edited.
const MOST_LINES: usize = 600;
/// The lengths of the runs of letters that are looked for elsewhere.
const RUNS: [usize; 3] = [5, 9, 16];

/// How strongly the lines are suspected, of those that are edited.
fn pulls(request: &Request, text: &str, review: Option<&Review>) -> HashMap<usize, f32> {
    let details = request.finding.details.join("\n");
    let places = pattern(r#"(?:\.\w+:|", line )(\d+)"#);
    let crashes = places.captures_iter(&details).filter_map(|found| found[1].parse().ok());
    let watched = review.iter().flat_map(|it| it.ranked.iter().copied()).zip(0_u16..);
    let named = watched.map(|(line, rank)| (line, 5.0 / (1.0 + 0.15 * f32::from(rank))));
    let named: Vec<(usize, f32)> = named.take(40).chain(crashes.map(|line| (line, 4.0))).collect();
    let pull = |(line, text): (usize, &str)| {
        let near = named
            .iter()
            .map(|&(other, pull)| pull / (1.0 + 0.3 * other.abs_diff(line).pow(2) as f32));
        let has_run = review.is_some_and(|it| it.ran.contains(text.trim()));
        // An edit of code that right moves run too may only cancel the bug, and not remove it.
        let is_apart = review.is_some_and(|it| it.only_in_wrong_steps.contains(&line));
        (line, near.fold(0.0, f32::max) + 0.1 * f32::from(has_run) + 2.0 * f32::from(is_apart))
    };
    let mut pulls: Vec<(usize, f32)> = (1..).zip(text.lines()).map(pull).collect();
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    pulls.into_iter().take(MOST_LINES).collect()
}

/// Every fault's templates, which are likelier if the fault is named or suspected.
fn repair_templates(request: &Request) -> Vec<(&'static str, f32)> {
    let (faults, mut repair_templates) =
        (request.stream.problem.puzzle().map_or(&[][..], |it| it.faults()), BTreeMap::new());
    for (number, fault) in faults.iter().enumerate() {
        let is_named = request.finding.diagnosis.as_ref().is_some_and(|it| {
            it.named.is_some_and(|variant| variant.fault == number)
                || it.suspects.iter().any(|it| it.0.name == fault.name)
        });
        *repair_templates.entry(fault.repair_templates).or_default() |= is_named;
    }
    repair_templates
        .into_iter()
        .map(|(repair_templates, is_named)| (repair_templates, if is_named { 7.0 } else { -1.5 }))
        .collect()
}

fn letters(text: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    text.iter().copied().filter(|it| !it.is_ascii_whitespace())
}

/// The share of the runs through `middle` that occur more than `own` times.
fn usualness(habits: &HashMap<u64, u32>, [left, middle, right]: [&[u8]; 3], own: u32) -> f32 {
    let shares = RUNS.map(|length| {
        let mut all: Vec<u8> = letters(left).rev().take(length - 1).collect();
        all.reverse();
        all.extend(letters(middle).take(80).chain(letters(right).take(length - 1)));
        let usual = all.windows(length).filter(|&run| habits.get(&hash_of(run)) > Some(&own));
        usual.count() as f32 / all.windows(length).len().max(1) as f32
    });
    shares.iter().sum::<f32>() / RUNS.len() as f32
}

/// What sibling branches have in common: the code without its indexes and signs.
fn gist(code: &str) -> Vec<u8> {
    let mut depth = 0;
    let is_outside = |&letter: &u8| {
        depth += i32::from(letter == b'[') - i32::from(letter == b']');
        depth <= 0
    };
    let outside = letters(code.as_bytes()).take(200).filter(is_outside);
    outside.map(|it| if it == b'-' { b'+' } else { it }).collect()
}

/// The edits that there is time to list, the likeliest last.
pub(super) fn ranked(
    request: &Request,
    syntax: &Syntax,
    review: Option<&Review>,
    deadline: Instant,
) -> Vec<Edit> {
    let (text, pulls) = (syntax.text, pulls(request, syntax.text, review));
    let mut edits =
        edits::of(syntax, &|line| pulls.get(&line).copied(), &repair_templates(request), deadline);
    edits.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let mut known = HashSet::new();
    edits.retain(|edit| known.insert(hash_of(&edit.splices)));

    let (all, mut habits): (Vec<u8>, _) = (letters(text.as_bytes()).collect(), HashMap::new());
    RUNS.iter()
        .flat_map(|&it| all.windows(it))
        .for_each(|run| *habits.entry(hash_of(run)).or_default() += 1);
    let starts: Vec<usize> =
        [0].into_iter().chain(text.match_indices('\n').map(|it| it.0 + 1)).collect();
    let line_at = |at: usize| starts.partition_point(|&start| start <= at);
    let undirected = pattern(r"(?i)up|down|left|right|\d").replace_all(text, "");
    let gists = Vec::from_iter(undirected.split('\n').map(gist));
    let mut siblings: BTreeMap<u64, BTreeMap<usize, Edit>> = BTreeMap::new();
    for edit in &mut edits {
        let pull = edit.splices.iter().filter_map(|it| pulls.get(&line_at(it.0.start)));
        edit.likelihood += pull.fold(0.0, |a: f32, &b| a.max(b));
        let (range, new) = &edit.splices[0];
        let line = line_at(range.start);
        // Siblings are alike in each line that is touched, and in how far apart those are.
        let outline = |(range, new): &Splice| {
            let (own, old) = (line_at(range.start), &text[range.clone()]);
            let codes = (!old.trim().contains('\n')).then(|| [old, new].map(gist));
            (own - line, &gists[own - 1], codes, new.len() - new.trim_start().len())
        };
        let likeness = hash_of((edit.deed, Vec::from_iter(edit.splices.iter().map(outline))));
        siblings.entry(likeness).or_default().entry(line).or_insert_with(|| edit.clone());
        let (left, right) = (&text.as_bytes()[..range.start], &text.as_bytes()[range.end..]);
        let [was, is] = [(&text[range.clone()], 1), (new, 0)]
            .map(|(it, own)| usualness(&habits, [left, it.as_bytes(), right], own));
        // New code is copied from the file, so it is bound to be like it.
        edit.likelihood += if new.len() > 12 { 2.0 } else { 4.0 } * (is - was);
    }
    for group in siblings.into_values().filter(|it| (2..=8).contains(&it.len())) {
        let Some(best) = group.values().max_by(|a, b| a.likelihood.total_cmp(&b.likelihood)) else {
            continue;
        };
        let splices = group.values().flat_map(|it| it.splices.clone()).collect();
        // Code that was copied into each branch is as likely to be wrong in all as in one.
        let edit = Edit::new(splices, best.likelihood, best.deed);
        edits.extend(edit.map(|it| Edit { members: group.into_values().collect(), ..it }));
    }
    edits.reverse();
    edits.sort_by(|a, b| a.likelihood.total_cmp(&b.likelihood));
    edits
}
