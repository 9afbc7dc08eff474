//! A failure, as `verify`, `minimize` and `check` report it.

use std::path::PathBuf;

use twinboard_core::compare::counterexample::earlier_text;
use twinboard_core::compare::disagreement::{Breach, Disagreement};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::puzzle::engine::Answer;
use twinboard_core::puzzle::fault::Fault;
use twinboard_core::schema::input::Input;
use twinboard_core::text::{escape, excerpt};
use twinboard_debugger::fix::Repair;
use twinboard_debugger::watch::{Report, Watched};
use twinboard_judge::case_files::{Contents, display};
use twinboard_judge::diagnosis::{Clue, Suspect};
use twinboard_judge::puzzle::replay::{Explanation, Refutation};
use twinboard_judge::puzzle::{AnyPuzzle, Variant};
use twinboard_judge::search::Finding;

use super::explanation::{deciding_step, refuted};
use super::style::{BOLD, bad, labelled, paint};

/// What is known of the mistake behind a failure.
pub(crate) enum Diagnosis {
    /// Nobody looked, as with a crash.
    NotSought,
    NoMatch,
    Named {
        name: &'static str,
        summary: &'static str,
        rule: &'static str,
    },
}

impl<Model> From<&Fault<Model>> for Diagnosis {
    fn from(fault: &Fault<Model>) -> Self {
        Self::Named { name: fault.name, summary: fault.summary, rule: fault.rule }
    }
}

impl Diagnosis {
    pub(crate) fn name(&self) -> Option<&'static str> {
        match self {
            Self::Named { name, .. } => Some(name),
            _ => None,
        }
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::NotSought => String::new(),
            Self::NoMatch => "mistake:  no known mistake matches\n".to_owned(),
            Self::Named { name, summary, rule } => {
                format!("mistake:  {}\n", paint(BOLD, name))
                    + &labelled("          ", summary)
                    + &labelled("rule:     ", rule)
            }
        }
    }
}

/// What `--fix` came to.
pub(crate) struct Fix {
    pub(crate) repair: Repair,
    /// The file that holds the patch.
    pub(crate) saved: Option<PathBuf>,
    /// The patched source, where the patch cannot be applied.
    pub(crate) copy: Option<PathBuf>,
}

impl Fix {
    pub(crate) fn text(&self) -> String {
        let mut text = labelled("fix:      ", &self.repair.summary);
        if let Some(patch) = &self.repair.patch {
            text += &escape(&patch.shown);
            let copy = self.copy.iter().map(|file| format!("\npatched:  {}\n", display(file)));
            let step =
                self.saved.iter().map(|file| format!("\napply:    {}\n", patch.command(file)));
            text.extend(copy.chain(step).next());
        }
        text
    }
}

pub(crate) struct Failure {
    pub(crate) puzzle: AnyPuzzle,
    pub(crate) verdict: Verdict,
    pub(crate) input: String,
    pub(crate) size: String,
    /// The size before shrinking.
    pub(crate) found_at: String,
    pub(crate) expected: Answer,
    pub(crate) actual: String,
    /// The answer to save with the case.
    pub(crate) answer: Answer,
    /// The cases that must run before it.
    pub(crate) earlier: Vec<String>,
    /// How long an outside program took.
    pub(crate) time: std::time::Duration,
    /// Paragraphs about the failure, already escaped.
    pub(crate) details: Vec<String>,
    pub(crate) disagreement: Option<Disagreement>,
    pub(crate) diagnosis: Diagnosis,
    /// Which of the named fault's variants it is, from 1.
    pub(crate) variant: usize,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) clues: Vec<Clue>,
    pub(crate) refutation: Option<Refutation>,
    pub(crate) watched: Watched,
    pub(crate) fix: Option<Fix>,
    /// None where our own engines differ, since neither play can be called the right one.
    pub(crate) explanation: Option<Explanation>,
    /// The minimizer's passes that helped.
    pub(crate) passes: Vec<String>,
    /// The stages that the clock stopped.
    pub(crate) cut_short: Vec<&'static str>,
    pub(crate) saved: Option<PathBuf>,
    /// Commands to run next, each with its label.
    pub(crate) commands: Vec<(&'static str, String)>,
}

