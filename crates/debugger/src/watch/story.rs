//! What a watch saw, in words and pictures. Nothing is drawn or called right unless it was read.

use twinboard_core::puzzle::picture::{Frame, View};
use twinboard_core::schema::input::Input;
use twinboard_core::text::{count, escape};
use twinboard_judge::puzzle::plays::Labels;
use twinboard_judge::puzzle::replay::{Explanation, Replay};

use super::coverage::parts;
use super::divergence::{Divergence, Omission, Origin, Symptom, WrongState};
use super::graph::is_final;
use super::reader::Reader;
use super::run::WatchedRun;
use super::trace::plain;

/// The first thing that went wrong in one case.
pub struct Story {
    pub case: Input,
    /// The right play and the program's, as far as it was followed.
    pub explanation: Explanation,
    /// The frame that tells most.
    pub frame: usize,
    /// Whether the program came to that frame straight from the right one before it.
    pub shows_before: bool,
    pub text: String,
}

impl Story {
    /// The right step of that frame, if it is known which the program was making.
    pub fn step(&self) -> Option<&Frame> {
        self.explanation.right.frames.get(self.frame)
    }
}

/// The cells of some views. They are drawn from the one with number `chief`, where that has cells.
/// Without piles, the things in a cell are in the order of their numbers.
fn labels(watched: &WatchedRun, views: &[Option<View>], chief: usize) -> Labels {
    let (ground, plays, read) = (&watched.ground, &watched.plays, || views.iter().flatten());
    let kinds = read().find_map(|it| if let View::Kinds(kinds) = it { Some(kinds) } else { None });
    let label =
        |thing: usize| plays.label(thing, kinds.and_then(|kinds| kinds.get(thing).copied()));
    let piles = read().find(|view| matches!(view, View::Piles(_))).map(parts).unwrap_or_default();
    let drawn = views[chief].iter().chain(read()).find(|view| !matches!(view, View::Kinds(_)));
    let cells: Vec<Vec<String>> = match drawn {
        Some(View::Grid(rows)) => rows
            .iter()
            .flatten()
            .map(|&it| Vec::from_iter((it != 0).then(|| it.to_string())))
            .collect(),
        Some(View::Piles(rows)) => {
            rows.iter().flatten().map(|pile| pile.iter().map(|&it| label(it)).collect()).collect()
        }
        Some(View::Places(places)) => {
            let mut things: Vec<usize> = (0..places.len()).collect();
            things.sort_by_key(|&thing| {
                piles.iter().find_map(|pile| pile.iter().position(|&it| it == thing as i64))
            });
            let at = |cell: usize| Some((cell / ground.columns, cell % ground.columns));
            let on = |cell| {
                things
                    .iter()
                    .filter(|&&thing| places[thing] == at(cell))
                    .map(|&it| label(it))
                    .collect()
            };
            (0..ground.rows * ground.columns).map(on).collect()
        }
        _ => Vec::new(),
    };
    cells.into_iter().enumerate().filter(|(_, labels)| !labels.is_empty()).collect()
}

/// "`a`, `b` and `c`"
fn variables(reader: &Reader) -> String {
    let mut names: Vec<String> = Vec::new();
    for name in reader.variables().into_iter().map(|it| format!("`{}`", escape(plain(it)))) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Where states were read, and what of them was not.
#[derive(Default)]
pub(super) struct Readout {
    pub(super) line: usize,
    pub(super) unread: Vec<usize>,
    /// Whether what was not read may have gone wrong before the step that is told of.
    pub(super) may_hide_cause: bool,
}

struct Teller<'a> {
    watched: &'a WatchedRun,
    divergence: &'a Divergence,
    readout: &'a Readout,
    /// The last that wrote the board in a wrong move, or where the program halted.
    line: Option<usize>,
    explanation: Explanation,
    /// The program's own.
    frames: Vec<Frame>,
}

/// Whether a search's last step leads to a state that is never read.
fn ends_unseen(watched: &WatchedRun, Divergence { symptom, play, .. }: &Divergence) -> bool {
    let is_scored =
        matches!(symptom, Symptom::Overruns(_) | Symptom::Misreports) && !watched.is_a_game();
    is_scored
        && play.split_last().is_some_and(|(&last, earlier)| {
            is_final(&watched.plays.options(earlier)[last].views[0])
        })
}

