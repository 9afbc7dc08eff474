//! A proptest strategy that shrinks by a puzzle's own passes.

use std::fmt;
use std::rc::Rc;

use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::Cases;
use crate::budgets::BUDGETS;
use crate::minimize::Shrinker;
use crate::minimize::pass::Shrink;
use crate::puzzle::Spec;

impl<P: Spec> Cases<P> {
    /// These cases for proptest, aimed and uniform ones mixed. They shrink by the puzzle's own
    /// passes, within the bounds; `max_shrink_iters` of 10,000 lets that finish.
    pub fn strategy(&self) -> impl Strategy<Value = P::Case> + Clone + use<P> {
        let (drawn, allowed) = (self.clone(), self.clone());
        shrinking(self.rules, move |seed| drawn.mixed(seed), move |case| allowed.contains(case))
    }
}

/// A strategy that draws a case from a seed, and shrinks it to others that are allowed.
pub fn shrinking<P: Shrink<Case: fmt::Debug>>(
    puzzle: P,
    draw: impl Fn(u64) -> P::Case + 'static,
    allows: impl Fn(&P::Case) -> bool + 'static,
) -> impl Strategy<Value = P::Case> + Clone {
    Shrinking { puzzle, draw: Rc::new(draw), allows: Rc::new(allows) }
}

type Allows<Case> = Rc<dyn Fn(&Case) -> bool>;

#[derive(Clone)]
struct Shrinking<P: Shrink> {
    puzzle: P,
    /// Makes a case from a seed, which proptest stores in order to replay a failure.
    draw: Rc<dyn Fn(u64) -> P::Case>,
    allows: Allows<P::Case>,
}

impl<P: Shrink> fmt::Debug for Shrinking<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("twinboard's cases")
    }
}

impl<P: Shrink<Case: fmt::Debug>> Strategy for Shrinking<P> {
    type Tree = Tree<P>;
    type Value = P::Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let case = (self.draw)(any::<u64>().new_tree(runner)?.current());
        let shrinker = Shrinker::new(self.puzzle, case, BUDGETS.shrink_proptest);
        Ok(Tree { shrinker, allows: Rc::clone(&self.allows), on_trial: None })
    }
}

struct Tree<P: Shrink> {
    shrinker: Shrinker<P>,
    allows: Allows<P::Case>,
    on_trial: Option<P::Case>,
}

impl<P: Shrink<Case: fmt::Debug>> ValueTree for Tree<P> {
    type Value = P::Case;

    fn current(&self) -> P::Case {
        self.on_trial.as_ref().unwrap_or(&self.shrinker.best).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.on_trial.take() {
            self.shrinker.accept(failed);
        }
        self.on_trial = self.shrinker.propose(&*self.allows, &|| true);
        self.on_trial.is_some()
    }

    /// Going back to the best case counts as a change, so that the rest of a tuple shrinks too.
    fn complicate(&mut self) -> bool {
        let passed = self.on_trial.take();
        if passed.is_some() {
            self.on_trial = self.shrinker.propose(&*self.allows, &|| true);
        }
        passed.is_some()
    }
}
