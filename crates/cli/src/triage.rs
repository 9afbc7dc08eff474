//! Turns a failure that was seen once into the smallest that fails again in a fresh process.

use serde::{Deserialize, Serialize};
use twinboard_core::compare::disagreement::Disagreement;
use twinboard_core::guard::Pace;
use twinboard_core::minimize::reproduce::Sequence;
use twinboard_core::minimize::{Shrunk, reproduce, shrink_disagreement};
use twinboard_core::schema::choices::Range;
use twinboard_core::schema::input::Input;
use twinboard_judge::puzzle::Reach;
use twinboard_judge::search::Passes;

use crate::engines::{Caution, Job, Rivals, texts};
use crate::output;
use crate::report::failure::Failure;

/// A failure after shrinking, as text so that it can come from a worker.
#[derive(Serialize, Deserialize)]
pub(super) struct Minimized {
    /// The failing case is the last. It fails only after any others.
    cases: Vec<String>,
    found: Disagreement,
    evaluations: u64,
    is_cut_short: bool,
    passes: Vec<String>,
}

impl Minimized {
    fn unshrunk(cases: &[Input], found: Disagreement) -> Self {
        Self { cases: texts(cases), found, evaluations: 0, is_cut_short: false, passes: Vec::new() }
    }

    fn of<Cases>(shrunk: Shrunk<Cases, Disagreement>, list: fn(Cases) -> Vec<Input>) -> Self {
        let Shrunk { case, failure, evaluations, is_cut_short, passes } = shrunk;
        let passes = passes.into_iter().map(str::to_owned).collect();
        Self { evaluations, is_cut_short, passes, ..Self::unshrunk(&list(case), failure) }
    }
}

impl Rivals {
    /// Shrinks the failure of a sequence's last case.
    pub(super) fn shrunk_sequence(self, failed: Sequence<Input>) -> (Failure, u64) {
        let Sequence { mut cases, found } = failed;
        let case = cases.pop().expect("a sequence ends with the case that fails");
        self.shrunk((case, found), &|| cases.clone())
    }

    /// Shrinks a failure, which came after the cases of `history`. Returns its report and the
    /// evaluations made.
    pub(super) fn shrunk(
        self,
        (case, found): (Input, Disagreement),
        history: &dyn Fn() -> Vec<Input>,
    ) -> (Failure, u64) {
        let progress = output::progress("shrinking".to_owned(), 10);
        // The slowest searches are repeated only if the failure may be in one.
        let reach = if found.step == "the answer" { self.reach } else { Reach::Usual };
        let Minimized { cases: mut earlier, mut found, evaluations, is_cut_short, passes } =
            Self { reach, ..self }.triage(&case, found, history);
        let shrunk = earlier.pop().expect("the case that fails");
        if found.answers.is_none() {
            let engine = found.engine().unwrap_or_default().to_owned();
            let job = Job::SolveWithout { case: shrunk.clone(), engine };
            let answer = self.ask(Pace::Patient, job).unwrap_or("0".to_owned());
            found = found.with_answers(&answer, &answer);
        }
        drop(progress);
        let failure = Failure {
            found_at: case.size_text(),
            earlier,
            passes,
            cut_short: Vec::from_iter(is_cut_short.then_some("shrinking")),
            ..Failure::of_engines(self.puzzle, &self.read(&shrunk), found, self.fault)
        };
        (failure, evaluations)
    }

    fn triage(
        self,
        case: &Input,
        found: Disagreement,
        history: &dyn Fn() -> Vec<Input>,
    ) -> Minimized {
        // A case that the statement allows stays one, so that any solution can be run on it.
        let (keeps_statement, needs_wrong_answer) =
            (self.puzzle.allows(case), found.changes_answer());
        let run = |cases: &[Input], pace| self.run(cases, pace, needs_wrong_answer);
        let Some(sequence) = reproduce::repeat(case, &found, history, &run) else {
            let unrepeated = Disagreement { is_unrepeated: true, ..found };
            return Minimized::unshrunk(std::slice::from_ref(case), unrepeated);
        };
        let is_plain = sequence.cases.len() == 1 && !sequence.found.is_stall();
        let cautions = [Caution::None, Caution::FreshTrials, Caution::PlainPasses];
        // In haste, since a pass that calls a stalling engine need not be waited for.
        let pace = if sequence.found.is_stall() { Pace::Hasty } else { Pace::Patient };
        for caution in cautions.into_iter().skip(usize::from(!is_plain)) {
            let (cases, found) = (texts(&sequence.cases), sequence.found.clone());
            let job = Job::Shrink { cases, found, caution, needs_wrong_answer, keeps_statement };
            if let Ok(shrunk) = self.ask::<Minimized>(pace, job)
                && let Some(again) = run(&self.read_all(&shrunk.cases), Pace::Patient)
                && again.cases.len() == shrunk.cases.len()
            {
                return Minimized { found: again.found, ..shrunk };
            }
        }
        let is_as_seen = sequence.cases.len() == 1 && found.is_stall();
        Minimized::unshrunk(&sequence.cases, if is_as_seen { found } else { sequence.found })
    }

    /// A worker's part: one try at shrinking, within `range`.
    pub(super) fn shrink(
        self,
        mut failed: Sequence<Input>,
        caution: Caution,
        needs_wrong_answer: bool,
        range: Range,
    ) -> Minimized {
        let allows = &|case: &Input| self.puzzle.breach(case, range).is_none();
        let run = &|cases: &[Input], pace| self.run(cases, pace, needs_wrong_answer);
        match caution {
            Caution::None => {
                let compare = &mut |case: &Input| self.compare(case, needs_wrong_answer);
                let case = failed.cases.remove(0);
                Minimized::of(
                    shrink_disagreement(self.puzzle, case, failed.found, allows, compare),
                    |it| vec![it],
                )
            }
            Caution::FreshTrials => {
                Minimized::of(reproduce::shrink(self.puzzle, failed, allows, run), |it| it)
            }
            Caution::PlainPasses => {
                Minimized::of(reproduce::shrink(Passes(None), failed, allows, run), |it| it)
            }
        }
    }
}
