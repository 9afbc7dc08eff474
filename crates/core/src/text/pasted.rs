//! Clears a case of what people paste with it: fences, labels, comments, brackets and an answer.

use super::error::ParseError;
use super::shown::excerpt;

const ANSWER_WORDS: [&str; 11] = [
    "답",
    "정답",
    "출력",
    "결과",
    "기댓값",
    "answer",
    "ans",
    "output",
    "out",
    "expected",
    "result",
];
/// After one of these, a number is the sample's own and not its answer.
const SAMPLE_WORDS: [&str; 4] = ["예제", "예시", "sample", "example"];

pub(crate) struct Pasted {
    /// Line for line the same text, so that messages keep their line numbers.
    pub(crate) text: String,
    pub(crate) answer: Option<i64>,
}

impl Pasted {
    /// `letters` are those that a case itself may hold.
    pub(crate) fn of(text: &str, letters: &[u8]) -> Result<Self, ParseError> {
        let narrow: String =
            text.replace("\r\n", "\n").replace('\r', "\n").chars().map(narrowed).collect();
        let lines: Vec<&str> =
            narrow.split('\n').map(|line| without_comment(line, letters)).collect();
        let is_data =
            |line: &&str| bare(line).trim_start().starts_with(|first: char| first.is_ascii_digit());
        let first_data = lines.iter().position(is_data).unwrap_or(0);
        // A label such as `입력: 3` may carry the first number, or only be a title.
        let is_heading =
            |index: &usize| *index > first_data && has_word(lines[*index], &ANSWER_WORDS);
        let end = (0..lines.len()).find(is_heading).unwrap_or(lines.len());
        let mut cleared = lines[..end].iter().map(|line| bare(line)).collect::<Vec<_>>().join("\n");
        if let Some(rows) = rows_of_lone_list(&lines[..end].join("\n")) {
            let start = lines[..first_data].iter().map(|line| bare(line).len() + 1).sum();
            cleared.insert_str(start, &format!("{rows} "));
        }
        let answer =
            (end < lines.len()).then(|| answer_in(&lines[end..], end + 1)).transpose()?.flatten();
        Ok(Self { text: cleared, answer })
    }
}

/// Full-width characters as their ASCII forms.
fn narrowed(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        '\u{2212}' => '-',
        _ => character,
    }
}

fn without_comment<'a>(line: &'a str, letters: &[u8]) -> &'a str {
    let is_fence = line.trim_start().starts_with("~~~")
        || (line.trim_start().starts_with("```") && !line.contains(char::is_numeric));
    // A heading in Markdown is no comment if it announces the answer.
    let heading = line.trim_start_matches('#');
    let line =
        if line.starts_with("##") && has_word(heading, &ANSWER_WORDS) { heading } else { line };
    // Where a case has `#`, a comment is one that stands alone before a word of no case.
    let starts_comment = |&at: &usize| {
        let mut words = line[at..].split_whitespace();
        let is_foreign = |word: &str| word.bytes().any(|byte| !letters.contains(&byte));
        !letters.contains(&b'#')
            || ((at == 0 || line[..at].ends_with(char::is_whitespace))
                && words.next() == Some("#")
                && words.next().is_some_and(is_foreign))
    };
    let hash = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    let end = [hash, line.find("//"), is_fence.then_some(0)].into_iter().flatten().min();
    &line[..end.unwrap_or(line.len())]
}

/// The line without brackets, and without each `label:` or `name =`.
fn bare(line: &str) -> String {
    // The bracket of a terminal's escape code is no part of a list.
    if line.contains('\x1b') {
        return line.to_owned();
    }
    let mut kept = String::new();
    for part in line.split_inclusive([':', '=']) {
        let label = part.ends_with([':', '=']).then(|| part.find(char::is_alphabetic)).flatten();
        kept += &part[..label.unwrap_or(part.len())];
    }
    kept.replace(['[', ']', '{', '}', '(', ')', ';', '`', '"', '\''], " ")
}

fn has_word(line: &str, words: &[&str]) -> bool {
    let is_one = |word: &str| {
        words.iter().any(|wanted| {
            word.eq_ignore_ascii_case(wanted) || (!wanted.is_ascii() && word.contains(wanted))
        })
    };
    line.split(|character: char| !character.is_alphabetic()).any(is_one)
}

/// The number of rows, if all the numbers form one square list of lists. That gives N.
fn rows_of_lone_list(text: &str) -> Option<usize> {
    let numbers = |text: &str| {
        bare(text).split([' ', ',', '\n', '\t']).filter(|word| word.parse::<i64>().is_ok()).count()
    };
    let rows: Vec<usize> =
        text.split('[').skip(2).map(|row| numbers(row.split(']').next().unwrap_or(""))).collect();
    let in_all: usize =
        text.lines().filter(|line| !bare(line).contains(char::is_alphabetic)).map(numbers).sum();
    (!rows.is_empty() && rows.iter().all(|&row| row == rows.len()) && in_all == rows.len().pow(2))
        .then_some(rows.len())
}

/// The answer below its heading, which is the first of `lines`, or else on it.
fn answer_in(lines: &[&str], first_line: usize) -> Result<Option<i64>, ParseError> {
    let words = |text: String| {
        text.replace('*', " ").split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    let below: Vec<String> = lines[1..].iter().flat_map(|line| words(bare(line))).collect();
    let mut beside = words(bare(lines[0]));
    let is_labelled = lines[0].contains([':', '=']);
    if !is_labelled {
        let is_answer = below.is_empty() && !has_word(lines[0], &SAMPLE_WORDS);
        beside.retain(|word| {
            is_answer && !word.contains(char::is_alphabetic) && word.contains(char::is_numeric)
        });
    }
    match &[beside, below].concat()[..] {
        [] => Ok(None),
        [word] if word.parse::<i64>().is_ok() => Ok(word.parse().ok()),
        found => Err(ParseError {
            line: first_line,
            message: format!(
                "found `{}` after the heading of the answer, expected one number",
                excerpt(&found.join(" "), 30)
            ),
        }),
    }
}
