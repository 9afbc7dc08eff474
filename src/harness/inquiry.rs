//! Turns a failure that was seen once into the smallest that fails again in a fresh process.

use serde::{Deserialize, Serialize};

use super::afresh::{self, Comparison, Sequence};
use super::disagreement::Disagreement;
use super::guard::{Pace, apart};
use super::minimize::{Shrunk, shrink_disagreement};
use super::oracle::AnyPuzzle;
use super::puzzle::{Pass, Shrink, Size};
use super::schema::input::Input;
use super::schema::shrink;

/// The outcome, as text so that it can come from another process.
#[derive(Serialize, Deserialize)]
pub(crate) struct Inquest {
    /// The failing case is the last. It fails only after any others.
    pub(crate) cases: Vec<String>,
    pub(crate) found: Disagreement,
    pub(crate) evaluations: u64,
    pub(crate) is_cut_short: bool,
    pub(crate) passes: Vec<String>,
}

impl Inquest {
    fn unshrunk(cases: &[Input], found: Disagreement) -> Self {
        let cases = cases.iter().map(Input::to_string).collect();
        Self { cases, found, evaluations: 0, is_cut_short: false, passes: Vec::new() }
    }

    fn of<Cases>(shrunk: Shrunk<Cases, Disagreement>, list: fn(Cases) -> Vec<Input>) -> Self {
        let Shrunk { case, failure, evaluations, is_cut_short, passes } = shrunk;
        let passes = passes.into_iter().map(str::to_owned).collect();
        Self { evaluations, is_cut_short, passes, ..Self::unshrunk(&list(case), failure) }
    }
}

/// The cases of these texts, but for any that is out of range.
pub(crate) fn read_all(puzzle: AnyPuzzle, texts: &[String]) -> Vec<Input> {
    texts.iter().filter_map(|text| Some(puzzle.read(text.as_bytes()).ok()?.case)).collect()
}

/// The schema's own passes, which call no engine.
#[derive(Clone, Copy)]
struct Plainly;

impl Shrink for Plainly {
    type Case = Input;

    fn size(case: &Input) -> Size {
        case.size()
    }

    fn clutter(self, case: &Input) -> u64 {
        case.clutter()
    }

    fn passes(self) -> Vec<Pass<Input>> {
        shrink::passes()
    }
}

/// The ways to shrink, quickest first. Each is open to a bug that the next is not.
#[derive(Clone, Copy, PartialEq)]
enum Caution {
    /// One process tries every candidate, and may stall or remember.
    None,
    /// Each has its own process, but the puzzle's passes play on its engines.
    FreshTrials,
    PlainPasses,
}

/// `history` gives the cases that ran before `case`, if they are needed. Like it, `compare` is
/// called only in other processes.
pub(crate) fn inquire(
    puzzle: AnyPuzzle,
    (case, found): (Input, Disagreement),
    history: &dyn Fn() -> Vec<Input>,
    allows: &dyn Fn(&Input) -> bool,
    compare: &mut Comparison<Input>,
) -> Inquest {
    let texts = || history().iter().map(Input::to_string).collect::<Vec<_>>();
    let history = &mut || read_all(puzzle, &apart(Pace::Patient, texts).unwrap_or_default());
    let Some(sequence) = afresh::repeat(&case, &found, history, compare) else {
        return Inquest::unshrunk(&[case], Disagreement { is_unrepeated: true, ..found });
    };
    let is_plain = sequence.cases.len() == 1 && !sequence.found.is_stall();
    let cautions = [Caution::None, Caution::FreshTrials, Caution::PlainPasses];
    for caution in cautions.into_iter().skip(usize::from(!is_plain)) {
        let shrink = || {
            let Sequence { mut cases, found } = sequence.clone();
            match caution {
                Caution::None => {
                    let shrunk =
                        shrink_disagreement(puzzle, cases.remove(0), found, allows, compare);
                    Inquest::of(shrunk, |case| vec![case])
                }
                Caution::FreshTrials => {
                    Inquest::of(afresh::shrink(puzzle, sequence.clone(), allows, compare), |it| it)
                }
                Caution::PlainPasses => {
                    Inquest::of(afresh::shrink(Plainly, sequence.clone(), allows, compare), |it| it)
                }
            }
        };
        // In haste, since a pass that calls a stalling engine need not be waited for.
        let pace = if sequence.found.is_stall() { Pace::Hasty } else { Pace::Patient };
        if let Ok(shrunk) = apart(pace, shrink)
            && let Some(again) =
                afresh::run(&read_all(puzzle, &shrunk.cases), Pace::Patient, compare)
            && again.cases.len() == shrunk.cases.len()
        {
            return Inquest { found: again.found, ..shrunk };
        }
    }
    let is_as_seen = sequence.cases.len() == 1 && found.is_stall();
    Inquest::unshrunk(&sequence.cases, if is_as_seen { found } else { sequence.found })
}
