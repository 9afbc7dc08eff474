//! Draws one frame as text. Colour only repeats what the characters already say.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use twinboard_core::puzzle::picture::{Floor, Frame, Look, Scenery};

use super::style::paint;

pub(super) fn draw(scenery: &Scenery, frame: &Frame) -> Vec<String> {
    let Scenery { look, columns, ref floor, .. } = *scenery;
    if look == Look::Text {
        let text = frame.contents.iter().flat_map(|(_, labels)| labels);
        return text.flat_map(|text| text.lines()).map(str::to_owned).collect();
    }
    let symbol = |floor: &Floor| match floor {
        Floor::Plain => ".",
        Floor::Red => "R",
        Floor::Blue => "B",
        Floor::Wall => "#",
        Floor::Hole => "O",
    };
    let mut texts: Vec<String> = floor.iter().map(|floor| symbol(floor).to_owned()).collect();
    for (cell, labels) in &frame.contents {
        if floor[*cell] == Floor::Plain {
            texts[*cell].clear();
        }
        texts[*cell] += &labels.concat();
    }
    let widest = |first: usize, stride: usize| {
        texts.iter().skip(first).step_by(stride).map(|text| display_width(text)).max().unwrap_or(0)
    };
    let width = |column: usize| match look {
        Look::Piles => widest(column, columns).max(if columns <= 8 { 3 } else { 2 }),
        Look::Letters => widest(column, columns),
        _ => widest(0, 1),
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();
    let cell = |index: usize| {
        let (text, marked) = (&texts[index], frame.marked.contains(&index));
        let padding = " ".repeat(widths[index % columns] - display_width(text));
        let text = if marked { format!("[{text}]") } else { format!(" {text} ") };
        let padded = if look == Look::Numbers { padding + &text } else { text + &padding };
        let style = match floor[index] {
            Floor::Red => AnsiColor::BrightWhite.on(AnsiColor::Red),
            Floor::Blue => AnsiColor::BrightWhite.on(AnsiColor::Blue),
            Floor::Wall => Style::new().dimmed(),
            Floor::Plain | Floor::Hole => Style::new(),
        };
        paint(if marked { style.bold() } else { style }, padded)
    };
    let row = |row: usize| {
        format!(
            "{:>2} |{}|",
            row + 1,
            (row * columns..(row + 1) * columns).map(cell).collect::<String>()
        )
    };
    let number = |(column, width): (usize, &usize)| format!(" {column:<0$}", width + 1);
    let numbers: String = (1..).zip(&widths).map(number).collect();
    let heading = (look != Look::Numbers).then(|| format!("    {}", numbers.trim_end()));
    heading.into_iter().chain((0..floor.len() / columns).map(row)).collect()
}
