//! Draws one frame as text. Colour only repeats what the characters already say.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::paint;
use crate::harness::replay::{Explanation, Floor, Frame};

pub(super) fn draw(explanation: &Explanation, frame: &Frame) -> Vec<String> {
    let (side, piles) = (explanation.side, explanation.notation.piles);
    let mut texts: Vec<String> = (explanation.floor.iter())
        .map(|floor| match floor {
            Floor::Plain => ".".to_owned(),
            Floor::Red => "R".to_owned(),
            Floor::Blue => "B".to_owned(),
        })
        .collect();
    for content in &frame.contents {
        if explanation.floor[content.cell] == Floor::Plain {
            texts[content.cell].clear();
        }
        texts[content.cell] += &content.labels.concat();
    }
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| display_width(text)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..side)
        .map(|column| match piles {
            false => widest(&mut texts.iter()),
            true => widest(&mut texts.iter().skip(column).step_by(side)).max(if side <= 8 {
                3
            } else {
                2
            }),
        })
        .collect();
    let cell = |index: usize| {
        let (text, marked) = (&texts[index], frame.marked.contains(&index));
        let padding = " ".repeat(widths[index % side] - display_width(text));
        let text = if marked { format!("[{text}]") } else { format!(" {text} ") };
        let padded = if piles { text + &padding } else { padding + &text };
        let style = match explanation.floor[index] {
            Floor::Plain => Style::new(),
            Floor::Red => AnsiColor::BrightWhite.on(AnsiColor::Red),
            Floor::Blue => AnsiColor::BrightWhite.on(AnsiColor::Blue),
        };
        paint(if marked { style.bold() } else { style }, padded)
    };
    let row = |row: usize| {
        format!("{:>2} |{}|", row + 1, (row * side..(row + 1) * side).map(cell).collect::<String>())
    };
    let numbers: String =
        (1..).zip(&widths).map(|(column, width)| format!(" {column:<width$} ")).collect();
    let heading = piles.then(|| format!("    {}", numbers.trim_end()));
    heading.into_iter().chain((0..side).map(row)).collect()
}
