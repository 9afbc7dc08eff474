//! Shrinks a failing case. Every case it keeps is allowed, is simpler than the last, and fails.

pub mod pass;
pub mod reproduce;

use std::collections::HashSet;
use std::convert::Infallible;

use pass::{Candidates, Pass, Shrink, Size};

use crate::budgets::{BUDGETS, Effort};
use crate::cases::rng::{hash_of, rng_at};
use crate::compare::disagreement::Disagreement;
use crate::guard::panics::try_helper;

type Check<'a, Case, Outcome> = dyn FnMut(&Case) -> Outcome + 'a;

pub struct Shrunk<Case, Failure> {
    pub case: Case,
    pub failure: Failure,
    pub evaluations: u64,
    /// Whether the clock stopped it, so that a smaller case may exist.
    pub is_cut_short: bool,
    /// The passes that helped, in the order in which they first did.
    pub passes: Vec<&'static str>,
}

/// The simplest case found, starting from `case`, on which `fails` is true. It gives up after
/// 100,000 candidates or 20 seconds. `fails` is not asked about `case` itself.
pub fn minimize<P: Shrink>(
    puzzle: P,
    case: P::Case,
    mut fails: impl FnMut(&P::Case) -> bool,
) -> P::Case {
    let shrinker = Shrinker::new(puzzle, case, BUDGETS.shrink_engines);
    shrinker.shrink((), &|_| true, &mut |case| fails(case).then_some(())).case
}

/// Shrinks a case on which engines disagree, keeping the kind of failure. Among cases of the size
/// that it reaches, the one that differs earliest wins.
pub fn shrink_disagreement<P: Shrink>(
    puzzle: P,
    case: P::Case,
    found: Disagreement,
    allows: &dyn Fn(&P::Case) -> bool,
    compare: &mut dyn FnMut(&P::Case) -> Option<Disagreement>,
) -> Shrunk<P::Case, Disagreement> {
    let meter = BUDGETS.shrink_engines.allowance.start();
    let mut within = |case: &P::Case, steps: usize| {
        compare(case).filter(|it| it.stands_for(&found) && it.choices.len() <= steps)
    };
    let shrinker = Shrinker::new(puzzle, case, BUDGETS.shrink_engines);
    let mut best = shrinker.shrink(found.clone(), allows, &mut |case| within(case, usize::MAX));
    let (mut hastening, steps) = (BUDGETS.hastening.start(), best.failure.choices.len());
    let (rng, passes) = (&mut rng_at(0, 0), puzzle.passes());
    // The passes' edits come first, whether or not they are simpler, and then random ones.
    let all = passes
        .iter()
        .filter(|it| !it.is_search && steps > 1)
        .flat_map(|it| it.candidates(best.case.clone()));
    let mut edits =
        try_helper("a shrink pass", || Vec::from_iter(all.take(2000))).unwrap_or_default();
    while best.failure.choices.len() > 1 && hastening.has_room() && !meter.is_late() {
        let random = || {
            (0..rng.u8(1..4)).try_fold(best.case.clone(), |case, _| puzzle.neighbour(&case, rng))
        };
        let Some(case) = edits.pop().or_else(random) else { break };
        hastening.spend(1);
        if P::size(&case) <= P::size(&best.case) && allows(&case) {
            best.evaluations += 1;
            if let Some(failure) = within(&case, best.failure.choices.len()) {
                (best.case, best.failure) = (case, failure);
            }
        }
    }
    if steps <= 1 {
        return best;
    }
    // That search may have left the case untidy.
    let steps = best.failure.choices.len();
    let tidying = Effort { fresh_cases: 0, allowance: BUDGETS.hastening };
    let tidy =
        Shrinker::new(puzzle, best.case, tidying)
            .shrink(best.failure, allows, &mut |case| within(case, steps));
    Shrunk {
        evaluations: best.evaluations + tidy.evaluations,
        passes: best.passes,
        is_cut_short: best.is_cut_short,
        ..tidy
    }
}

/// Proposes candidates one at a time, so that a loop here or proptest's runner can try them.
pub struct Shrinker<P: Shrink> {
    puzzle: P,
    effort: Effort,
    /// Edits, then searches.
    passes: Vec<Pass<P::Case>>,
    pub(crate) best: P::Case,
    weight: Option<(Size, u128)>,
    /// By their hashes.
    tried: HashSet<u64>,
    /// The pass in hand, how many of its candidates are behind us, and the rest of them.
    pass: usize,
    position: usize,
    candidates: Option<Candidates<P::Case>>,
    /// Whether an edit has helped since the first pass began.
    has_improved: bool,
    helpful: Vec<&'static str>,
}

impl<P: Shrink> Shrinker<P> {
    pub fn new(puzzle: P, case: P::Case, effort: Effort) -> Self {
        let mut passes = puzzle.passes();
        passes.sort_by_key(|pass| pass.is_search);
        let (weight, tried, candidates, helpful) = Default::default();
        let (best, pass, position, has_improved) = (case, 0, 0, false);
        Self {
            puzzle,
            effort,
            passes,
            best,
            weight,
            tried,
            pass,
            position,
            candidates,
            has_improved,
            helpful,
        }
    }

