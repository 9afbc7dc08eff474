//! Draws one frame as text. Colour only repeats what the characters already say.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::{BOLD, WIDTH, paint};
use crate::puzzle::replay::{Explanation, Floor, Frame, Look};

const GUTTER: usize = 4;

pub(super) fn legend(look: Look) -> &'static str {
    match look {
        Look::Tiles => "A tile in [brackets] has just been made by a merge.",
        Look::Stacks => "Cells: . white, R red, B blue. Stacks read bottom to top. [ ] moved last.",
    }
}

pub(super) fn draw(explanation: &Explanation, frame: &Frame) -> Vec<String> {
    let (side, look) = (explanation.side, explanation.look);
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
        .map(|column| match look {
            Look::Tiles => widest(&mut texts.iter()),
            Look::Stacks => widest(&mut texts.iter().skip(column).step_by(side))
                .max(if side <= 8 { 3 } else { 2 }),
        })
        .collect();
    let cell = |index: usize| {
        let (text, marked) = (&texts[index], frame.marked.contains(&index));
        let padding = " ".repeat(widths[index % side] - display_width(text));
        let text = if marked { format!("[{text}]") } else { format!(" {text} ") };
        let padded = if look == Look::Tiles { padding + &text } else { text + &padding };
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
    let heading = (look == Look::Stacks).then(|| format!("    {}", numbers.trim_end()));
    heading.into_iter().chain((0..side).map(row)).collect()
}

/// A board under a title and a sentence.
pub(super) struct Panel<'a> {
    pub(super) title: &'a str,
    pub(super) sentence: &'a str,
    pub(super) board: Vec<String>,
}

/// Panels side by side, or one under another when they do not fit.
pub(super) fn arrange(panels: &[Panel]) -> String {
    let boards = panels.iter().flat_map(|panel| &panel.board);
    let column = (WIDTH + GUTTER) / panels.len() - GUTTER;
    let fit = boards.map(|line| display_width(line)).all(|width| width <= column);
    let captions: Vec<Vec<String>> = (panels.iter())
        .map(|panel| {
            let caption = format!("{}: {}", paint(BOLD, panel.title), panel.sentence);
            textwrap::wrap(&caption, if fit { column } else { WIDTH })
                .into_iter()
                .map(String::from)
                .collect()
        })
        .collect();
    if !fit {
        let stacked = captions
            .iter()
            .zip(panels)
            .flat_map(|(caption, panel)| caption.iter().chain(&panel.board));
        return stacked.map(|line| format!("{line}\n")).collect();
    }
    let beside = |blocks: Vec<&Vec<String>>| {
        let line = |index: usize| {
            let part = |block: &&Vec<String>| {
                let text = block.get(index).map_or("", String::as_str);
                text.to_owned() + &" ".repeat((column + GUTTER).saturating_sub(display_width(text)))
            };
            blocks.iter().map(part).collect::<String>().trim_end().to_owned() + "\n"
        };
        (0..blocks.iter().map(|block| block.len()).max().unwrap_or(0)).map(line).collect::<String>()
    };
    beside(captions.iter().collect()) + &beside(panels.iter().map(|panel| &panel.board).collect())
}
