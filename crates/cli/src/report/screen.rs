//! A failure as terminal text. It fits one screen, unless all of it is asked for.

use twinboard_core::compare::counterexample::earlier_text;
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::text::{count, escape, excerpt};
use twinboard_debugger::watch::Watched;
use twinboard_judge::case_files::display;
use twinboard_judge::diagnosis::Suspect;
use twinboard_judge::puzzle::replay::Explanation;

use super::explanation::{deciding_step, refuted};
use super::failure::{Diagnosis, Failure};
use super::style::{BOLD, bad, labelled, paint};
use super::{outputs, watch};

const SCREEN_LINES: usize = 40;
/// What a longer input leaves of a screen is too little, so it gets this much beside it.
const LEAST_BESIDE_INPUT: usize = 20;
/// Of a saved input, no more is shown.
const MOST_INPUT_LINES: usize = 60;

/// The sections of a report, in the order in which a full screen gives them up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Only with `--verbose`.
    Extra,
    Clue,
    LaterLines,
    Suspect,
    Boards,
    Detail,
    Always,
}

/// Each with a shorter text that stands in for it.
#[derive(Default)]
struct Sections(Vec<(Rank, String, String)>);

impl Sections {
    fn add(&mut self, rank: Rank, text: String) {
        self.0.push((rank, text, String::new()));
    }

    fn without(&self, given_up: Option<Rank>) -> String {
        let chosen = self
            .0
            .iter()
            .map(|(rank, whole, short)| if Some(*rank) > given_up { &**whole } else { short });
        String::from_iter(chosen).trim_end().to_owned() + "\n"
    }
}

impl Failure {
    pub(crate) fn text(&self, is_verbose: bool) -> String {
        let (sections, input) =
            (self.sections(is_verbose), self.shown_input(is_verbose).lines().count());
        if is_verbose {
            return sections.without(None);
        }
        let room = SCREEN_LINES.max(input + LEAST_BESIDE_INPUT);
        let mut texts = [Rank::Extra, Rank::Clue, Rank::LaterLines, Rank::Suspect, Rank::Boards]
            .into_iter()
            .map(|it| sections.without(Some(it)));
        texts
            .find(|it| it.lines().count() <= room)
            .unwrap_or_else(|| sections.without(Some(Rank::Detail)))
    }

    fn shown_input(&self, is_verbose: bool) -> String {
        let lines = self.input.lines().count();
        if self.saved.is_none()
            || is_verbose
            || (lines <= MOST_INPUT_LINES && self.input.len() <= 200 * MOST_INPUT_LINES)
        {
            return escape(self.input.trim_end_matches('\n')) + "\n";
        }
        let start = self.input.lines().take(10).map(|it| excerpt(it, 76) + "\n");
        String::from_iter(start)
            + &format!("... {} in all, in the saved file\n", count(lines as u64, "line"))
    }

    fn sections(&self, is_verbose: bool) -> Sections {
        let mut all = Sections::default();
        let shrunk = if self.found_at == self.size {
            String::new()
        } else {
            format!(" (shrunk from {})", self.found_at)
        };
        all.add(
            Rank::Always,
            format!(
                "{}: {}, {}{shrunk}\ninput:\n{}",
                bad(self.verdict),
                self.problem.name(),
                self.size,
                self.shown_input(is_verbose)
            ),
        );
        let is_number = self.problem.puzzle().is_some() && self.expected.parse::<Answer>().is_ok();
        all.add(
            Rank::Always,
            outputs::text(&self.expected, &self.actual, self.problem.tolerance(), is_number),
        );
        self.add_mistakes(&mut all);
        for detail in &self.details {
            let short = detail.lines().take(1).map(|it| format!("{it}\n")).collect();
            all.0.push((Rank::Detail, format!("{}\n", detail.trim_end()), short));
        }
        all.add(
            Rank::Always,
            self.vouching().map_or(String::new(), |it| labelled("legal:    ", &it)),
        );
        self.add_play(&mut all);
        if !self.cut_short.is_empty() {
            all.add(
                Rank::Always,
                format!("stopped:  the clock cut {} short\n", self.cut_short.join(" and ")),
            );
        }
        let line = |label: &str, text: &str| format!("{:<10}{text}\n", format!("{label}:"));
        all.add(
            Rank::Always,
            self.saved.iter().map(|path| line("saved", &display(path))).collect(),
        );
        for (number, (label, command)) in (1..).zip(&self.commands) {
            all.add(
                if number == self.commands.len() { Rank::Always } else { Rank::Extra },
                line(label, command),
            );
        }
        all
    }

    fn add_mistakes(&self, all: &mut Sections) {
        let short = match &self.diagnosis {
            Diagnosis::Named { name, summary, .. } => {
                format!("mistake:  {}\n{}", paint(BOLD, name), labelled("          ", summary))
            }
            _ => String::new(),
        };
        all.0.push((Rank::Extra, self.diagnosis.text(), short));
        all.add(Rank::Always, earlier_text(&self.earlier));
        for Suspect { name, summary, evidence, .. } in &self.suspects {
            all.add(
                Rank::Suspect,
                labelled("suspect:  ", &format!("{}: {evidence}.", paint(BOLD, name)))
                    + &labelled("          ", summary),
            );
        }
        all.add(
            Rank::Clue,
            self.clues.iter().map(|clue| labelled("clue:     ", &clue.text)).collect(),
        );
        all.add(
            Rank::Clue,
            self.refutation.iter().map(|refutation| labelled("", &refutation.reason)).collect(),
        );
    }

    fn add_play(&self, all: &mut Sections) {
        let differs = self.explanation.as_ref().and_then(Explanation::first_difference).is_some();
        if let Watched::Silent(reason) = &self.watched {
            all.add(Rank::Clue, labelled("watch:    ", reason));
        }
        match (self.report(), &self.disagreement, &self.explanation) {
            (Some(report), ..) => {
                all.add(Rank::Always, labelled("watch:    ", &report.story.text));
                all.add(
                    Rank::Extra,
                    report.other_input().unwrap_or_default()
                        + "\n"
                        + &watch::lead_up(&report.story),
                );
                all.add(Rank::Boards, watch::boards(&report.story));
                all.add(
                    Rank::Extra,
                    report
                        .sooner
                        .iter()
                        .map(|story| format!("\n{}\n", watch::sooner(story)))
                        .collect(),
                );
                let source = |lines: usize| watch::source(report, &self.program, lines);
                all.0.push((Rank::LaterLines, source(3), source(1)));
            }
            (_, Some(disagreement), _) if !differs => {
                all.add(Rank::Boards, format!("\n{disagreement}\n"))
            }
            // Where no number was printed, the game is not what went wrong.
            (.., Some(explanation))
                if matches!(self.verdict, Verdict::WrongAnswer | Verdict::Diverged)
                    && self.actual.trim().parse::<Answer>().is_ok() =>
            {
                let refutation = self.refutation.as_ref().filter(|_| !differs);
                all.add(
                    Rank::Boards,
                    format!(
                        "\n{}",
                        refutation.map_or_else(
                            || deciding_step(explanation),
                            |why| refuted(explanation, why)
                        )
                    ),
                );
            }
            _ => {}
        }
        all.add(Rank::Clue, "\n".to_owned());
    }
}
