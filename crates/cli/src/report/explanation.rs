//! An explanation as terminal text: whole for `explain`, and short for a failure report.

use twinboard_core::puzzle::picture::Frame;
use twinboard_judge::puzzle::replay::{Explanation, Refutation, Replay};

use super::board::draw;
use super::panels;
use super::panels::Panel;
use super::style::{BOLD, labelled, paint};

/// How many rounds a shortened game keeps at its start and at its end.
const FIRST_ROUNDS: usize = 2;
const LAST_ROUNDS: usize = 3;
/// A sequence of choices is shown whole up to this many rounds.
const LONGEST_SEQUENCE: usize = 60;
/// What a failure report can spare for a whole sequence of boards, and still fit one screen.
const SEQUENCE_LINES: usize = 15;

/// Every round up to the end or the first difference; unless `all`, a long game loses its middle.
pub(crate) fn whole(explanation: &Explanation, all: bool) -> String {
    let right = &explanation.right;
    let difference = explanation.first_difference();
    let shown = match (difference, &explanation.wrong) {
        (Some(index), Some(_)) if !explanation.has_same_steps() => &right.frames[..index.max(1)],
        _ => &right.frames,
    };
    let rounds: Vec<&[Frame]> = shown.chunk_by(|a, b| a.round == b.round).collect();
    let is_short = (has_choices(shown) && rounds.len() <= LONGEST_SEQUENCE)
        || rounds.len() <= 2 + FIRST_ROUNDS + LAST_ROUNDS;
    let skipped = if all || is_short { 0..0 } else { 1 + FIRST_ROUNDS..rounds.len() - LAST_ROUNDS };
    let mut text = format!("{}\n", explanation.scenery.legend);
    for (index, frames) in rounds.iter().enumerate() {
        if !skipped.contains(&index) {
            text += &format!("\n{}", round(explanation, frames));
        } else if index == skipped.start {
            let name = explanation.round_name;
            text += &format!(
                "\n... {name}s {index} to {} are left out; --all shows them ...\n",
                skipped.end - 1
            );
        }
    }
    text.push('\n');
    let Some(wrong) = &explanation.wrong else {
        let gap = if right.output.contains('\n') { '\n' } else { ' ' };
        return text + &labelled("", &format!("{} Answer:{gap}{}", right.conclusion, right.output));
    };
    text += &match difference {
        Some(index) if !explanation.has_same_steps() => {
            side_by_side(explanation, wrong, index) + "\n"
        }
        _ => labelled("", &explanation.comparison().unwrap_or_default()),
    };
    text + &labelled("Right: ", &format!("{} Answer: {}", right.conclusion, right.output))
        + &labelled("Wrong: ", &wrong.conclusion)
}

/// The last step of a play, where engines once differed.
pub(crate) fn last_step(explanation: &Explanation) -> String {
    let [.., before, last] = &explanation.right.frames[..] else { return String::new() };
    let sentence = Some(&*last.sentence).filter(|it| !it.is_empty());
    let panels = [("Before", None, before), ("After", sentence, last)]
        .map(|it| Panel::new(it.0, it.1, draw(&explanation.scenery, it.2)));
    let (name, moves) = (explanation.round_name, moves_line("Moves: ", &explanation.right.frames));
    format!(
        "\nThe engines once differed in {name} {}. This is right:\n{moves}{}",
        last.round,
        panels::compared(&panels)
    )
}

/// The one step that decides: the first difference, or else the last step of the game.
pub(crate) fn deciding_step(explanation: &Explanation) -> String {
    let right = &explanation.right;
    let ending = labelled("", &right.conclusion);
    if let (Some(index), Some(wrong)) = (explanation.first_difference(), &explanation.wrong) {
        if explanation.has_same_steps() {
            return ending;
        }
        let longer = if wrong.frames.len() > right.frames.len() { wrong } else { right };
        return moves_line("Moves: ", &longer.frames[..=index])
            + &side_by_side(explanation, wrong, index);
    }
    let [.., before, last] = &right.frames[..] else {
        return ending;
    };
    if last.choice.is_none() && !last.ends_game {
        return ending;
    }
    if let Some(sequence) = every_move(explanation) {
        return match explanation.scenery.marked {
            "" => format!("A best sequence:\n{sequence}"),
            marked => format!("A best sequence, with [brackets] for {marked}:\n{sequence}"),
        };
    }
    let lead_up = moves_line("A best sequence: ", &right.frames);
    let heading = format!("The deciding step is in {} {}.\n", explanation.round_name, last.round);
    let before = Panel::new("Before", None, draw(&explanation.scenery, before));
    let after = Panel::new("After", Some(&last.sentence), draw(&explanation.scenery, last));
    lead_up + &heading + &panels::compared(&[before, after])
}

