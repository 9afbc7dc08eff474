//! The expected output and the actual one, with what differs in brackets.

use twinboard_core::text::excerpt;
use twinboard_judge::output::Tolerance;

use super::panels::{Panel, compared};

/// How many lines are shown, and how many words or letters of one.
const LINES: usize = 8;
const CELLS: usize = 16;

/// A row of a grid is words, or else the letters of its only word.
fn cells(line: &str, by_letters: bool) -> Vec<&str> {
    if by_letters {
        line.trim().split_inclusive(|_| true).collect()
    } else {
        line.split_whitespace().collect()
    }
}

pub(super) fn text(
    expected: &str,
    actual: &str,
    tolerance: Tolerance,
    is_puzzle_number: bool,
) -> String {
    let is_short = |text: &str| !text.trim().contains('\n') && text.len() <= 60;
    if is_puzzle_number || (is_short(expected) && is_short(actual)) || actual.trim().is_empty() {
        let line = |text: &str| match text.trim() {
            "" => "(nothing)".to_owned(),
            text => excerpt(text, 60).replace('\n', "\\n"),
        };
        return format!("expected: {}\nactual:   {}\n", line(expected), line(actual));
    }
    marked(expected, actual, tolerance)
}

pub(super) fn marked(expected: &str, actual: &str, tolerance: Tolerance) -> String {
    let texts = [expected, actual].map(|it| Vec::from_iter(it.trim_end().lines()));
    let firsts = tolerance.first_difference(expected, actual).map_or([0; 2], |it| it.0);
    let is_row =
        |line: &&str| line.trim().len() == texts[0][0].trim().len() && !line.trim().contains(' ');
    let by_letters = texts[0].len() > 1
        && texts.iter().flatten().all(is_row)
        && texts[0].iter().any(|it| it.trim().parse::<f64>().is_err() || it.len() > 3);
    let line =
        |side: usize, number: usize| cells(texts[side].get(number).unwrap_or(&""), by_letters);
    let differs = |right: Option<&&str>, given: Option<&&str>| {
        !right.zip(given).is_some_and(|it| tolerance.allows(it.0, it.1))
    };
    let [right, given] = [0, 1].map(|side| line(side, firsts[side]));
    let column = (0..right.len())
        .position(|at| differs(right.get(at), given.get(at)))
        .unwrap_or(right.len());
    let (above, left) = (
        firsts[0].min(firsts[1]).min(if texts[0].len() > LINES { 2 } else { LINES }),
        if column < CELLS { 0 } else { column - 2 },
    );
    let panel = |side: usize| {
        let row = |offset: usize| {
            let [right, given] = [0, 1].map(|it| line(it, firsts[it] - above + offset));
            let own = [&right, &given][side];
            let cell = |at: usize| {
                let (word, is_marked) =
                    (excerpt(own[at], 30), differs(right.get(at), given.get(at)));
                if is_marked { format!("[{word}]") } else { word }
            };
            let shown = Vec::from_iter((left..own.len()).take(CELLS).map(cell)).join(" ");
            let [before, after] =
                [left > 0, own.len() > left + CELLS].map(|is_cut| if is_cut { " ..." } else { "" });
            format!("{:>3} |{before} {shown}{after}", firsts[side] - above + offset + 1)
        };
        let count = texts[side].len().saturating_sub(firsts[side] - above);
        let rows =
            (0..count.min(LINES)).map(row).chain((count > LINES).then(|| "    | ...".to_owned()));
        Panel::new(["expected:", "actual:"][side], None, rows.collect())
    };
    compared(&[panel(0), panel(1)])
}
