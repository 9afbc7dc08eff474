//! The replay page: one file that shows recorded frames and knows no rule.

use std::collections::HashMap;

use minijinja::Environment;
use serde_json::{Value, json};
use twinboard_core::puzzle::picture::{Floor, Frame, Look};
use twinboard_core::text::escape;
use twinboard_debugger::fix::Patch;
use twinboard_debugger::watch::{Report, Story, Watched};
use twinboard_judge::diagnosis::Suspect;
use twinboard_judge::puzzle::replay::{Explanation, Replay};

use super::failure::{Diagnosis, Failure};

/// Near the top of every page, so that an old page can be told from any other file.
pub(crate) const SIGNATURE: &str = r#"<meta name="generator" content="twinboard">"#;

pub(crate) struct Page<'a> {
    pub(crate) puzzle: &'a str,
    /// The file or command that the page is about.
    pub(crate) subject: &'a str,
    pub(crate) input: &'a str,
    pub(crate) diagnosis: &'a Diagnosis,
    /// What a program came to, when there is a program.
    pub(crate) failure: Option<&'a Failure>,
    /// There is none for a problem without engines.
    pub(crate) explanation: Option<&'a Explanation>,
}

impl<'a> Page<'a> {
    pub(crate) fn of_failure(failure: &'a Failure) -> Self {
        Self {
            puzzle: failure.problem.name(),
            subject: &failure.program,
            input: &failure.input,
            diagnosis: &failure.diagnosis,
            failure: Some(failure),
            explanation: failure
                .report()
                .map(|it| &it.story.explanation)
                .or(failure.explanation.as_ref()),
        }
    }

    pub(crate) fn render(&self) -> Result<String, minijinja::Error> {
        let mut environment = Environment::new();
        // The extension turns HTML escaping on.
        environment.add_template("page.html", include_str!("page/page.html"))?;
        let mistake = match self.diagnosis {
            Diagnosis::Named { name, summary, rule } => {
                json!({ "name": name, "summary": summary, "rule": rule })
            }
            _ => Value::Null,
        };
        let (failure, report) = (self.failure, self.failure.and_then(Failure::report));
        let answer = |replay: &Replay| replay.output.clone();
        let context = json!({
            "style": include_str!("page/page.css"),
            "script": include_str!("page/page.js"),
        "copying": include_str!("page/copy.js"),
            "puzzle": self.puzzle,
            "subject": escape(self.subject),
            "input": escape(self.input),
            "expected": failure.map(|it| escape(&it.answer)).or(self.explanation.map(|it| answer(&it.right))),
            "actual": failure.map(|it| escape(it.actual.trim())).or(self.explanation.and_then(|it| it.wrong.as_ref()).map(answer)),
            "mistake": mistake,
            "is_unnamed": matches!(self.diagnosis, Diagnosis::NoMatch),
            "failure": failure.map(failure_data),
            "watch": report.map(watch_data),
            "play": self.explanation.map(|it| play_data(it, failure, report)),
        });
        environment.get_template("page.html")?.render(minijinja::value::Serde(&context))
    }
}

fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// The parts of a sentence, of which every other stood between backticks.
fn with_code(sentence: &str) -> Vec<&str> {
    sentence.split('`').collect()
}

fn failure_data(failure: &Failure) -> Value {
    let suspect = |it: &Suspect| json!({ "name": it.name, "summary": it.summary, "rule": it.rule, "evidence": it.evidence });
    let (repair, is_long) =
        (failure.fix.as_ref().map(|it| &it.repair), failure.expected.contains(char::is_whitespace));
    let outputs = is_long.then(|| {
        super::outputs::marked(&failure.expected, &failure.actual, failure.problem.tolerance())
    });
    json!({
        "verdict": failure.verdict.to_string(),
        "outputs": outputs.as_deref().map(plain),
        "details": failure.details,
        "vouching": failure.vouching(),
        "original": failure.original.as_ref().map(|it| escape(&it.0)),
        "suspects": Vec::from_iter(failure.suspects.iter().map(suspect)),
        "clues": Vec::from_iter(failure.clues.iter().map(|clue| &clue.text)),
        "unwatched": if let Watched::Silent(reason) = &failure.watched { Some(with_code(reason)) } else { None },
        "repair": repair.map(|it| with_code(&it.summary)),
        "patch": repair.and_then(|it| it.patch.as_ref()).map(patch_data),
        "partial": repair.and_then(|it| it.partial.as_ref()).map(|it| json!({ "lines": diff_lines(&it.diff), "case": it.case })),
        "next": failure.commands.last().filter(|_| repair.is_none()).map(|it| &it.1),
    })
}

