//! Comparisons in the caller's own process, with a copy of it standing by. The copy shrinks a
//! stall before the process ends, and finds the earlier cases that a failure needs.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::counterexample::Counterexample;
use super::declared::oracle;
use super::disagreement::Disagreement;
use super::guard::{Pace, Stall, Standby, with_last_words};
use super::inquiry::{Inquest, inquire, read_all};
use super::lockstep::Compared;
use super::minimize::shrink_disagreement;
use super::schema::field::Range;
use super::schema::fit::Bounds;
use super::schema::input::{Case, Input};
use super::spec::Spec;
use super::verdict::Verdict;
use super::{afresh, compare, supply};

type Compare<'a, P> = &'a dyn Fn(&<P as Spec>::Case) -> Result<Compared, Disagreement>;

/// A failing case, what it came to, how many ran before it, and any smaller case that needs only
/// to be confirmed.
type Suspicion = (String, Disagreement, usize, Option<String>);

/// Compares all of a puzzle's engines on one case, or with a mistake the first and that. A
/// failure is not minimized.
///
/// # Errors
/// The first disagreement.
pub fn compare<P: Spec>(
    puzzle: P,
    case: &P::Case,
    mistake: Option<P::Mistake>,
) -> Result<Compared, Counterexample> {
    once(puzzle, case, &|case| compare::engines(puzzle, case, mistake))
}

/// One comparison, whose failure is shrunk only if it is a stall.
pub(crate) fn once<P: Spec>(
    puzzle: P,
    case: &P::Case,
    compare: Compare<P>,
) -> Result<Compared, Counterexample> {
    let bounds = Bounds::of(Range::Harness);
    let serve = |suspicion| investigate(puzzle, suspicion, &|_| Vec::new(), &bounds, compare);
    let standby = Standby::new(false, &serve);
    with_last_words(&|stall| last_words(puzzle, &standby, stall, 0), || compare(case))
        .map_err(|found| Counterexample::new(puzzle, case, found))
}

/// Compares each of `cases`, and minimizes the first failure within `bounds`. For more than one,
/// the copy is made first, so that it knows nothing of them.
pub(crate) fn each<P: Spec, I: Iterator<Item = P::Case>>(
    puzzle: P,
    (cases, are_many): (impl Fn() -> I, bool),
    bounds: &Bounds,
    compare: Compare<P>,
) -> Result<(), Counterexample> {
    let history = |count| cases().take(count).map(|case| case.to_input()).collect();
    let serve = |suspicion| investigate(puzzle, suspicion, &history, bounds, compare);
    let (standby, passed) = (Standby::new(are_many, &serve), AtomicUsize::new(0));
    let words = |stall: &Stall| last_words(puzzle, &standby, stall, passed.load(Relaxed));
    with_last_words(&words, || {
        for case in cases() {
            let Err(found) = compare(&case) else {
                passed.fetch_add(1, Relaxed);
                continue;
            };
            let (text, allows) = (case.to_string(), |it: &_| supply::is_within::<P>(it, bounds));
            let fails = &mut |case: &_| compare(case).err();
            let shrunk = shrink_disagreement(puzzle, case, found.clone(), &allows, fails);
            let suspicion = (text, found, passed.load(Relaxed), Some(shrunk.case.to_string()));
            return Err(match standby.ask(&suspicion, true).flatten() {
                Some(inquest) => counterexample(puzzle, inquest),
                None => Counterexample::new(puzzle, shrunk.case, shrunk.failure),
            });
        }
        Ok(())
    })
}

/// Runs in the copy. With `None`, there is nothing to add.
fn investigate<P: Spec>(
    puzzle: P,
    (case, found, passed, smaller): Suspicion,
    history: &dyn Fn(usize) -> Vec<Input>,
    bounds: &Bounds,
    compare: Compare<P>,
) -> Option<Inquest> {
    let puzzle = oracle(puzzle);
    let compare = &mut |case: &Input| compare(&P::Case::from_input(case)).err();
    if afresh::run(&read_all(puzzle, smaller.as_slice()), Pace::Patient, compare).is_some() {
        return None;
    }
    let allows = |case: &Input| {
        case.breach(Range::Harness).is_none()
            && supply::is_within::<P>(&P::Case::from_input(case), bounds)
    };
    let case = read_all(puzzle, &[case]).pop()?;
    Some(inquire(puzzle, (case, found), &|| history(passed), &allows, compare))
}

fn counterexample<P: Spec>(puzzle: P, Inquest { mut cases, found, .. }: Inquest) -> Counterexample {
    Counterexample::new(puzzle, cases.pop().unwrap_or_default(), found).after(cases)
}

fn last_words<P: Spec>(
    puzzle: P,
    standby: &Standby<Suspicion, Option<Inquest>>,
    stall: &Stall,
    passed: usize,
) -> String {
    // A thread that crashed may hold the allocator's lock, which a fork would wait for.
    let may_fork = stall.verdict != Verdict::RuntimeError;
    let ask = |case| standby.ask(&(case, stall.clone().into(), passed, None), may_fork)?;
    let shrunk = stall.case.clone().and_then(ask).map(|inquest| counterexample(puzzle, inquest));
    shrunk.map_or(String::new(), |shrunk| format!("Minimized: {shrunk}"))
}
