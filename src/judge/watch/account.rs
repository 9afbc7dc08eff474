//! What a watch saw, in words and pictures.

use std::collections::HashSet;

use super::coverage::parts;
use super::sighting::{Mishap, Sighting};
use super::trace::plain;
use super::viewing::Viewing;
use crate::harness::picture::{Frame, View};
use crate::harness::replay::{Explanation, Replay};
use crate::harness::schema::input::Input;
use crate::harness::tour::Labels;
use crate::text::{count, escape};

/// The first thing that went wrong in one case.
pub(crate) struct Story {
    pub(crate) case: Input,
    /// The right play and the program's, as far as it was followed.
    pub(crate) explanation: Explanation,
    /// The frame that tells most.
    pub(crate) frame: usize,
    pub(crate) text: String,
}

/// What a watch tells the search for a patch.
#[derive(Clone, Default)]
pub(in crate::judge) struct Review {
    /// Every line that is worth a look, likeliest first.
    pub(in crate::judge) ranked: Vec<usize>,
    pub(in crate::judge) has_wrong_move: bool,
    /// The steps before the first wrong one, over all the runs.
    pub(in crate::judge) right_steps: usize,
    /// The text of each line that ran.
    pub(in crate::judge) ran: HashSet<String>,
}

pub(crate) struct Account {
    pub(crate) kind: &'static str,
    pub(crate) variable: String,
    /// At most three, likeliest first.
    pub(crate) lines: Vec<usize>,
    pub(in crate::judge) review: Review,
    pub(crate) story: Story,
    /// Whether the story is of another case, since the counterexample shows nothing sure.
    pub(crate) is_elsewhere: bool,
    /// What to look at, and why.
    pub(crate) advice: String,
    /// A case that shows the same wrong move sooner.
    pub(crate) sooner: Option<Story>,
    /// The faults, by their places in the catalogue, that cannot be what was seen.
    pub(crate) ruled_out: Vec<usize>,
    pub(crate) source: String,
}

impl Account {
    /// The same account, of a case that is not the counterexample.
    pub(super) fn elsewhere(self) -> Self {
        let mut story = self.sooner.unwrap_or(self.story);
        let lead = "The counterexample does not show which step goes wrong, but this input does. ";
        story.text.insert_str(0, lead);
        Self { story, is_elsewhere: true, sooner: None, ..self }
    }

    /// The story's input, unless that is the counterexample.
    pub(crate) fn other_input(&self) -> Option<String> {
        self.is_elsewhere.then(|| self.story.case.to_string())
    }

    pub(crate) fn text(&self) -> String {
        format!("{} {}", self.story.text, self.advice).trim_end().to_owned()
    }
}

pub(super) fn kind(mishap: &Mishap) -> &'static str {
    match mishap {
        Mishap::WrongMove(..) | Mishap::Crashes(_) | Mishap::Hangs(_) => "wrong-move",
        Mishap::Misses(_) => "missed-move",
        Mishap::PlaysOn | Mishap::Overruns(_) | Mishap::StopsEarly => "wrong-end",
        Mishap::Misreports => "wrong-answer",
    }
}

pub(super) fn variable(sighting: &Sighting) -> String {
    escape(plain(sighting.reader.variables()[0]))
}

