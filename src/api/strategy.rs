//! A proptest strategy that shrinks by a puzzle's own passes.

use std::fmt;
use std::rc::Rc;

use proptest::prelude::{Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::slides::{Sequences, Slides};
use crate::harness::Shrink;
use crate::harness::budgets::BUDGETS;
use crate::harness::cases::Cases;
use crate::harness::minimize::Shrinker;
use crate::harness::spec::Spec;
use crate::puzzles::game2048::Rules;

impl<P: Spec> Cases<P> {
    /// These cases for proptest, aimed and uniform ones mixed. They shrink by the puzzle's own
    /// passes, within the bounds; `max_shrink_iters` of 10,000 lets that finish.
    pub fn strategy(&self) -> impl Strategy<Value = P::Case> + Clone + use<P> {
        let (drawn, allowed) = (self.clone(), self.clone());
        Shrinking {
            puzzle: self.rules,
            draw: Rc::new(move |seed| drawn.mixed(seed)),
            allows: Rc::new(move |case| allowed.contains(case)),
        }
    }
}

impl Cases<Rules> {
    /// These boards with up to twelve moves each, for proptest. Both parts shrink.
    pub fn slides(&self) -> impl Strategy<Value = Slides> + Clone + use<> {
        let (drawn, allowed) = (self.clone(), self.clone());
        Shrinking {
            puzzle: Sequences,
            draw: Rc::new(move |seed| Slides::drawn(drawn.mixed(seed), seed)),
            allows: Rc::new(move |slides: &Slides| allowed.contains(slides.board())),
        }
    }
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
