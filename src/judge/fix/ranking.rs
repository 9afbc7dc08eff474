//! Puts the likeliest edits first: by their kind, by what is known of the failure, and by whether
//! they make a line more like the rest of the file.

use std::collections::HashMap;
use std::time::Instant;

use super::edits::{self, Edit};
use super::tokens::{Tokens, split};
use crate::harness::chance::hash_of;
use crate::harness::oracle::AnyPuzzle;
use crate::judge::hunt::Finding;
use crate::judge::language::Language;
use crate::judge::source::pattern;

/// The lengths of the runs of tokens that are looked for elsewhere.
const RUNS: [usize; 4] = [2, 3, 5, 7];

/// No further line is looked at after this many edits.
const MOST_EDITS: usize = 200_000;

/// Where the failure says to look.
#[derive(Default)]
pub(super) struct Hints {
    /// Words and numbers near which the slip is likely.
    marks: Vec<String>,
    /// The lines that a stack trace or a sanitizer names, from 0.
    lines: Vec<usize>,
    /// Whether the program went wrong on a case too small and plain to need a rare slip.
    reads_wrongly: bool,
}

impl Hints {
    pub(super) fn of(puzzle: AnyPuzzle, finding: &Finding) -> Self {
        let mut marks: Vec<String> = Vec::new();
        if let Some(diagnosis) = &finding.diagnosis {
            let named = diagnosis.named.map(|form| puzzle.faults()[form.fault].words);
            let words = named.into_iter().chain(diagnosis.suspects.iter().map(|(it, _)| it.words));
            let choices = diagnosis.clues.iter().filter_map(|clue| clue.choice(puzzle));
            marks.extend(words.flat_map(str::split_whitespace).chain(choices).map(str::to_owned));
        }
        // A large answer that stands in the source is a limit.
        let answers = [Some(puzzle.solve(&finding.case)), finding.printed.trim().parse().ok()];
        let near = answers.into_iter().flatten().filter(|answer| (100..1 << 40).contains(answer));
        marks.extend(near.flat_map(|answer| answer - 1..=answer + 1).map(|it| it.to_string()));
        let details = finding.details.join("\n");
        let places = pattern(r#"(?:\.\w+:|", line )(\d+)"#);
        let lines = places
            .captures_iter(&details)
            .filter_map(|found| found[1].parse::<usize>().ok()?.checked_sub(1));
        Self { marks, lines: lines.collect(), reads_wrongly: finding.diagnosis.is_none() }
    }
}

/// How often each run of tokens occurs, as it is and with every name made the same.
struct Habits(HashMap<u64, u32>);

fn runs<'a>(
    texts: &'a [&'a str],
    changed: std::ops::Range<usize>,
) -> impl Iterator<Item = (u64, f32)> + 'a {
    RUNS.into_iter().flat_map(move |length| {
        let starts = (changed.start + 1).saturating_sub(length)
            ..changed.end.min((texts.len() + 1).saturating_sub(length));
        starts.flat_map(move |start| {
            let run = &texts[start..start + length];
            let shape: Vec<&str> = run
                .iter()
                .map(|text| if text.starts_with(char::is_alphabetic) { "" } else { text })
                .collect();
            [(hash_of((0, run)), 1.0), (hash_of((1, shape)), 0.4)]
        })
    })
}

impl Habits {
    /// The share of the runs through `changed` that occur more than `own` times.
    fn usualness(&self, texts: &[&str], changed: std::ops::Range<usize>, own: u32) -> f32 {
        let (mut usual, mut all) = (0.0, 0.01);
        for (run, weight) in runs(texts, changed) {
            let elsewhere = self.0.get(&run).map_or(0, |count| count.saturating_sub(own));
            (usual, all) =
                (usual + weight * [0.0, 0.8, 1.0][elsewhere.min(2) as usize], all + weight);
        }
        usual / all
    }
}

/// The edits of `source` that there is time to list, the likeliest first. After one edit, those like
/// it or near it are.
pub(super) fn ranked(
    source: &str,
    language: &Language,
    hints: &Hints,
    after: Option<&Edit>,
    deadline: Instant,
) -> Vec<Edit> {
    let tokens = Tokens::of(source, language);
    let texts: Vec<&str> = tokens.all.iter().map(|token| token.text).collect();
    let mut habits = Habits(HashMap::new());
    runs(&texts, 0..texts.len()).for_each(|(run, _)| *habits.0.entry(run).or_default() += 1);
    let is_marked = |text: &str| {
        let text = text.to_lowercase();
        hints.marks.iter().any(|mark| {
            *mark == text
                || (mark.len() > 1
                    && text.split('_').any(|part| {
                        part == mark || (text.starts_with("move") && text.ends_with(mark))
                    }))
        })
    };
    let marked: Vec<(usize, bool)> = tokens
        .all
        .iter()
        .filter(|token| is_marked(token.text))
        .map(|token| (token.line, token.is_word()))
        .collect();
    let reading =
        pattern(r"input|read|scanf|cin|Token|parseInt|nextInt|setrecursionlimit|sync_with");
    let lines: Vec<&str> = source.lines().collect();

    let pull = |line: usize| {
        // A name heads the code below it; a number is in the very line.
        let nearness = |&(mark, is_word): &(usize, bool)| match line.checked_sub(mark) {
            Some(0) if !is_word => 4.0,
            Some(..=20) if is_word => 2.0,
            _ if line.abs_diff(mark) <= 4 => 1.5,
            _ => 0.0,
        };
        let named = hints.lines.iter().map(|&named| 3.0 - 0.4 * named.abs_diff(line) as f32);
        let reads =
            !hints.reads_wrongly && lines.get(line).is_some_and(|line| reading.is_match(line));
        marked.iter().map(nearness).fold(0.0, f32::max) + named.fold(0.0, f32::max)
            - if reads { 1.5 } else { 0.0 }
    };
    let likelihood = |edit: &Edit| {
        let [start, end] = [edit.range.start, edit.range.end]
            .map(|at| tokens.all.partition_point(|token| token.range.start < at));
        let (left, right) = (start.saturating_sub(RUNS[3]), (end + RUNS[3]).min(texts.len()));
        let new = split(&edit.text);
        let edited: Vec<&str> = texts[left..start]
            .iter()
            .copied()
            .chain(new.iter().map(|range| &edit.text[range.clone()]))
            .chain(texts[end..right].iter().copied())
            .collect();
        let was = habits.usualness(&texts, start..end, 1);
        let becomes = habits.usualness(&edited, start - left..start - left + new.len(), 0);
        let kinship = after.map_or(0, |first| {
            u8::from(first.text == edit.text)
                + u8::from(first.range.start.abs_diff(edit.range.start) < 120)
        });
        edit.likelihood + 5.0 * (becomes - was) + 3.0 * f32::from(kinship)
    };

    // A long source may not be gone through to its end, so the likeliest lines come first.
    let mut order: Vec<(usize, f32)> =
        tokens.lines.iter().map(|line| pull(tokens.all[line.start].line)).enumerate().collect();
    order.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut edits = Vec::new();
    for (line, pull) in order {
        if edits.len() > MOST_EDITS || Instant::now() > deadline {
            break;
        }
        let own = edits::of_line(&tokens, line, deadline).into_iter();
        edits.extend(own.map(|edit| Edit { likelihood: likelihood(&edit) + pull, ..edit }));
    }
    edits.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    edits
}