/// Every board of a sequence of choices, if they fit: a program may have left the path at any of them.
fn every_move(explanation: &Explanation) -> Option<String> {
    let panel = |frame: &Frame| match frame.round {
        0 => Panel::new("Start", None, draw(&explanation.scenery, frame)),
        round => Panel::new(
            &round.to_string(),
            frame.choice.as_deref(),
            draw(&explanation.scenery, frame),
        ),
    };
    let frames = Some(&explanation.right.frames).filter(|frames| has_choices(frames))?;
    let sequence = panels::in_sequence(&frames.iter().map(panel).collect::<Vec<_>>());
    (sequence.lines().count() <= SEQUENCE_LINES).then_some(sequence)
}

fn has_choices(frames: &[Frame]) -> bool {
    frames.iter().any(|frame| frame.choice.is_some())
}

/// The choices that lead to the last of `frames`, if there are any.
fn moves_line(label: &str, frames: &[Frame]) -> String {
    let moves: Vec<&str> = frames.iter().filter_map(|frame| frame.choice.as_deref()).collect();
    if moves.is_empty() { String::new() } else { labelled(label, &moves.join(", ")) }
}

/// Why an answer is too high, with all the first moves if they fit.
pub(crate) fn refuted(explanation: &Explanation, refutation: &Refutation) -> String {
    let panel = |frame: &Frame| {
        Panel::new(
            frame.choice.as_deref().unwrap_or_default(),
            None,
            draw(&explanation.scenery, frame),
        )
    };
    let boards = panels::in_sequence(&refutation.first_moves.iter().map(panel).collect::<Vec<_>>());
    let fits = boards.lines().count() <= SEQUENCE_LINES;
    if fits {
        format!("Each first {}, to compare with yours:\n{boards}", explanation.round_name)
    } else {
        deciding_step(explanation)
    }
}

/// The steps of one round, and the board after them.
fn round(explanation: &Explanation, frames: &[Frame]) -> String {
    let last = &frames[frames.len() - 1];
    let title = match last.round {
        0 => "Start".to_owned(),
        round => format!(
            "{}{} {round}",
            explanation.round_name[..1].to_uppercase(),
            &explanation.round_name[1..]
        ),
    };
    let steps = match last.choice {
        None if last.round > 0 => {
            format!("{}\n", paint(BOLD, title))
                + &frames
                    .iter()
                    .filter(|it| !it.sentence.is_empty())
                    .map(|frame| labelled("  ", &frame.sentence))
                    .collect::<String>()
        }
        _ if last.sentence.is_empty() => format!("{}\n", paint(BOLD, title)),
        _ => format!("{}: {}\n", paint(BOLD, title), last.sentence),
    };
    steps + &draw(&explanation.scenery, last).join("\n") + "\n"
}

fn side_by_side(explanation: &Explanation, wrong: &Replay, index: usize) -> String {
    let sides = [("Right", &explanation.right), ("Wrong", wrong)];
    let after = sides.map(|(title, replay)| {
        let sentence = replay.frames.get(index).map_or(&replay.conclusion, |frame| &frame.sentence);
        Panel::new(title, Some(sentence), draw(&explanation.scenery, replay.frame_or_last(index)))
    });
    // A chosen move acts on the whole board, so it cannot be read from its result alone.
    let before = sides.iter().any(|(_, replay)| has_choices(&replay.frames)).then(|| {
        Panel::new(
            "Before",
            None,
            draw(&explanation.scenery, explanation.right.frame_or_last(index - 1)),
        )
    });
    let boards = panels::compared(&before.into_iter().chain(after).collect::<Vec<_>>());
    format!("{}\n{boards}", explanation.comparison().unwrap_or_default())
}
