//! Repeats a failure: alone, or after the earlier cases that it needs.

use super::pass::Shrink;
use super::{Shrinker, Shrunk};
use crate::budgets::BUDGETS;
use crate::compare::disagreement::Disagreement;
use crate::guard::{Pace, Stall, begin_task};

/// Runs cases in order, up to the first that fails. Only a fresh process for each call makes sure
/// that nothing else has run before them.
pub(crate) type Run<'a, Case> = &'a dyn Fn(&[Case], Pace) -> Option<Sequence<Case>>;

/// The place of the first case that fails, and how it does.
pub(crate) type FirstFailure = Option<(u64, Disagreement)>;

/// Cases of which the last fails when all are run in order.
#[derive(Clone)]
pub struct Sequence<Case> {
    pub cases: Vec<Case>,
    pub found: Disagreement,
}

impl<Case: Clone> Sequence<Case> {
    /// From what came of [`first_failure`] on `cases`, perhaps in a worker.
    pub fn of(cases: &[Case], outcome: Result<FirstFailure, Stall>) -> Option<Self> {
        let (last, found) = outcome.unwrap_or_else(|stall| Some((stall.task, stall.into())))?;
        Some(Self { cases: cases[..=last as usize].to_vec(), found })
    }
}

pub fn first_failure<Case>(
    cases: &[Case],
    mut compare: impl FnMut(&Case) -> Option<Disagreement>,
) -> FirstFailure {
    cases.iter().zip(0..).find_map(|(case, task)| {
        begin_task(task);
        Some((task, compare(case)?))
    })
}

/// Looks for a failure like `original`. A stall has had the watchdog's patience once.
fn run_alike<Case: Clone>(
    cases: &[Case],
    original: &Disagreement,
    run: Run<Case>,
) -> Option<Sequence<Case>> {
    let pace = if original.is_stall() { Pace::Hasty } else { Pace::Patient };
    run(cases, pace).filter(|it| original.is_stall() || !it.found.is_stall())
}

/// A short sequence that fails as `case` did, after the cases that `history` gives.
pub fn repeat<Case: Clone>(
    case: &Case,
    original: &Disagreement,
    history: &dyn Fn() -> Vec<Case>,
    run: Run<Case>,
) -> Option<Sequence<Case>> {
    let after = |earlier: &[Case]| {
        run_alike(&[earlier, std::slice::from_ref(case)].concat(), original, run)
    };
    let found = after(&[]).or_else(|| {
        let history = history();
        // Threads share the cases, so any of the last few may have come just before.
        let singles = history.iter().rev().take(8).chain([case]).map(std::slice::from_ref);
        let longer = |&length: &usize| (length < history.len()).then_some(8 * length);
        let lengths = std::iter::successors(Some(8), longer);
        let tails = lengths.map(|length| &history[history.len().saturating_sub(length)..]);
        singles.chain(tails).find_map(after)
    })?;
    Some(thinned(found, run))
}

/// Leaves out ever smaller groups of the earlier cases.
fn thinned<Case: Clone>(mut best: Sequence<Case>, run: Run<Case>) -> Sequence<Case> {
    let (mut meter, mut length) = (BUDGETS.thinning.start(), best.cases.len() - 1);
    while length > 0 {
        let mut start = 0;
        while start + 1 < best.cases.len() && meter.has_room() {
            let mut fewer = best.cases.clone();
            fewer.drain(start..(start + length).min(best.cases.len() - 1));
            meter.spend(1);
            match run_alike(&fewer, &best.found, run) {
                Some(shorter) => best = shorter,
                None => start += length,
            }
        }
        length = if length == 1 { 0 } else { length.div_ceil(2) };
    }
    best
}

/// Shrinks the cases of a sequence, the last first, with a `run` for each trial. Of a long one, only
/// the last is shrunk.
pub fn shrink<P: Shrink>(
    puzzle: P,
    Sequence { mut cases, found }: Sequence<P::Case>,
    allows: &dyn Fn(&P::Case) -> bool,
    run: Run<P::Case>,
) -> Shrunk<Vec<P::Case>, Disagreement> {
    const LONGEST: usize = 4;
    let (count, original) = (cases.len(), found.clone());
    let (mut failure, mut evaluations, mut is_cut_short, mut passes) =
        (found, 0, false, Vec::new());
    let shrunk = if count > LONGEST { 1 } else { count };
    // Twice, since a smaller case may need less of the others.
    for at in (0..count).rev().take(shrunk).cycle().take(2 * shrunk - usize::from(shrunk == 1)) {
        let shrinker = Shrinker::new(puzzle, cases[at].clone(), BUDGETS.shrink_in_workers);
        let one = shrinker.shrink(failure, allows, &mut |case| {
            cases[at] = case.clone();
            let failed = run(&cases, Pace::Hasty)?;
            (failed.cases.len() == count && failed.found.stands_for(&original))
                .then_some(failed.found)
        });
        (cases[at], failure) = (one.case, one.failure);
        (evaluations, is_cut_short) = (evaluations + one.evaluations, one.is_cut_short);
        passes.extend(one.passes.into_iter().filter(|it| !passes.contains(it)).collect::<Vec<_>>());
        if is_cut_short {
            break;
        }
    }
    Shrunk { case: cases, failure, evaluations, is_cut_short, passes }
}
