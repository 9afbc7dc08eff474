//! The library's comparisons. They run in the caller's own process, and start no other.

use super::counterexample::Counterexample;
use super::disagreement::Disagreement;
use super::lockstep::Compared;
use crate::cases::generate;
use crate::guard::{Stall, with_crash_handler};
use crate::minimize::reproduce::Sequence;
use crate::minimize::{reproduce, shrink_disagreement};
use crate::puzzle::Spec;
use crate::schema::fit::Bounds;

/// After a failure, so many of the cases that passed are run again, to see whether they still do.
const RECHECKED: usize = 64;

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
    with_way_to_shrink(puzzle, || super::engines(puzzle, case, mistake))
        .map_err(|found| Counterexample::new(puzzle, case, found))
}

/// If one of the puzzle's engines stalls in `work`, the report ends with the line that shrinks it.
pub(crate) fn with_way_to_shrink<P: Spec, T>(puzzle: P, work: impl FnOnce() -> T) -> T {
    let line = |stall: &Stall| {
        let case = shlex::try_quote(stall.case.as_deref().unwrap_or_default().trim_end())
            .unwrap_or_default();
        let name = puzzle.about().name;
        format!("To minimize this:\n\necho {case} | cargo run -- minimize {name} -")
    };
    with_crash_handler(&line, work)
}

/// Compares each of `cases`, and minimizes the first failure within `bounds`, unless it needs
/// earlier cases.
pub(crate) fn each<P: Spec, I: Iterator<Item = P::Case>>(
    puzzle: P,
    cases: impl Fn() -> I,
    bounds: &Bounds,
    compare: &dyn Fn(&P::Case) -> Result<Compared, Disagreement>,
) -> Result<(), Counterexample> {
    let mut fails = |case: &P::Case| compare(case).err();
    let Some((passed, case, found)) =
        cases().enumerate().find_map(|(passed, case)| fails(&case).map(|it| (passed, case, it)))
    else {
        return Ok(());
    };
    let report = |case, found, earlier: &[P::Case]| {
        Counterexample::new(puzzle, case, found)
            .after(earlier.iter().map(|it| it.to_string()).collect())
    };
    let run = |cases: &[P::Case], _| {
        Sequence::of(cases, Ok(reproduce::first_failure(cases, |case| compare(case).err())))
    };
    let history = || cases().take(passed).collect();
    let Some(Sequence { cases: mut needed, found }) =
        reproduce::repeat(&case, &found, &history, &run)
    else {
        return Err(report(case, found, &[]).unrepeated());
    };
    let last = needed.pop().unwrap_or(case);
    if !needed.is_empty() {
        return Err(report(last, found, &needed));
    }
    // What an engine keeps for good cannot be undone here, so nothing can be left out.
    let spoiled = |case: P::Case| fails(&case).and_then(|_| fails(&case)).map(|it| (case, it));
    if let Some((spoiled, found)) = cases().take(passed.min(RECHECKED)).find_map(spoiled) {
        return Err(report(spoiled, found, &Vec::from_iter(cases().take(passed + 1))));
    }
    let allows = |case: &P::Case| generate::is_within::<P>(case, bounds);
    let shrunk = shrink_disagreement(puzzle, last, found, &allows, &mut fails);
    Err(report(shrunk.case, shrunk.failure, &[]))
}
