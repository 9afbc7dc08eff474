//! Sets captioned boards beside each other within the width of a screen.

use textwrap::core::display_width;

use super::style::{BOLD, WIDTH, paint};

const GUTTER: usize = 4;

pub(super) struct Panel {
    caption: String,
    board: Vec<String>,
}

impl Panel {
    pub(super) fn new(title: &str, sentence: Option<&str>, board: Vec<String>) -> Self {
        let sentence = sentence.map_or(String::new(), |sentence| format!(": {sentence}"));
        Self { caption: paint(BOLD, title) + &sentence, board }
    }
}

/// All in one row, or one under another when they do not fit.
pub(super) fn compared(panels: &[Panel]) -> String {
    in_rows_of(if fit_in_a_row(panels) { panels.len() } else { 1 }, panels)
}

pub(super) fn fit_in_a_row(panels: &[Panel]) -> bool {
    most_in_a_row(panels) >= panels.len()
}

/// In reading order, in as few rows as will fit.
pub(super) fn in_sequence(panels: &[Panel]) -> String {
    let rows = panels.len().div_ceil(most_in_a_row(panels));
    in_rows_of(panels.len().div_ceil(rows), panels)
}

fn most_in_a_row(panels: &[Panel]) -> usize {
    let lines = panels.iter().flat_map(|panel| &panel.board);
    let widest = lines.map(|line| display_width(line)).max().unwrap_or(0);
    ((WIDTH + GUTTER) / (widest + GUTTER)).max(1)
}

fn in_rows_of(count: usize, panels: &[Panel]) -> String {
    let pitch = (WIDTH + GUTTER) / count;
    let caption = |panel: &Panel| -> Vec<String> {
        textwrap::wrap(&panel.caption, pitch - GUTTER).into_iter().map(String::from).collect()
    };
    let row = |panels: &[Panel]| {
        let captions: Vec<Vec<String>> = panels.iter().map(caption).collect();
        let boards: Vec<Vec<String>> = panels.iter().map(|panel| panel.board.clone()).collect();
        beside(&captions, pitch) + &beside(&boards, pitch)
    };
    panels.chunks(count).map(row).collect()
}

fn beside(blocks: &[Vec<String>], pitch: usize) -> String {
    let line = |index: usize| {
        let part = |block: &Vec<String>| {
            let text = block.get(index).map_or("", String::as_str);
            text.to_owned() + &" ".repeat(pitch.saturating_sub(display_width(text)))
        };
        blocks.iter().map(part).collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
