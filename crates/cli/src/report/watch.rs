//! What a watch saw, as terminal text.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use twinboard_core::puzzle::picture::Frame;
use twinboard_core::text::escape;
use twinboard_debugger::watch::{Report, Story};

use super::board::draw;
use super::panels::{Panel, compared, fit_in_a_row};
use super::style::{WIDTH, labelled};

/// The first few of the lines to look at, as a compiler shows them.
pub(super) fn source(report: &Report, path: &str, most: usize) -> String {
    let text = escape(&report.source.replace('\r', ""));
    let mark = |(rank, &number): (usize, &usize)| {
        let code = text.lines().nth(number - 1)?.trim();
        let start = code.as_ptr() as usize - text.as_ptr() as usize;
        let kind = if rank == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        Some(kind.span(start..start + code.len()).label(report.reason(number)))
    };
    let marks = Vec::from_iter(report.lines.iter().enumerate().take(most).filter_map(mark));
    if marks.is_empty() {
        return String::new();
    }
    let group = Group::with_level(Level::ERROR)
        .element(Snippet::source(&text).path(path).annotations(marks));
    Renderer::styled().term_width(WIDTH + 40).render(&[group]) + "\n"
}

/// A case that shows the wrong move sooner, with its boards.
pub(super) fn sooner(story: &Story) -> String {
    let step = story.step().map_or(String::new(), |step| format!(" ({})", step.sentence));
    let lead = format!("On this input, step {} already goes wrong{step}:", story.frame);
    format!("{}{}{}{}", labelled("sooner:   ", &lead), story.case, lead_up(story), boards(story))
}

/// The boards around the step that tells most, and how many at the start are left off its row.
fn panels(Story { explanation, frame, shows_before, .. }: &Story) -> (Vec<Panel>, usize) {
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
    // A chosen move acts on the whole board, so it cannot be read from its result alone.
    let needs_before = right.frames.iter().any(|it| it.choice.is_some()) && fit_in_a_row(&panels);
    let apart = usize::from(panels.len() > 2 && !needs_before);
    (panels, apart)
}

/// The choices that lead to that step, and any board that its row has no place for.
pub(super) fn lead_up(story: &Story) -> String {
    let (frames, (panels, apart)) = (&story.explanation.right.frames, panels(story));
    let choices =
        Vec::from_iter(frames.iter().take(story.frame + 1).filter_map(|it| it.choice.as_deref()));
    let moves = (choices.len() > usize::from(frames.len() > story.frame))
        .then(|| labelled("Moves: ", &choices.join(", ")));
    moves.into_iter().chain(panels[..apart].chunks(1).map(compared)).collect()
}

pub(super) fn boards(story: &Story) -> String {
    let (panels, apart) = panels(story);
    panels[apart..].chunks(3).map(compared).collect()
}