fn explanation(puzzle: AnyPuzzle, case: &Input, variant: Option<Variant>) -> Option<Explanation> {
    puzzle.explain(case, variant, None, false).ok().map(|(explanation, _)| explanation)
}

impl Failure {
    fn new(puzzle: AnyPuzzle, verdict: Verdict, case: &Input) -> Self {
        Self {
            puzzle,
            verdict,
            input: case.to_string(),
            size: case.size_text(),
            found_at: case.size_text(),
            expected: 0,
            answer: 0,
            earlier: Vec::new(),
            actual: String::new(),
            time: std::time::Duration::ZERO,
            details: Vec::new(),
            disagreement: None,
            diagnosis: Diagnosis::NotSought,
            variant: 1,
            suspects: Vec::new(),
            clues: Vec::new(),
            refutation: None,
            watched: Watched::NotTried,
            fix: None,
            explanation: None,
            passes: Vec::new(),
            cut_short: Vec::new(),
            saved: None,
            commands: Vec::new(),
        }
    }

    /// A failure of a case on which our engines agree, with the right answer and the right play.
    pub(crate) fn explained(
        puzzle: AnyPuzzle,
        verdict: Verdict,
        case: &Input,
        fault: Option<Variant>,
    ) -> Self {
        Self {
            expected: puzzle.solve(case),
            answer: puzzle.solve(case),
            diagnosis: fault
                .map_or(Diagnosis::NotSought, |variant| (&puzzle.faults()[variant.fault]).into()),
            variant: 1 + fault.map_or(0, |variant| variant.number),
            explanation: explanation(puzzle, case, fault),
            ..Self::new(puzzle, verdict, case)
        }
    }

    /// A disagreement among our engines, or with a planted fault.
    pub(crate) fn of_engines(
        puzzle: AnyPuzzle,
        case: &Input,
        found: Disagreement,
        fault: Option<Variant>,
    ) -> Self {
        let mut failure = match fault {
            Some(_) => Self::explained(puzzle, found.verdict(), case, fault),
            None => Self { answer: found.expected, ..Self::new(puzzle, found.verdict(), case) },
        };
        if fault.is_none() && found.kind == Breach::Differs && found.blame.is_none() {
            let [first, second] = found.sides.each_ref().map(|side| &side.name);
            failure.details.push(labelled(
                "vote:     ",
                &format!("{first} and {second} differ, and no majority says which is right."),
            ));
        }
        let has_answered = found.kind != Breach::Panics && !found.is_stall();
        let actual = if has_answered { found.actual.to_string() } else { String::new() };
        Self { expected: found.expected, actual, disagreement: Some(found), ..failure }
    }

    /// The failure of an outside program.
    pub(crate) fn of_program(puzzle: AnyPuzzle, finding: &Finding) -> Self {
        let was_sought = finding.diagnosis.is_some();
        let nothing = Default::default();
        let diagnosed = finding.diagnosis.as_ref().unwrap_or(&nothing);
        let named = diagnosed.named;
        let mut failure = Self::explained(puzzle, finding.verdict, &finding.case, named);
        if was_sought && named.is_none() && !diagnosed.is_cut_short && !puzzle.faults().is_empty() {
            failure.diagnosis = Diagnosis::NoMatch;
        }
        if let Some(variant) = diagnosed.suspects.iter().find_map(|(_, variant)| *variant) {
            failure.explanation = explanation(puzzle, &finding.case, Some(variant));
        }
        let claimed = finding.printed.trim().parse().ok().filter(|_| was_sought);
        Self {
            suspects: diagnosed.suspects.iter().map(|(suspect, _)| suspect.clone()).collect(),
            clues: diagnosed.clues.clone(),
            refutation: claimed.and_then(|claimed| puzzle.refute(&finding.case, claimed)),
            found_at: finding.found_at.clone(),
            cut_short: finding.cut_short.clone(),
            actual: finding.printed.clone(),
            time: finding.time,
            details: finding.details.clone(),
            ..failure
        }
    }

    pub(crate) fn report(&self) -> Option<&Report> {
        if let Watched::Seen(report) = &self.watched { Some(report) } else { None }
    }