fn play_data(
    explanation: &Explanation,
    failure: Option<&Failure>,
    report: Option<&Report>,
) -> Value {
    let (scenery, replays) =
        (&explanation.scenery, [Some(&explanation.right), explanation.wrong.as_ref()]);
    let refutation = failure.and_then(|failure| failure.refutation.as_ref());
    let first_move = |frame: &Frame| {
        json!([frame.choice, plain(&super::board::draw(scenery, frame).join("\n"))])
    };
    json!({
        "refutation": refutation.map(|refutation| &refutation.reason),
        "first_moves": Vec::from_iter(refutation.iter().flat_map(|it| &it.first_moves).map(first_move)),
        "has_moves": replays.iter().flatten().any(|replay| replay.frames.len() > 1),
        "comparison": explanation.comparison(),
        "conclusions": replays.map(|replay| replay.map(|replay| &replay.conclusion)),
        "look": match scenery.look {
            Look::Numbers => "tiles",
            Look::Piles => "stacks",
            Look::Letters => "letters",
            Look::Text => "text",
        },
        "floors": Vec::from_iter(scenery.floors.iter().map(|(floor, words)| [class_of(floor), words])),
        "marked": scenery.marked,
        "round_name": explanation.round_name,
        "compares": explanation.wrong.is_some(),
        "recording": recording(explanation, report.map(|report| report.story.frame)),
    })
}

fn watch_data(report: &Report) -> Value {
    let line = |(number, code): (usize, &str)| {
        json!([number, escape(code), report.lines.iter().position(|&line| line == number)])
    };
    let sooner = |story: &Story| plain(&super::watch::sooner(story));
    json!({
        "text": with_code(&report.story.text),
        "variable": report.variable,
        "source": (1..).zip(report.source.lines()).map(line).collect::<Vec<_>>(),
        "lines": Vec::from_iter(report.lines.iter().map(|&it| json!([it, report.reason(it)]))),
        "other_input": report.other_input(),
        "sooner": report.sooner.as_ref().map(sooner),
    })
}

/// The name under which the page offers a patch.
const PATCH_FILE: &str = "twinboard.patch";

fn diff_lines(diff: &str) -> Value {
    let line = |(number, line): (usize, &str)| {
        let kind = match line.as_bytes().first() {
            Some(b'+') if number > 1 => "added",
            Some(b'-') if number > 1 => "removed",
            _ => "same",
        };
        json!([kind, line])
    };
    escape(diff).lines().enumerate().map(line).collect()
}

fn patch_data(patch: &Patch) -> Value {
    // A selection would lose the file's own encoding and line ends.
    let encoded: String = patch.bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    json!({
        "lines": diff_lines(&patch.shown),
        "encoded": encoded,
        "file": PATCH_FILE,
        "command": patch.command(PATCH_FILE.as_ref()),
    })
}

/// Strings that many frames share, stored once and referred to by number.
#[derive(Default)]
struct Strings {
    numbers: HashMap<String, usize>,
    in_order: Vec<String>,
}

impl Strings {
    fn number(&mut self, text: &str) -> usize {
        *self.numbers.entry(text.to_owned()).or_insert_with(|| {
            self.in_order.push(text.to_owned());
            self.in_order.len() - 1
        })
    }
}

fn class_of(floor: &Floor) -> &'static str {
    match floor {
        Floor::Plain => "plain",
        Floor::Red => "red",
        Floor::Blue => "blue",
        Floor::Wall => "wall",
        Floor::Hole => "hole",
    }
}

/// It opens on the `telling` frame, or else on the first difference.
fn recording(explanation: &Explanation, telling: Option<usize>) -> Value {
    let mut strings = Strings::default();
    let replays = [&explanation.right].into_iter().chain(&explanation.wrong);
    let replays: Vec<Value> = replays.map(|replay| replay_data(replay, &mut strings)).collect();
    json!({
        "columns": explanation.scenery.columns,
        "floor": explanation.scenery.floor.iter().map(class_of).collect::<Vec<_>>(),
        "roundName": explanation.round_name,
        "firstDifference": telling.or(explanation.first_difference().filter(|_| !explanation.has_same_steps())),
        "isWatched": telling.is_some(),
    "repeatsFrom": explanation.right.repeats_from,
        "replays": replays,
        "strings": strings.in_order,
    })
}

/// Each frame is `[round, sentence, marked cells, [cell, contents, ...], focus]`, with only the cells
/// that changed: whole boards would make a 1000-turn page many times larger.
fn replay_data(replay: &Replay, strings: &mut Strings) -> Value {
    let mut previous: &[(usize, Vec<String>)] = &[];
    let mut frames = Vec::new();
    for frame in &replay.frames {
        let emptied = previous.iter().filter(|old| frame.contents.iter().all(|new| new.0 != old.0));
        let filled = frame.contents.iter().filter(|new| !previous.contains(new));
        let changes = (emptied.map(|old| (old.0, String::new())))
            .chain(filled.map(|new| (new.0, new.1.join("\t"))));
        let changes: Vec<usize> =
            changes.flat_map(|(cell, labels)| [cell, strings.number(&labels)]).collect();
        frames.push(json!([
            frame.round,
            strings.number(&frame.sentence.replace('`', "")),
            frame.marked,
            changes,
            frame.focus
        ]));
        previous = &frame.contents;
    }
    json!({ "frames": frames, "conclusion": replay.conclusion })
}