/// The cells of some views. They are drawn from the one with number `chief`, where that has cells.
fn labels(viewing: &Viewing, views: &[View], chief: usize) -> Labels {
    let (ground, tour) = (&viewing.ground, &viewing.tour);
    let kinds =
        views.iter().find_map(|it| if let View::Kinds(kinds) = it { Some(kinds) } else { None });
    let label = |thing: usize| tour.label(thing, kinds.and_then(|kinds| kinds.get(thing).copied()));
    let piles =
        views.iter().find(|view| matches!(view, View::Piles(_))).map(parts).unwrap_or_default();
    let drawn =
        [&views[chief]].into_iter().chain(views).find(|view| !matches!(view, View::Kinds(_)));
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

fn with_commas(number: usize, noun: &str) -> String {
    let plain = count(number as u64, noun);
    match number.to_string().len() {
        digits @ 4..=6 => format!("{},{}", &plain[..digits - 3], &plain[digits - 3..]),
        _ => plain,
    }
}

/// `line` is the last that wrote the board in a wrong move, or where the program halted.
pub(super) fn story(viewing: &Viewing, sighting: &Sighting, line: Option<usize>) -> Story {
    let Sighting { mishap, play, right: seen, .. } = sighting;
    let (tour, name, steps) = (&viewing.tour, variable(sighting), play.len());
    let is_a_game = tour.opening(0)[0].choices == 1;
    let goes_on = is_a_game && matches!(mishap, Mishap::StopsEarly);
    let mut explanation = tour.explain(&if goes_on { tour.best_play() } else { play.clone() });
    if explanation.right.frames.len() <= steps && is_a_game {
        explanation = tour.explain(play);
    }
    let (right, round_name) = (&mut explanation.right, explanation.round_name);
    let last = right.frame_or_last(steps).clone();
    let mut frames = right.frames[..(steps + 1).min(right.frames.len())].to_vec();
    let moment = match is_a_game {
        _ if steps == 0 => "the start".to_owned(),
        true => tour.name_step(play),
        false => format!("{round_name} {steps}"),
    };
    let step = format!("In {round_name} {}, {}.", last.round, last.sentence);
    let all_right = match seen {
        0 => format!("The one board that `{name}` held is right"),
        _ => format!("All {} that `{name}` held are right", with_commas(seen + 1, "board")),
    };
    let printed = viewing.answer().map_or("nothing".to_owned(), |answer| answer.to_string());
    let place = line.map_or(String::new(), |line| format!(" at line {line}"));
    let (text, conclusion) = match mishap {
        Mishap::WrongMove(views, view) => {
            let contents = labels(viewing, views, *view);
            let cells = contents.iter().chain(&last.contents).map(|(cell, _)| *cell);
            let holds = |all: &Labels, cell: usize| all.iter().find(|it| it.0 == cell).cloned();
            let mut marked: Vec<usize> =
                cells.filter(|&it| holds(&contents, it) != holds(&last.contents, it)).collect();
            marked.sort_unstable();
            marked.dedup();
            let after = line.map_or("After it".to_owned(), |line| format!("After line {line}"));
            let sentence = format!("what `{name}` holds");
            frames.truncate(steps);
            frames.push(Frame {
                sentence,
                contents,
                focus: marked.first().copied(),
                marked,
                ends_game: false,
                ..last.clone()
            });
            let before = match seen {
                0 if is_a_game => " That is its first move.".to_owned(),
                // A search may have made moves that were not seen.
                0 => String::new(),
                &seen => format!(" It made the {} before it rightly.", with_commas(seen, "move")),
            };
            (
                format!("{step} {after} your `{name}` holds another board.{before}"),
                "It is not followed further.".to_owned(),
            )
        }
        Mishap::Crashes(is_begun) | Mishap::Hangs(is_begun) => {
            let deed = if matches!(mishap, Mishap::Crashes(_)) {
                format!("crashes{place}")
            } else {
                "never gets further".to_owned()
            };
            frames.truncate(steps + usize::from(!is_begun));
            let text = match is_begun {
                true => format!("{step} In that move your program {deed}. {all_right}."),
                false if steps == 0 => format!(
                    "Your program {deed}, and the last right board that it worked on is the start."
                ),
                false => format!(
                    "{all_right}. The last that it worked on is the one after {moment}, and then it {deed}."
                ),
            };
            (text, format!("It {deed}."))
        }
        Mishap::Misses(_) => {
            frames.truncate(steps);
            let choice = last.choice.as_deref().unwrap_or("this step");
            let text = format!(
                "{all_right}; the mistake is in the search. It never holds the board after {round_name} {steps} of a best sequence, {choice}, though it holds the one before."
            );
            (text, "It never holds the next board.".to_owned())
        }
        Mishap::PlaysOn => {
            let text = format!(
                "Every move is right up to {moment}, where play is over. {} Your program plays on.",
                right.conclusion
            );
            (text, "It plays on.".to_owned())
        }
        Mishap::Overruns(_) => {
            let allowed = frames.len() - 1;
            for made in allowed..steps {
                let contents = labels(viewing, &tour.options(&play[..made])[play[made]].views, 0);
                frames.push(Frame {
                    round: made as u32 + 1,
                    sentence: "one more".to_owned(),
                    contents,
                    ..Frame::default()
                });
            }
            let text = format!(
                "Each move is right, but too many follow one another: `{name}` holds a board that takes more than {}, and it gives {printed}.",
                count(allowed as u64, round_name)
            );
            (text, format!("It makes {}.", count(steps as u64, round_name)))
        }
        Mishap::StopsEarly => {
            let text = format!(
                "Every move is right, but your program stops at {moment}, and prints {printed}. {}",
                right.conclusion
            );
            (text, "It stops here.".to_owned())
        }
        Mishap::Misreports => {
            let reached = if is_a_game {
                format!("it gets to {moment}, where play is over")
            } else {
                format!(
                    "{} gives {}",
                    if *seen == 0 { "it" } else { "one of them" },
                    viewing.expected
                )
            };
            (
                format!("{all_right}, and {reached}. Yet it prints {printed}."),
                format!("It prints {printed}."),
            )
        }
    };
    if !matches!(mishap, Mishap::WrongMove(..) | Mishap::Crashes(_) | Mishap::Hangs(_)) || is_a_game
    {
        right.repeats_from = right.repeats_from.filter(|_| goes_on);
    } else {
        right.conclusion = format!("The answer is {}.", viewing.expected);
    }
    let answer = viewing.answer().unwrap_or(viewing.expected);
    explanation.wrong = Some(Replay { frames, conclusion, repeats_from: None, answer });
    Story { case: viewing.case.clone(), explanation, frame: steps, text }
}

pub(super) fn advice(lines: &[usize], writer: Option<usize>) -> String {
    let named = |&line: &usize| match Some(line) == writer {
        true => format!("line {line}, which wrote the part that differs"),
        false => format!("line {line}"),
    };
    match &lines.iter().map(named).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => format!("Look at {only}."),
        [first, others @ ..] => format!("Look at {first}; then at {}.", others.join(", and ")),
    }
}
