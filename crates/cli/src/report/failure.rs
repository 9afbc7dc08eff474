//! A failure, as `verify`, `minimize` and `check` report it.

use std::path::PathBuf;

use twinboard_core::compare::disagreement::{Breach, Disagreement};
use twinboard_core::compare::verdict::Verdict;
use twinboard_core::puzzle::fault::Fault;
use twinboard_core::schema::input::Input;
use twinboard_core::text::escape;
use twinboard_debugger::fix::{Partial, Repair};
use twinboard_debugger::watch::{Report, Watched};
use twinboard_judge::case_files::{Contents, display};
use twinboard_judge::diagnosis::{Clue, Suspect};
use twinboard_judge::problem::Problem;
use twinboard_judge::problem::reference::Voucher;
use twinboard_judge::program::Program;
use twinboard_judge::puzzle::replay::{Explanation, Refutation};
use twinboard_judge::puzzle::{AnyPuzzle, Variant};
use twinboard_judge::search::Finding;

use super::style::{BOLD, labelled, paint};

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
        if let Some(Partial { diff, case }) = &self.repair.partial {
            text += &escape(diff);
            text.extend(
                case.iter().map(|it| {
                    format!("With that change it still fails this input:\n{}", escape(it))
                }),
            );
        }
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
    pub(crate) problem: Problem,
    /// The outside program, as the user named it.
    pub(crate) program: String,
    /// The generator's own case that this was shrunk from, and its answer, where nothing vouches for this one.
    pub(crate) original: Option<(String, String)>,
    pub(crate) verdict: Verdict,
    pub(crate) input: String,
    pub(crate) size: String,
    /// The size before shrinking.
    pub(crate) found_at: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// The answer to save with the case.
    pub(crate) answer: String,
    /// It may be the wrong engine's. If it were stored, it would fail that engine once it is fixed.
    pub(crate) is_answer_in_doubt: bool,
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
    fn new(problem: Problem, verdict: Verdict, case: &Input) -> Self {
        Self {
            problem,
            program: String::new(),
            original: None,
            verdict,
            input: case.to_string(),
            size: case.size_text(),
            found_at: case.size_text(),
            expected: String::new(),
            answer: String::new(),
            is_answer_in_doubt: false,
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
            expected: puzzle.output(case),
            answer: puzzle.output(case),
            diagnosis: fault
                .map_or(Diagnosis::NotSought, |variant| (&puzzle.faults()[variant.fault]).into()),
            variant: 1 + fault.map_or(0, |variant| variant.number),
            explanation: explanation(puzzle, case, fault),
            ..Self::new(Problem::Puzzle(puzzle), verdict, case)
        }
    }

    /// A disagreement among our engines, or with a planted fault.
    pub(crate) fn of_engines(
        puzzle: AnyPuzzle,
        case: &Input,
        found: Disagreement,
        fault: Option<Variant>,
    ) -> Self {
        let [expected, actual] = *found.answers.clone().unwrap_or_default();
        let mut failure = match fault {
            Some(_) => Self::explained(puzzle, found.verdict(), case, fault),
            None => Self {
                answer: expected.clone(),
                ..Self::new(Problem::Puzzle(puzzle), found.verdict(), case)
            },
        };
        if fault.is_none() && found.kind == Breach::Differs && found.blame.is_none() {
            failure.is_answer_in_doubt = expected != actual;
            let [first, second] = found.sides.each_ref().map(|side| &side.name);
            failure.details.push(labelled(
                "vote:     ",
                &format!("{first} and {second} differ, and no majority says which is right."),
            ));
        }
        let has_answered = found.kind != Breach::Panics && !found.is_stall();
        let actual = if has_answered { actual } else { String::new() };
        Self { expected, actual, disagreement: Some(found), ..failure }
    }

    /// The failure of an outside program.
    pub(crate) fn of_program(problem: Problem, program: &Program, finding: &Finding) -> Self {
        let failure = match problem {
            Problem::Puzzle(puzzle) => Self::diagnosed(puzzle, finding),
            Problem::Reference(_) => Self::new(problem, finding.verdict, &finding.case),
        };
        Self {
            program: program.name().to_owned(),
            expected: finding.expected.clone(),
            answer: finding.expected.clone(),
            original: finding
                .original
                .as_ref()
                .map(|(case, answer)| (case.to_string(), answer.clone())),
            found_at: finding.found_at.clone(),
            cut_short: finding.cut_short.clone(),
            actual: finding.printed.clone(),
            time: finding.time,
            details: finding.details.clone(),
            ..failure
        }
    }

    fn diagnosed(puzzle: AnyPuzzle, finding: &Finding) -> Self {
        let (was_sought, nothing) = (finding.diagnosis.is_some(), Default::default());
        let diagnosed = finding.diagnosis.as_ref().unwrap_or(&nothing);
        let mut failure = Self::explained(puzzle, finding.verdict, &finding.case, diagnosed.named);
        if was_sought
            && diagnosed.named.is_none()
            && !diagnosed.is_cut_short
            && !puzzle.faults().is_empty()
        {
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
            ..failure
        }
    }

    /// What says that the input is legal, and what that takes on trust. A puzzle's own rules go without saying.
    pub(crate) fn vouching(&self) -> Option<String> {
        let problem = self.problem.by_reference()?;
        let voucher = match &problem.voucher {
        Voucher::Validator(name) => return Some(format!("The validator {name} accepts this input.")),
        Voucher::Format(name) => format!("This input keeps to {name}."),
        Voucher::Draft(name) => format!("This input keeps to {name}, which still has guesses. Hold it to the statement."),
        Voucher::Likeness if self.original.is_none() => return Some("No validator has seen this input. It is as it was given or generated.".to_owned()),
        Voucher::Likeness => "No validator has seen this input. It is only like the generated cases, so hold it to the statement. The original is kept too.".to_owned(),
    };
        let assumed = self
            .problem
            .format()
            .assumptions
            .iter()
            .map(|it| format!(" It assumes that {}.", escape(it)));
        Some(voucher + &String::from_iter(assumed))
    }

    pub(crate) fn report(&self) -> Option<&Report> {
        if let Watched::Seen(report) = &self.watched { Some(report) } else { None }
    }

    /// What was seen wins over a name that only the answers suggest.
    /// It may also decide between `tied` variants.
    pub(crate) fn add_watch(&mut self, watched: Watched, tied: &[Variant]) {
        if let (Watched::Seen(report), Some(puzzle)) = (&watched, self.problem.puzzle()) {
            let faults = puzzle.faults();
            let stands = |name: &str| report.ruled_out.iter().all(|&it| faults[it].name != name);
            self.suspects.retain(|suspect| stands(suspect.name));
            let is_name_dropped = self.diagnosis.name().is_some_and(|name| !stands(name));
            let step = report.story.step().filter(|_| report.kind == "wrong-move");
            let seen = step.and_then(|step| step.choice.as_deref());
            let fits =
                |choice: &str| !is_name_dropped && seen.is_none_or(|it| it.ends_with(choice));
            self.clues.retain(|clue| clue.choice(puzzle).is_none_or(fits));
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
        let answer = Some(&*self.answer).filter(|_| !self.is_answer_in_doubt);
        Contents { input: &self.input, answer, earlier: &self.earlier, choices: &[] }
    }
}