    /// What was seen wins over a name that only the answers suggest.
    /// It may also decide between `tied` variants.
    pub(crate) fn add_watch(&mut self, watched: Watched, tied: &[Variant]) {
        if let Watched::Seen(report) = &watched {
            let faults = self.puzzle.faults();
            let stands = |name: &str| report.ruled_out.iter().all(|&it| faults[it].name != name);
            self.suspects.retain(|suspect| stands(suspect.name));
            let is_name_dropped = self.diagnosis.name().is_some_and(|name| !stands(name));
            let step = report.story.step().filter(|_| report.kind == "wrong-move");
            let seen = step.and_then(|step| step.choice.as_deref());
            let fits =
                |choice: &str| !is_name_dropped && seen.is_none_or(|it| it.ends_with(choice));
            self.clues.retain(|clue| clue.choice(self.puzzle).is_none_or(fits));
            if !self.diagnosis.name().is_some_and(stands) {
                self.diagnosis = Diagnosis::NotSought;
            }
            let mut left = tied.iter().filter(|variant| {
                stands(faults[variant.fault].name)
                    && report.skipping.as_ref().is_none_or(|it| it.contains(&variant.fault))
            });
            if let Some(variant) =
                left.next().filter(|first| left.all(|it| it.fault == first.fault))
            {
                (self.diagnosis, self.variant) =
                    (Diagnosis::from(&faults[variant.fault]), variant.number + 1);
                (self.suspects, self.clues) = Default::default();
            }
        }
        self.watched = watched;
    }

    pub(crate) fn contents(&self) -> Contents<'_> {
        Contents { input: &self.input, answer: self.answer, earlier: &self.earlier }
    }

    pub(crate) fn text(&self) -> String {
        let mut text = format!("{}: {}, {}", bad(self.verdict), self.puzzle.name(), self.size);
        if self.found_at != self.size {
            text += &format!(" (shrunk from {})", self.found_at);
        }
        let actual = match self.actual.trim() {
            "" => "(nothing)".to_owned(),
            printed => excerpt(printed, 60).replace('\n', "\\n"),
        };
        text +=
            &format!("\ninput:\n{}expected: {}\nactual:   {actual}\n", self.input, self.expected);
        text += &(self.diagnosis.text() + &earlier_text(&self.earlier));
        for Suspect { name, summary, evidence, .. } in &self.suspects {
            text += &labelled("suspect:  ", &format!("{}: {evidence}.", paint(BOLD, name)));
            text += &labelled("          ", summary);
        }
        text.extend(self.clues.iter().map(|clue| labelled("clue:     ", &clue.text)));
        text.extend(self.refutation.iter().map(|refutation| labelled("", &refutation.reason)));
        for detail in &self.details {
            text += &format!("{}\n", detail.trim_end());
        }
        let differs = self.explanation.as_ref().and_then(Explanation::first_difference).is_some();
        match &self.watched {
            Watched::Seen(report) => text += &super::watch::text(report),
            Watched::Silent(reason) => text += &labelled("watch:    ", reason),
            Watched::NotTried => {}
        }
        match (&self.disagreement, &self.explanation, self.verdict) {
            _ if self.report().is_some() => text.push('\n'),
            (Some(disagreement), ..) if !differs => text += &format!("\n{disagreement}\n\n"),
            // Where no number was printed, the game is not what went wrong.
            (_, Some(explanation), Verdict::WrongAnswer | Verdict::Diverged)
                if actual.parse::<Answer>().is_ok() =>
            {
                let refutation = self.refutation.as_ref().filter(|_| !differs);
                let boards = refutation
                    .map_or_else(|| deciding_step(explanation), |why| refuted(explanation, why));
                text += &format!("\n{boards}\n");
            }
            _ => text.push('\n'),
        }
        if !self.cut_short.is_empty() {
            text += &format!("stopped:  the clock cut {} short\n", self.cut_short.join(" and "));
        }
        let saved = self.saved.iter().map(|path| ("saved", display(path)));
        for (label, line) in saved.chain(self.commands.iter().cloned()) {
            text += &format!("{:<10}{line}\n", format!("{label}:"));
        }
        text.trim_end().to_owned() + "\n"
    }
}
