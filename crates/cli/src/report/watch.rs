//! What a watch saw, as terminal text.

use twinboard_core::puzzle::picture::Frame;
use twinboard_core::text::excerpt;
use twinboard_debugger::watch::{Report, Story};

use super::board::draw;
use super::panels;
use super::panels::Panel;
use super::style::labelled;

const SOURCE_WIDTH: usize = 70;

pub(super) fn text(report: &Report) -> String {
    let mut text = labelled("watch:    ", &report.story.text);
    text += &format!("{}\n{}", report.other_input().unwrap_or_default(), boards(&report.story));
    text.extend(report.sooner.iter().map(|story| format!("\n{}", sooner(story))));
    if !report.lines.is_empty() {
        text += &format!("\n{}", labelled("lines:    ", &report.advice));
    }
    for &line in &report.lines {
        let code = report.source.lines().nth(line - 1).unwrap_or_default().trim();
        text += &format!("{line:>8}  {}\n", excerpt(code, SOURCE_WIDTH));
    }
    text
}

/// A case that shows the wrong move sooner, with its boards.
pub(super) fn sooner(story: &Story) -> String {
    let step = story.step().map_or(String::new(), |step| format!(" ({})", step.sentence));
    let lead = format!("On this input, move {} already goes wrong{step}:", story.frame);
    format!("{}{}{}", labelled("sooner:   ", &lead), story.case, boards(story))
}

/// The boards around the step that tells most.
fn boards(Story { explanation, frame, shows_before, .. }: &Story) -> String {
    let (scenery, right) = (&explanation.scenery, &explanation.right);
    let panel = |title: &str, frame: &Frame, marked: &[usize]| {
        Panel::new(title, None, draw(scenery, &Frame { marked: marked.to_vec(), ..frame.clone() }))
    };
    let own = explanation.wrong.as_ref().and_then(|wrong| wrong.frames.get(*frame));
    let before = panel("Before", right.frame_or_last(frame.saturating_sub(1)), &[]);
    let panels = match (right.frames.get(*frame), own) {
        (Some(step), Some(own)) if step.contents != own.contents => {
            vec![before, panel("Right", step, &own.marked), panel("Yours", own, &own.marked)]
        }
        (Some(step), None) => vec![before, panel("Right", step, &step.marked)],
        (None, Some(own)) if *shows_before => vec![before, panel("Yours", own, &[])],
        (_, Some(own)) => vec![panel("Yours", own, &own.marked)],
        (None, None) => Vec::new(),
    };
    let choices: Vec<&str> =
        right.frames.iter().take(frame + 1).filter_map(|it| it.choice.as_deref()).collect();
    let moves = if choices.len() > usize::from(right.frames.len() > *frame) {
        labelled("Moves: ", &choices.join(", "))
    } else {
        String::new()
    };
    // Where three do not fit, the two that differ still stand side by side.
    let (earlier, compared) = panels.split_at(usize::from(!panels::fit_in_a_row(&panels)));
    let rows = [earlier, compared].into_iter().filter(|row| !row.is_empty());
    moves + &rows.map(panels::compared).collect::<String>()
}
