//! The replay page: one file that shows recorded frames and knows no rule.

use std::collections::HashMap;

use minijinja::Environment;
use serde_json::{Value, json};
use twinboard_core::puzzle::picture::{Floor, Look};
use twinboard_core::text::escape;
use twinboard_debugger::fix::Patch;
use twinboard_debugger::watch::{Report, Story, Watched};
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
    pub(crate) explanation: &'a Explanation,
}

impl<'a> Page<'a> {
    pub(crate) fn of_failure(program: &'a str, failure: &'a Failure) -> Option<Self> {
        Some(Self {
            puzzle: failure.puzzle.name(),
            subject: program,
            input: &failure.input,
            diagnosis: &failure.diagnosis,
            failure: Some(failure),
            explanation: failure
                .report()
                .map(|it| &it.story.explanation)
                .or(failure.explanation.as_ref())?,
        })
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
        let wrong_answer = self.explanation.wrong.as_ref().map(|wrong| wrong.answer.to_string());
        let scenery = &self.explanation.scenery;
        let replays = [Some(&self.explanation.right), self.explanation.wrong.as_ref()];
        let conclusions = replays.map(|replay| replay.map(|replay| &replay.conclusion));
        let refutation = self.failure.and_then(|failure| failure.refutation.as_ref());
        let repair = self.failure.and_then(|failure| Some(&failure.fix.as_ref()?.repair));
        let report = self.failure.and_then(Failure::report);
        let context = json!({
            "style": include_str!("page/page.css"),
            "script": include_str!("page/page.js"),
            "puzzle": self.puzzle,
            "subject": escape(self.subject),
            "input": self.input,
            "expected": self.failure.map_or(self.explanation.right.answer, |it| it.answer),
            "verdict": self.failure.map(|failure| failure.verdict.to_string()),
            "actual": self.failure.map(|failure| escape(failure.actual.trim())).or(wrong_answer),
            "details": self.failure.map_or(&[][..], |failure| &failure.details),
            "is_unnamed": matches!(self.diagnosis, Diagnosis::NoMatch),
            "suspects": self.failure.iter().flat_map(|failure| &failure.suspects).map(|suspect| {
                json!({ "name": suspect.name, "summary": suspect.summary, "rule": suspect.rule, "evidence": suspect.evidence })
            }).collect::<Vec<_>>(),
            "clues": self.failure.iter().flat_map(|failure| &failure.clues).map(|clue| &clue.text).collect::<Vec<_>>(),
            "refutation": refutation.map(|refutation| &refutation.reason),
            "first_moves": refutation.iter().flat_map(|refutation| &refutation.first_moves).map(|frame| {
                json!([frame.choice, anstream::adapter::strip_str(&super::board::draw(scenery, frame).join("\n")).to_string()])
            }).collect::<Vec<_>>(),
            "watch": report.map(watch_data),
            "unwatched": self.failure.and_then(|failure| match &failure.watched {
                Watched::Silent(reason) => Some(reason),
                _ => None,
            }),
            "repair": repair.map(|repair| &repair.summary),
            "patch": repair.and_then(|repair| repair.patch.as_ref()).map(patch_data),
            "has_moves": replays.iter().flatten().any(|replay| replay.frames.len() > 1),
            "comparison": self.explanation.comparison(),
            "conclusions": conclusions,
            "mistake": mistake,
            "look": match scenery.look {
                Look::Numbers => "tiles",
                Look::Piles => "stacks",
                Look::Letters => "letters",
                Look::Text => "text",
            },
            "floors": scenery.floors.iter().map(|(floor, words)| [class_of(floor), words]).collect::<Vec<_>>(),
            "marked": scenery.marked,
            "round_name": self.explanation.round_name,
            "compares": self.explanation.wrong.is_some(),
            "recording": recording(self.explanation, report.map(|report| report.story.frame)),
        });
        environment.get_template("page.html")?.render(minijinja::value::Serde(&context))
    }
}

fn watch_data(report: &Report) -> Value {
    let line = |(number, code): (usize, &str)| {
        json!([number, escape(code), report.lines.iter().position(|&line| line == number)])
    };
    let sooner =
        |story: &Story| anstream::adapter::strip_str(&super::watch::sooner(story)).to_string();
    json!({
        "text": report.text(),
        "variable": report.variable,
        "source": (1..).zip(report.source.lines()).map(line).collect::<Vec<_>>(),
        "lines": report.lines,
        "other_input": report.other_input(),
        "sooner": report.sooner.as_ref().map(sooner),
    })
}

/// The name under which the page offers a patch.
const PATCH_FILE: &str = "twinboard.patch";

fn patch_data(patch: &Patch) -> Value {
    let line = |(number, line): (usize, &str)| {
        let kind = match line.as_bytes().first() {
            Some(b'+') if number > 1 => "added",
            Some(b'-') if number > 1 => "removed",
            _ => "same",
        };
        json!([kind, line])
    };
    // A selection would lose the file's own encoding and line ends.
    let encoded: String = patch.bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    json!({
        "lines": escape(&patch.shown).lines().enumerate().map(line).collect::<Vec<_>>(),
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
            strings.number(&frame.sentence),
            frame.marked,
            changes,
            frame.focus
        ]));
        previous = &frame.contents;
    }
    json!({ "frames": frames, "conclusion": replay.conclusion })
}
