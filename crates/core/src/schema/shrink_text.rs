//! Ways to make a text simpler whose format is not known. Whoever uses them must check the results.

use std::ops::Range;

use super::input::Input;
use super::shrink::{ever_nearer, ever_smaller_groups};
use crate::minimize::pass::Pass;

/// How many numbers at the start of a text, and just before a cut, may be the count of what is cut.
const COUNTS: usize = 3;

/// Some bytes of the text, and what takes their place. The last comes first.
type Splices = Vec<(Range<usize>, String)>;

pub(super) fn passes() -> [Pass<Input>; 4] {
    let apply = |input: &Input, splices: Splices| {
        let mut text = input.to_string();
        splices.into_iter().for_each(|(bytes, new)| text.replace_range(bytes, &new));
        Some(Input::from_text(&text.replace(" \n", "\n")))
    };
    [
        Pass::planned(
            "drop lines",
            |input| dropped(input, |text| vec![pieces(text, 0, '\n')]),
            apply,
        ),
        Pass::planned(
            "drop words",
            |input| {
                dropped(input, |text| {
                    lines(text).map(|it| pieces(&text[it.clone()], it.start, ' ')).collect()
                })
            },
            apply,
        ),
        Pass::planned("lower a number", lowered, apply),
        Pass::planned("drop letters", |input| dropped(input, letters), apply),
    ]
}

/// The bytes of each piece with the `end` that follows it, counted from `offset`.
fn pieces(text: &str, offset: usize, end: char) -> Vec<Range<usize>> {
    let next = |start: &mut usize, piece: &str| {
        Some(std::mem::replace(start, *start + piece.len())..*start)
    };
    text.split_inclusive(end).scan(offset, next).collect()
}

fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    pieces(text, 0, '\n')
        .into_iter()
        .map(|line| line.start..line.start + text[line].trim_end().len())
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let all = lines(text).flat_map(|line| pieces(&text[line.clone()], line.start, ' '));
    all.map(|word| word.start..word.start + text[word].trim_end().len())
}

fn numbers(text: &str) -> Vec<(Range<usize>, i64)> {
    words(text).filter_map(|word| Some((word.clone(), text[word].parse().ok()?))).collect()
}

fn letters(text: &str) -> Vec<Vec<Range<usize>>> {
    let of_word = |word: Range<usize>| {
        Vec::from_iter(
            text[word.clone()]
                .char_indices()
                .map(|(at, it)| word.start + at..word.start + at + it.len_utf8()),
        )
    };
    words(text).filter(|word| word.len() > 1).map(of_word).collect()
}

/// Groups of each list of pieces go, alone or with as many taken off a number before them.
fn dropped(
    input: &Input,
    lists: fn(&str) -> Vec<Vec<Range<usize>>>,
) -> impl Iterator<Item = Splices> + use<> {
    let text = input.text.as_deref().unwrap_or_default();
    let numbers = std::rc::Rc::<[_]>::from(numbers(text));
    lists(text).into_iter().flat_map(move |list| {
        let numbers = numbers.clone();
        ever_smaller_groups(list.len()).flat_map(move |group| {
            let (bytes, gone) =
                (list[group.start].start..list[group.end - 1].end, group.len() as i64);
            let before = &numbers
                [..numbers.partition_point(|it| it.0.end <= list[0].start.max(bytes.start))];
            let counts =
                before.iter().take(COUNTS).chain(before.iter().skip(COUNTS).rev().take(COUNTS));
            let counts = counts
                .filter(|it| it.1 >= gone)
                .map(|(at, count)| Some((at.clone(), (count - gone).to_string())));
            let with = |count: Option<_>| {
                Vec::from_iter([(bytes.clone(), String::new())].into_iter().chain(count))
            };
            Vec::from_iter(counts.chain([None]).map(with))
        })
    })
}

fn lowered(input: &Input) -> impl Iterator<Item = Splices> + use<> {
    numbers(input.text.as_deref().unwrap_or_default()).into_iter().flat_map(|(bytes, number)| {
        let distances = [1]
            .into_iter()
            .filter(move |_| number.unsigned_abs() > 2)
            .chain(ever_nearer(number.unsigned_abs()));
        distances.map(move |distance| {
            vec![(bytes.clone(), (number.signum() * distance as i64).to_string())]
        })
    })
}