pub(super) fn story(
    watched: &WatchedRun,
    divergence: &Divergence,
    readout: &Readout,
    line: Option<usize>,
) -> Story {
    let (plays, is_a_game, unread) = (&watched.plays, watched.is_a_game(), &readout.unread);
    let origin = divergence.wrong_state().map_or(Origin::Step, |state| state.origin);
    let play = match origin {
        _ if ends_unseen(watched, divergence) => &divergence.play[..divergence.play.len() - 1],
        Origin::Step => &divergence.play[..],
        Origin::State => &divergence.play[..divergence.play.len() - 1],
        Origin::Unknown => &[],
    };
    let whole = is_a_game
        .then(|| plays.explain(&plays.best_play()))
        .filter(|it| it.right.frames.len() > play.len());
    let is_whole = whole.is_some();
    let mut explanation = whole.unwrap_or_else(|| plays.explain(play));
    let right = &mut explanation.right;
    if !unread.is_empty() {
        let stops = plays.opening(right.frames.len() - 1);
        for (frame, stop) in right.frames.iter_mut().zip(stops) {
            let read = |(number, view)| (!unread.contains(&number)).then_some(view);
            frame.contents =
                labels(watched, &Vec::from_iter(stop.views.into_iter().enumerate().map(read)), 0);
        }
    }
    if is_a_game
        || !matches!(
            divergence.symptom,
            Symptom::WrongMove(_) | Symptom::Crashes(_) | Symptom::Hangs(_)
        )
    {
        right.repeats_from = right.repeats_from.filter(|_| is_whole);
    } else {
        right.conclusion = format!("The answer is {}.", watched.expected);
    }
    let frames = Vec::from_iter(right.frames.iter().take(play.len() + 1).cloned());
    let mut teller = Teller { watched, divergence, readout, line, explanation, frames };
    let (text, conclusion) = teller.tell();
    let text = text + teller.cause() + &teller.caveat();
    let Teller { mut explanation, frames, .. } = teller;
    let output = watched.answer().unwrap_or(watched.expected).to_string();
    explanation.wrong = Some(Replay { frames, conclusion, repeats_from: None, output });
    let frame = play.len() + usize::from(origin != Origin::Step);
    Story {
        case: watched.case.clone(),
        explanation,
        frame,
        shows_before: origin == Origin::State,
        text,
    }
}