    /// Tries these cases, where they are simpler, before any other search.
    pub fn with_hints(mut self, mut hints: Vec<P::Case>) -> Self {
        hints.sort_by_key(P::size);
        let smaller = move |case: P::Case| -> Vec<P::Case> {
            hints.iter().filter(|hint| P::size(hint) <= P::size(&case)).cloned().collect()
        };
        let edits = self.passes.partition_point(|pass| !pass.is_search);
        self.passes.insert(edits, Pass::search("suite cases", smaller));
        self
    }

    /// `fails` returns how a case fails, or `None` if it does not fail in the way that counts.
    pub fn shrink<Failure>(
        self,
        failure: Failure,
        allows: &dyn Fn(&P::Case) -> bool,
        fails: &mut Check<P::Case, Option<Failure>>,
    ) -> Shrunk<P::Case, Failure> {
        let Ok(shrunk) =
            self.try_shrink(failure, allows, &mut |case| Ok::<_, Infallible>(fails(case)));
        shrunk
    }

    /// As [`Self::shrink`], with a check that may itself go wrong.
    pub fn try_shrink<Failure, Error>(
        mut self,
        mut failure: Failure,
        allows: &dyn Fn(&P::Case) -> bool,
        fails: &mut Check<P::Case, Result<Option<Failure>, Error>>,
    ) -> Result<Shrunk<P::Case, Failure>, Error> {
        let (meter, mut evaluations) = (self.effort.allowance.start(), 0);
        while let Some(candidate) = self.propose(allows, &|| meter.allows(evaluations)) {
            evaluations += 1;
            if let Some(found) = fails(&candidate)? {
                failure = found;
                self.accept(candidate);
            }
        }
        let is_cut_short = meter.is_late() && self.pass < self.passes.len();
        Ok(Shrunk { case: self.best, failure, evaluations, is_cut_short, passes: self.helpful })
    }

    /// The next case that is allowed, new, and simpler than the best.
    pub(crate) fn propose(
        &mut self,
        allows: &dyn Fn(&P::Case) -> bool,
        goes_on: &dyn Fn() -> bool,
    ) -> Option<P::Case> {
        let puzzle = self.puzzle;
        // Passes and complexity may play on the very engine that panics.
        let weigh = |case: &P::Case| {
            (P::size(case), try_helper("weighing a case", || puzzle.complexity(case)).unwrap_or(0))
        };
        let best = *self.weight.get_or_insert_with(|| weigh(&self.best));
        while goes_on() {
            let pass = self.passes.get(self.pass);
            if self.has_improved && pass.is_none_or(|pass| pass.is_search) {
                (self.pass, self.position, self.has_improved) = (0, 0, false);
                continue;
            }
            let pass = pass?;
            let next = try_helper("a shrink pass", || {
                let resume = || (pass.propose)(self.best.clone(), self.position);
                self.candidates.get_or_insert_with(resume).next()
            });
            self.position += 1;
            match next {
                Some(Some(None)) => {}
                Some(Some(Some(case)))
                    if !pass.is_search || self.position <= self.effort.fresh_cases =>
                {
                    let is_simpler =
                        P::size(&case) <= best.0 && allows(&case) && weigh(&case) < best;
                    if is_simpler && self.tried.insert(hash_of(&case)) {
                        return Some(case);
                    }
                }
                _ => (self.pass, self.position, self.candidates) = (self.pass + 1, 0, None),
            }
        }
        None
    }

    /// Keeps the case that was proposed last. Its pass goes on from the same place: the bolder
    /// candidates before it have only just failed.
    pub(crate) fn accept(&mut self, case: P::Case) {
        let name = self.passes[self.pass].name;
        self.helpful.extend(Some(name).filter(|name| !self.helpful.contains(name)));
        (self.best, self.weight, self.candidates) = (case, None, None);
        (self.position, self.has_improved) = (self.position - 1, true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guard::panics::broken_helpers;

    #[derive(Clone, Copy)]
    struct Counting;

    impl Shrink for Counting {
        type Case = usize;

        fn size(&side: &usize) -> Size {
            Size { side, items: 0 }
        }

        fn passes(self) -> Vec<Pass<usize>> {
            let broken = |_| -> [usize; 0] { panic!("broken") };
            vec![Pass::edit("broken", broken), Pass::edit("halve", |side| [side / 2])]
        }
    }

    #[test]
    fn a_pass_that_panics_is_reported_and_the_others_go_on() {
        assert_eq!(minimize(Counting, 40, |&side| side > 3), 5);
        assert!(broken_helpers().contains(&"a shrink pass"));
    }

    #[test]
    fn a_result_says_whether_the_clock_cut_it_short() {
        let shrink =
            |effort| Shrinker::new(Counting, 40, effort).shrink((), &|_| true, &mut |_| Some(()));
        let mut hurried = BUDGETS.shrink_engines;
        hurried.allowance.backstop = std::time::Duration::ZERO;
        let results = [BUDGETS.shrink_engines, hurried].map(shrink);
        assert_eq!(
            results.map(|shrunk| (shrunk.case, shrunk.is_cut_short)),
            [(0, false), (40, true)]
        );
    }
}