impl Teller<'_> {
    fn cause(&self) -> &'static str {
        match self.divergence.symptom {
            Symptom::Misses(Omission::Restoring) | Symptom::Overruns(Omission::Restoring) => {
                " Some branches of its search begin on a board that was not restored."
            }
            _ => "",
        }
    }

    fn caveat(&self) -> String {
        let names = self.watched.plays.view_names();
        match Vec::from_iter(self.readout.unread.iter().map(|&view| names[view])).join(" and ") {
            none if none.is_empty() => none,
            names if self.readout.may_hide_cause => format!(
                " Its {names} could not be read and are not drawn, so an earlier step may be wrong."
            ),
            names => format!(" Its {names} could not be read and are not drawn."),
        }
    }

    fn right_step(&self) -> &Frame {
        self.explanation.right.frame_or_last(self.divergence.play.len())
    }

    fn step(&self) -> String {
        let Frame { round, sentence, choice, .. } = self.right_step();
        let (head, deed) = sentence.split_once(": ").unwrap_or((sentence, "something goes wrong"));
        match choice.as_ref().and(head.rsplit(' ').next()) {
            Some(choice) => {
                format!("In {} {round} ({choice}), {deed}.", self.explanation.round_name)
            }
            None if sentence.contains(' ') => {
                format!("In {} {round}, {sentence}.", self.explanation.round_name)
            }
            None => format!("In {} {round}, {deed}.", self.explanation.round_name),
        }
    }

    /// The first cell that differs, as in "4 at row 1, column 2, where 8 belongs".
    fn difference(&self, own: &Frame, right: &Labels) -> Option<String> {
        let (&cell, columns) = (own.marked.first()?, self.explanation.scenery.columns);
        let on = |all: &Labels| {
            all.iter().find(|it| it.0 == cell).map_or("nothing".to_owned(), |it| it.1.concat())
        };
        let others = if own.marked.len() > 1 {
            format!(" {} differ in all.", count(own.marked.len() as u64, "cell"))
        } else {
            String::new()
        };
        let (row, column) = (cell / columns + 1, cell % columns + 1);
        Some(format!(
            "{} at row {row}, column {column}, where {} belongs.{others}",
            on(&own.contents),
            on(right)
        ))
    }

    fn wrong_move(&mut self, state: &WrongState) -> String {
        let (names, round_name) = (variables(&self.divergence.reader), self.explanation.round_name);
        let right = self.right_step().clone();
        let mut frame = Frame {
            round: right.round + u32::from(state.origin != Origin::Step),
            sentence: format!("what is in {names}"),
            contents: labels(self.watched, &state.views, state.view),
            ..Frame::default()
        };
        let after = self.line.map_or("Then".to_owned(), |line| format!("After line {line}"));
        let holds = format!(
            "{after} your {names} {}",
            if names.contains(" and ") { "hold" } else { "holds" }
        );
        let is_a_board = matches!(state.seen, View::Grid(_) | View::Piles(_));
        let noun = if matches!(state.seen, View::Places(_)) {
            "places"
        } else {
            self.watched.plays.view_names()[state.view]
        };
        let text = match state.origin {
            Origin::Step => {
                let on = |all: &Labels, cell: usize| all.iter().find(|it| it.0 == cell).cloned();
                let cells = 0..self.explanation.scenery.floor.len();
                frame.marked = cells
                    .filter(|&it| on(&frame.contents, it) != on(&right.contents, it))
                    .collect();
                (frame.focus, frame.choice) = (frame.marked.first().copied(), right.choice);
                self.frames.truncate(self.divergence.play.len());
                let difference =
                    self.difference(&frame, &right.contents).unwrap_or(format!("other {noun}."));
                format!("{} {holds} {difference}", self.step())
            }
            origin => {
                let from = if origin == Origin::State {
                    "the board before it"
                } else {
                    "any board that was read before it"
                };
                let what = if is_a_board { "a board".to_owned() } else { noun.to_owned() };
                let holds = holds.replace("Then your", "Your");
                let turned =
                    if state.is_turned { " It is drawn turned or mirrored, to match." } else { "" };
                format!("{holds} {what} that no {round_name} gives from {from}.{turned}")
            }
        };
        self.frames.push(frame);
        text
    }

    /// The story, and a sentence on how the program's own play ends.
    fn tell(&mut self) -> (String, String) {
        let (watched, divergence, round_name) =
            (self.watched, self.divergence, self.explanation.round_name);
        let (Divergence { symptom, play, reader, .. }, plays) = (divergence, &watched.plays);
        let (names, steps, ending) =
            (variables(reader), play.len(), self.explanation.right.conclusion.clone());
        let moment = match watched.is_a_game() {
            _ if steps == 0 => "the start".to_owned(),
            true => plays.name_step(play),
            false => format!("{round_name} {steps}"),
        };
        let none_wrong =
            format!("No board that was read from {names} at line {} is wrong", self.readout.line);
        let printed = watched.answer().map_or("nothing".to_owned(), |answer| answer.to_string());
        match symptom {
            Symptom::WrongMove(state) => {
                (self.wrong_move(state), "It is not followed further.".to_owned())
            }
            Symptom::Crashes(is_begun) | Symptom::Hangs(is_begun) => {
                let deed = match (symptom, self.line) {
                    (Symptom::Hangs(_), _) => "never gets further".to_owned(),
                    (_, Some(line)) => format!("crashes at line {line}"),
                    (_, None) => "crashes".to_owned(),
                };
                self.frames.truncate(steps + usize::from(!is_begun));
                let text = match is_begun {
                    true => {
                        format!("{} There your program {deed}. {none_wrong}.", self.step())
                    }
                    false if steps == 0 => format!(
                        "Your program {deed}, and the last right board that it worked on is the start."
                    ),
                    false => format!(
                        "{none_wrong}. The last that it worked on is the one after {moment}, and then it {deed}."
                    ),
                };
                (text, format!("It {deed}."))
            }
            Symptom::Misses(_) => {
                self.frames.truncate(steps);
                let choice = self.right_step().choice.as_deref().unwrap_or("this step");
                let text = format!(
                    "{none_wrong}. But the board after {round_name} {steps} of a best sequence, {choice}, is never among them, though the one before it is."
                );
                (text, "It never holds the next board.".to_owned())
            }
            Symptom::PlaysOn => {
                let text = format!(
                    "{none_wrong} up to {moment}, where play is over. {ending} Your program plays on."
                );
                (text, "It plays on.".to_owned())
            }
            Symptom::Overruns(_) => {
                let (allowed, is_unseen) =
                    (self.frames.len() - 1, ends_unseen(watched, divergence));
                for made in allowed..steps - usize::from(is_unseen) {
                    let views = plays.options(&play[..made]).swap_remove(play[made]).views;
                    let contents = labels(watched, &Vec::from_iter(views.into_iter().map(Some)), 0);
                    let sentence = "one more".to_owned();
                    self.frames.push(Frame {
                        round: made as u32 + 1,
                        sentence,
                        contents,
                        ..Frame::default()
                    });
                }
                let limit = count(allowed as u64, round_name);
                let text = match is_unseen {
                    true => format!(
                        "Your program gets as far as this board in {names}. From here {round_name} {steps} gives the {printed} that it prints, but only {limit} are allowed."
                    ),
                    false => format!(
                        "Your program reaches a board in {names} that takes more than {limit}, and it gives {printed}."
                    ),
                };
                (text, format!("This way takes {}.", count(steps as u64, round_name)))
            }
            Symptom::StopsEarly => {
                let text = format!(
                    "{none_wrong}, but your program stops at {moment}, and prints {printed}. {ending}"
                );
                (text, "It stops here.".to_owned())
            }
            Symptom::Misreports => {
                let reached = match watched.is_a_game() {
                    true => format!("it gets to {moment}, where play is over"),
                    false if ends_unseen(watched, divergence) => {
                        format!("from this one {round_name} {steps} gives {}", watched.expected)
                    }
                    false => format!("this one gives {}", watched.expected),
                };
                (
                    format!("{none_wrong}, and {reached}. Yet it prints {printed}."),
                    format!("It prints {printed}."),
                )
            }
        }
    }
}
